"""Finds the code blocks of the README and the manual."""

import re
import textwrap
from typing import NamedTuple

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Example(NamedTuple):
    place: str
    language: str
    code: str

    @property
    def file(self):
        """Return the file that its first line names, as in `# package/module.py`, or None."""
        named = re.match(r"# ([\w/]+\.(?:py|toml))\n", self.code)
        return named and named[1]


def _read(page):
    text = page.read_text(encoding="utf-8")
    for block in re.finditer(r"^ *```(\w*)\n(.*?)^ *```$", text, re.S | re.M):
        line = text.count("\n", 0, block.start()) + 1
        yield Example(f"{page.name}:{line}", block[1], textwrap.dedent(block[2]))


EXAMPLES = [example for page in PAGES for example in _read(page)]


def examples(*languages):
    return [example for example in EXAMPLES if example.language in languages]
