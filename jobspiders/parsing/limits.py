"""Refuses what would cost a parser far more time or memory than its size suggests."""

import re
from collections import Counter
from itertools import islice, takewhile
from typing import AnyStr

MOST_PARTS = 2_000_000  # each costs up to 250 bytes
MOST_TAGS, DEEPEST, MOST_ATTRIBUTES, MOST_COPIES = 300_000, 1000, 1000, 500_000
HARMLESS_LENGTH, HARMLESS_TAGS = 20_000, 600

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea|title)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/>]*+)([^>]*+)", re.I | re.S
)
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|\S*+))?""")
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
# One of these ends at the next of its kind, unless a list or table has begun between them.
_ITEMS, _LISTS = {"a", "dd", "dt", "li", "option", "p", "td", "th", "tr"}, {"dl", "ol", "table", "ul"}
_STYLES = ("b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u")


class OverLimit(ValueError):
    """Says which limit, as the end of a sentence: "more than 1,000 levels of nesting"."""


def check_parts(body: AnyStr, marks: AnyStr) -> None:
    """Each of `marks` may begin a part, such as a JSON value, for which the parser makes an object."""
    if len(body) > MOST_PARTS and sum(body.count(marks[at : at + 1]) for at in range(len(marks))) > MOST_PARTS:
        raise OverLimit(f"more than {MOST_PARTS:,} parts")


def check_html(markup: str) -> None:
    """HTML's rules have a parser search all open elements at each tag, and all of a tag's attributes at each one."""
    tags = markup.count("<")
    if tags > MOST_TAGS:
        raise OverLimit(f"more than {MOST_TAGS:,} tags")
    if tags <= HARMLESS_TAGS and len(markup) <= HARMLESS_LENGTH:
        return
    nesting = _Nesting()
    for _, closes, name, attributes in (found.groups() for found in _TAG.finditer(markup) if found[3]):
        if len(attributes) > MOST_ATTRIBUTES and any(islice(_ATTRIBUTE.finditer(attributes), MOST_ATTRIBUTES, None)):
            raise OverLimit(f"more than {MOST_ATTRIBUTES:,} attributes in a tag")
        if closes:
            nesting.close(name.lower())
        else:
            nesting.open(name.lower(), attributes)


class _Nesting:
    """An estimate of what a parser has open."""

    def __init__(self) -> None:
        self.stack: list[str] = []
        self.counts: Counter[str] = Counter()
        # A style that is left open is copied into every later block. Those written alike count once.
        self.styles: dict[str, dict[str, None]] = {name: {} for name in _STYLES}
        self.open_styles = self.copies = 0

    def open(self, name: str, attributes: str) -> None:
        if name in _ITEMS and name in takewhile(lambda other: other not in _LISTS, self.stack[:-10:-1]):
            self.close(name)
        if not (name in _VOID or (self.counts["svg"] and attributes.endswith("/"))):
            self.stack.append(name)
            self.counts[name] += 1
        if name in self.styles and attributes not in self.styles[name]:
            self.styles[name][attributes] = None
            self.open_styles += 1
        self.copies += self.open_styles
        if len(self.stack) > DEEPEST:
            raise OverLimit(f"more than {DEEPEST:,} levels of nesting")
        if self.copies > MOST_COPIES:
            raise OverLimit("too many tags that are never closed")

    def close(self, name: str) -> None:
        if self.styles.get(name):
            self.styles[name].popitem()
            self.open_styles -= 1
        while self.counts[name]:
            last = self.stack.pop()
            self.counts[last] -= 1
            if last == name:
                return
