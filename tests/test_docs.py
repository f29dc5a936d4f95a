import pytest

from tools.reference import DOCS, pages


@pytest.mark.parametrize("name", ["sources.md", "commands.md"])
def test_the_reference_is_up_to_date(name):
    path = DOCS / name
    assert path.read_text(encoding="utf-8") == pages()[path], "run `python -m tools.reference`"
