"""Turns what sources send into clean text, once, before anything filters or hashes it."""

import html
import re
import unicodedata
from contextlib import suppress

import stringzilla
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from jobspiders.parsing.limits import OverLimit, check_html
from jobspiders.patterns import lazy_compile

# Control characters, halves of surrogate pairs (no encoding can store one), and what a parser leaves for either.
_CONTROL_CHARS = lazy_compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")
_TERMINAL_CODE = lazy_compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b]*+(?:\x07|\x1b\\)|\([A-Z])")
# Only entities with their semicolon: HTML's bare ones would turn "R&D &copy editing" or "&region=" into symbols.
# Text that was escaped more than once has "amp;" before the entity's name: "FP&amp;amp;A".
_ENTITY = lazy_compile(r"&(?:(?:amp|#0?38|#x26);)*(#\d{1,8}|#[xX][0-9a-fA-F]{1,7}|[A-Za-z][A-Za-z0-9]{1,31});")
_BLOCK_TAG = lazy_compile(r"<(?=/?+(?:p|li|div|br|h[1-6]|[uod]l|d[td]|t[rdh]|hr|section|blockquote|pre)\b)", re.I)
_BLOCK_TAG_IN_BYTES = lazy_compile(_BLOCK_TAG.pattern.encode(), re.I)
_FULL_STOP = lazy_compile(r"\.(?= +[^a-z\d ])(?<!\b[A-Za-z].)")
_TAG = lazy_compile(r"<[^<>]*+>")
_MAX_QUOTE_LENGTH = 300
_PLAIN_BYTES = bytes(range(0x20, 0x7F)) + b"\t\n\r"
# Of a description. A long one has 25,000 characters, but an inline image can add millions.
MAX_KEPT, MAX_MARKUP_LENGTH = 2_000_000, 10_000_000


def strip_control_chars(text: str) -> str:
    """Return the text without control characters, or the colour codes of a terminal that it was copied from."""
    if not _has_control_chars(text):
        return text
    return _CONTROL_CHARS.sub("", _TERMINAL_CODE.sub("", text) if "\x1b" in text else text)


def _has_control_chars(text: str) -> bool:
    """Search only what is not plain ASCII, which is several times faster than searching the whole text."""
    try:
        others = text.encode().translate(None, _PLAIN_BYTES)
    except UnicodeEncodeError:
        return True
    return bool(_CONTROL_CHARS.search(others.decode()))


def clean_line(text: str) -> str:
    """Return a title, place or name with its entities decoded and its white space collapsed."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    # A Mac may save "é" as two characters, which no word of a profile would match.
    return " ".join(unicodedata.normalize("NFC", strip_control_chars(text)).split())


def parse_html(markup: str) -> LexborHTMLParser:
    """Parse a page. Raises OverLimit if that would take too much time or memory."""
    check_html(markup)
    # With its events, Lexbor goes through a whole <select> for each option.
    return LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)


def bounded(markup: str) -> str:
    """Return a description unchanged or, if it is too long or too deeply nested to parse, its first words only."""
    with suppress(OverLimit):
        if len(markup) <= MAX_KEPT:
            check_html(markup)
            return markup
    text = _TAG.sub("", _BLOCK_TAG.sub("\n<", markup[:MAX_MARKUP_LENGTH])).replace("<", "&lt;")
    return "<br>".join(filter(str.strip, text.split("\n")))[:MAX_KEPT]


def html_to_text(markup: str) -> str:
    """Return the visible text, with one line for each paragraph or list item."""
    body = bounded(markup).encode(errors="ignore")  # the parser wants bytes, and they are quicker to search
    if _BLOCK_TAG_IN_BYTES.search(body):
        body = _BLOCK_TAG_IN_BYTES.sub(b"\n<", body.replace(b"\n", b" "))
    tree = LexborHTMLParser(body, options=LexborDocumentOptions.WO_EVENTS)
    tree.strip_tags(["script", "style"])
    text = tree.text().replace("\xa0", " ").replace("\ufffd", "")
    # Most lines are clean already, and telling so costs a fraction of cleaning them.
    lines = [
        line if line.isprintable() and "  " not in line else " ".join(strip_control_chars(line).split())
        for line in filter(None, map(str.strip, text.split("\n")))
    ]
    return "\n".join(filter(None, lines))


class Prose:
    """A description's plain text, with the lower-case and byte forms that the fact parsers search."""

    __slots__ = ("_stops", "found", "latin", "lower", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        # Offsets are shared with `text`, and this is the one letter whose lower case is longer.
        self.lower = text.replace("İ", "I").lower()
        self.latin = self.lower.encode("latin-1", "replace")  # a byte for each character, which is quicker to search
        self._stops = text.replace("!", ".").replace("?", ".")  # a pattern that starts with a literal is quicker too
        self.found: list[list[int]] = []  # the positions of each list of `sentences.Keywords`, once searched for

    def find(self, word: str, start: int = 0) -> int:
        """Find a lower-case Latin-1 word, like `str.find` but twenty times as fast."""
        position: int = stringzilla.find(self.latin, word.encode("latin-1"), start)
        return position

    def sentence_span(self, position: int) -> tuple[int, int]:
        """Return the start and end of the sentence at `position`, looking a limited distance to each side."""
        text, start, limit = self.text, position - _MAX_QUOTE_LENGTH, position + _MAX_QUOTE_LENGTH
        start = start if start > 0 else 0
        start = text.rfind("\n", start, position) + 1 or start
        limit = text.find("\n", position, limit) + 1 or min(limit, len(text))
        for end in _FULL_STOP.finditer(self._stops, start, limit):
            if end.start() >= position:
                return start, end.end()
            start = end.end()
        return start, limit

    def sentence(self, position: int) -> str:
        start, end = self.sentence_span(position)
        return self.text[start:end].strip()
