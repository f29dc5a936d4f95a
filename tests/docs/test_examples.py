"""Every command and snippet in the docs parses. The Python examples run in test_own_package.py."""

import json
import re
import shlex
import tomllib
from dataclasses import fields
from importlib import import_module
from importlib.util import find_spec

import click
import pytest
from scrapy.cmdline import ScrapyArgumentParser
from scrapy.commands import ScrapyHelpFormatter
from scrapy.settings import Settings

from jobspiders.cli import main
from jobspiders.config import load_config
from jobspiders.config.profile import parse_profile
from jobspiders.items import Posting
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.rules.prefilter import ProfileFilter
from tests.docs.examples import EXAMPLES, PAGES, examples
from tests.support import ROOT


def each(*languages):
    return pytest.mark.parametrize("example", examples(*languages), ids=lambda example: example.place)


def commands_in(script):
    """Yield the words of each simple command, without its variables and redirections."""
    for line in re.sub(r"<<(\w+)\n.*?\n\1\n", "\n", script, flags=re.S).replace("\\\n", " ").splitlines():
        for command in re.split(r" (?:&&|\|) ", shlex.join(shlex.split(line, comments=True)).replace("'&&'", "&&")):
            words = shlex.split(re.split(r" '[<>|]+' ", command)[0])
            while words and re.match(r"\w+=", words[0]):
                del words[0]
            if words:
                yield words


def parse_command(words, command=main, parent=None):
    """Raise a usage error for an unknown command, option or choice, or a missing argument. Files need not exist."""
    context = command.make_context("jobspiders", list(words), parent)
    if command.name == "scrapy":
        parse_scrapy_command(context.params["arguments"])
    elif isinstance(command, click.Group) and (rest := click.Command.parse_args(command, context, list(words))):
        _, subcommand, rest = command.resolve_command(context, rest)
        parse_command(rest, subcommand, context)


def parse_scrapy_command(words):
    command, parser = (
        import_module(f"scrapy.commands.{words[0]}").Command(),
        ScrapyArgumentParser(formatter_class=ScrapyHelpFormatter, conflict_handler="resolve"),
    )
    command.settings = Settings()
    command.add_options(parser)
    assert not [word for word in parser.parse_known_args(words[1:])[1] if word.startswith("-")]


@pytest.fixture
def any_path_exists(monkeypatch):
    monkeypatch.setattr(click.Path, "convert", lambda self, value, *_: value)


def test_every_block_is_of_a_kind_that_is_tested_or_is_no_code():
    tested = {"sh", "console", "toml", "yaml", "markdown", "json", "python"}
    assert {example.language for example in EXAMPLES} <= tested | {"text", "mermaid", "sql", ""}


@each("sh", "console", "")
def test_commands_parse(example, any_path_exists):
    line = r"^(?:\$ |(?=jobspiders |curl ))(.*)"  # the rest is output
    script = example.code if example.language == "sh" else "\n".join(re.findall(line, example.code, re.M))
    for program, *words in commands_in(script):
        if program == "python" and words[0] == "-m":
            assert find_spec(words[1])
            program, words = words[1], words[2:]
        if program == "jobspiders":
            parse_command(words)
        elif program == "scrapy":
            parse_scrapy_command(words)
        elif program == "make":
            assert f"\n{words[0]}:" in (ROOT / "Makefile").read_text()


@pytest.mark.parametrize("line", ["borads list", "boards lsit", "run --minuets 5", "search --sort oldest", "show"])
def test_a_wrong_command_would_be_noticed(line):
    with pytest.raises(click.UsageError):
        parse_command(line.split())


@each("toml")
def test_toml_is_accepted_by_the_loader_of_its_file(example, tmp_path):
    data = tomllib.loads(example.code)
    (path := tmp_path / "example.toml").write_text(re.sub(r".*# example, instead of.*", "", example.code), "utf-8")
    if example.file == "pyproject.toml":
        assert data["project"]["entry-points"]
    elif "exact_case" in data:
        Lexicon.load(path)
    elif "falconer" in data:
        load_occupations(example.code, example.place)
    else:
        load_config(path)


@each("yaml", "markdown")
def test_profiles_load(example, tmp_path):
    text = example.code if example.code.startswith("---") else f"---\n{example.code}---\n"
    ProfileFilter(parse_profile(text, tmp_path / "profile.md"))


@each("json")
def test_json_parses(example):
    for server in json.loads(example.code).get("mcpServers", {}).values():
        parse_command(server["args"])


def test_install_lines_name_extras_that_exist():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = {name for names in re.findall(r"install .*?\[([a-z,]+)\][ '\"]", text) for name in names.split(",")}
    assert named and named <= extras.keys()


def test_every_field_of_a_posting_is_documented():
    table = (ROOT / "docs/spiders.md").read_text(encoding="utf-8").split("### The fields of a posting")[1]
    assert not [field.name for field in fields(Posting) if f"`{field.name}`" not in table]


def test_links_to_headings_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([\w/.-]*\.md|)#([^)]+)\)", page.read_text(encoding="utf-8")):
            headings = re.findall(r"^#+ (.*)", (page.parent / (target or page.name)).read_text(encoding="utf-8"), re.M)
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{page.name} links to {target}#{anchor}"
