"""Rejects input that would cost a parser far more time or memory than its size suggests."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

import stringzilla

from jobspiders.patterns import lazy_compile

MAX_MEMORY, MAX_PAGE_BYTES = 200 * 2**20, 10 * 2**20
# About how many bytes a parser needs for what each of these characters may begin.
JSON_MARKS = {b"{": 200, b"[": 90, b",": 70, b":": 60}
XML_MARKS = {b"<": 220, b"=": 240}
MARKDOWN_MARKS = {b"|": 1500, b"\n": 1000} | dict.fromkeys((b"<", b">", b"[", b"*", b"_", b"`", b"~", b"&"), 400)
MAX_TAGS, MAX_DEPTH, MAX_ATTRIBUTES, MAX_COPIES = 300_000, 1000, 1000, 500_000
MAX_UNCHECKED_LENGTH, MAX_UNCHECKED_TAGS = 20_000, 600

_JSON_STRING = lazy_compile(rb'"(?:[^"\\]++|\\.)*+"?', re.S)
_WIDTHS = {4: lazy_compile(rb"[\xf0-\xf4]|\\u[dD][89abAB]"), 2: lazy_compile(rb"[\xc4-\xef]|\\u")}
_TAG = lazy_compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea|title)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/>]*+)([^>]*+)", re.I | re.S
)
_ATTRIBUTE = lazy_compile(r"""[^\s/=]++(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|\S*+))?""")
_VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
# One of these ends at the next of its kind, unless a list or table has begun between them.
_ITEMS, _LISTS = {"a", "dd", "dt", "li", "option", "p", "td", "th", "tr"}, {"dl", "ol", "table", "ul"}
_STYLES = ("b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u")


class OverLimit(ValueError):
    """Input exceeds a limit. The message names it as the end of a sentence: "more than 1,000 levels of nesting"."""


def check_memory(body: bytes, marks: dict[bytes, int], text_size: int) -> None:
    """Raise OverLimit if parsing `body` would need too much memory.

    `marks` gives the cost of each structural character, and `text_size` the bytes needed for the text itself.
    """
    could_exceed = text_size + len(body) * max(marks.values()) > MAX_MEMORY
    if could_exceed and text_size + _cost(body, marks) > MAX_MEMORY:
        raise OverLimit(f"more than can be parsed in {MAX_MEMORY >> 20} MB of memory")


def within_xml_limits(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Yield the pieces of an XML document, and raise OverLimit once it would need too much memory."""
    cost = since_tag = 0
    for piece in pieces:
        check_memory(piece, XML_MARKS, cost)
        cost += len(piece) + _cost(piece, XML_MARKS)
        since_tag = 0 if b"<" in piece else since_tag + len(piece)
        if since_tag > MAX_PAGE_BYTES:
            raise OverLimit(f"more than {MAX_PAGE_BYTES >> 20} MB in one text")
        yield piece


def check_json(body: bytes, *, as_text: bool = False) -> None:
    """Raise OverLimit if parsing this JSON would need too much memory.

    Python spends 4 bytes on each character of a string that holds one emoji, and copies it twice while decoding.
    """
    try:
        check_memory(body, JSON_MARKS, (6 + 4 * as_text) * len(body))
    except OverLimit:
        size, longest = as_text * len(body) * _width(body, 0, len(body)), 0
        check_memory(body, JSON_MARKS, size)
        for start, end in (found.span() for found in _JSON_STRING.finditer(body)):
            size, longest = size + (end - start) * _width(body, start, end), max(longest, end - start)
        check_memory(body, JSON_MARKS, size + 2 * longest)


def _cost(body: bytes, marks: dict[bytes, int]) -> int:
    return sum(cost * stringzilla.count(body, mark) for mark, cost in marks.items())


def _width(body: bytes, start: int, end: int) -> int:
    return next((width for width, sign in _WIDTHS.items() if sign.search(body, start, end)), 1)


def check_html(markup: str) -> None:
    """Raise OverLimit if the markup is too large, too deeply nested, or has too many tags or attributes.

    These take quadratic time: a parser searches all open elements at each tag, and all of a tag's attributes at each
    attribute.
    """
    if len(markup) > MAX_PAGE_BYTES:
        raise OverLimit(f"more than {MAX_PAGE_BYTES >> 20} MB of HTML")
    tags = markup.count("<")
    if tags > MAX_TAGS:
        raise OverLimit(f"more than {MAX_TAGS:,} tags")
    if tags <= MAX_UNCHECKED_TAGS and len(markup) <= MAX_UNCHECKED_LENGTH:
        return
    nesting = _Nesting()
    for _, closes, name, attributes in (found.groups() for found in _TAG.finditer(markup) if found[3]):
        if len(attributes) > MAX_ATTRIBUTES and any(islice(_ATTRIBUTE.finditer(attributes), MAX_ATTRIBUTES, None)):
            raise OverLimit(f"more than {MAX_ATTRIBUTES:,} attributes in a tag")
        if closes:
            nesting.close(name.lower())
        else:
            nesting.open(name.lower(), attributes)


class _Nesting:
    """Estimates which elements an HTML parser has open."""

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
        if len(self.stack) > MAX_DEPTH:
            raise OverLimit(f"more than {MAX_DEPTH:,} levels of nesting")
        if self.copies > MAX_COPIES:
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
