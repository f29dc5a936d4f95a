import dataclasses
import json
import re
import tomllib

import pytest

from jobspiders.config import Config
from tools.reference import DOCS, pages


@pytest.mark.parametrize("name", ["sources.md", "commands.md", "configuration.md", "data-dictionary.md"])
def test_the_reference_is_up_to_date(name):
    path = DOCS / name
    assert path.read_text(encoding="utf-8") == pages()[path], "run `python -m tools.reference`"


def test_the_reference_has_every_key_with_its_default():
    text = re.search(r"```toml\n(.*?)```", pages()[DOCS / "configuration.md"], re.S)[1]
    shown, defaults = tomllib.loads(text), json.loads(json.dumps(dataclasses.asdict(Config())))  # tuples as lists
    assert shown.pop("public_index") == defaults.pop("public_index")
    assert {name: set(keys) for name, keys in shown.items()} == {name: set(keys) for name, keys in defaults.items()}
    for name, keys in defaults.items():
        assert all(shown[name][key] == default for key, default in keys.items() if default)


def test_links_between_the_pages_lead_somewhere():
    for page in (DOCS.parent / "README.md", *DOCS.glob("*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
