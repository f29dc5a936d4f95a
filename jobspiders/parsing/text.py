"""Turns what sources send into clean text, once, before anything filters or hashes it."""

import html
import re
import unicodedata
from contextlib import suppress

import stringzilla
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from jobspiders.parsing.limits import OverLimit, check_html

# Control characters, halves of surrogate pairs (no encoding can store one), and what a parser leaves for either.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b]*+(?:\x07|\x1b\\)|\([A-Z])")
# Only entities with their semicolon: HTML's bare ones would turn "R&D &copy editing" or "&region=" into symbols.
# Text that was escaped more than once has "amp;" before the entity's name: "FP&amp;amp;A".
_ENTITY = re.compile(r"&(?:(?:amp|#0?38|#x26);)*(#\d{1,8}|#[xX][0-9a-fA-F]{1,7}|[A-Za-z][A-Za-z0-9]{1,31});")
_BLOCK_TAG = re.compile(r"<(?=/?+(?:p|li|div|br|h[1-6]|[uod]l|d[td]|t[rdh]|hr|section|blockquote|pre)\b)", re.I)
_BLOCK_TAG_IN_BYTES = re.compile(_BLOCK_TAG.pattern.encode(), re.I)
_SENTENCE_END = re.compile(r"[\n.!?](?:(?<=\n)|(?<!\b[A-Za-z].)(?= +[^a-z\d ]))")
_TAG = re.compile(r"<[^<>]*+>")
_LONGEST_QUOTE = 300
# Of a description. A long one has 25,000 characters, but an inline image can add millions.
LONGEST_KEPT, LONGEST_READ = 2_000_000, 10_000_000


def storable(text: str) -> str:
    """Return the text without control characters, or the colour codes of a terminal that it was copied from."""
    return _UNSTORABLE.sub("", _TERMINAL_CODE.sub("", text) if "\x1b" in text else text)


def clean_line(text: str) -> str:
    """A title, place or name: entities decoded and white space folded."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)
    # A Mac may save "é" as two characters, which no word of a profile would match.
    return " ".join(unicodedata.normalize("NFC", storable(text)).split())


def parse_html(markup: str) -> LexborHTMLParser:
    """Parse a page. Raises OverLimit if that would take too much time or memory."""
    check_html(markup)
    # With its events, Lexbor goes through a whole <select> for each option.
    return LexborHTMLParser(markup, options=LexborDocumentOptions.WO_EVENTS)


def bounded(markup: str) -> str:
    """A description as it is or, if it is too long or tangled to parse, its first words without their layout."""
    with suppress(OverLimit):
        if len(markup) <= LONGEST_KEPT:
            check_html(markup)
            return markup
    text = _TAG.sub("", _BLOCK_TAG.sub("\n<", markup[:LONGEST_READ])).replace("<", "&lt;")
    return "<br>".join(filter(str.strip, text.split("\n")))[:LONGEST_KEPT]


def html_to_text(markup: str) -> str:
    """The text that a reader sees, with one line for each paragraph or list item."""
    body = bounded(markup).encode(errors="ignore")  # the parser wants bytes, and they are quicker to search
    if _BLOCK_TAG_IN_BYTES.search(body):
        body = _BLOCK_TAG_IN_BYTES.sub(b"\n<", body.replace(b"\n", b" "))
    tree = LexborHTMLParser(body, options=LexborDocumentOptions.WO_EVENTS)
    tree.strip_tags(["script", "style"])
    text = tree.text().replace("\xa0", " ").replace("\ufffd", "")
    # Most lines are clean already, and telling so costs a fraction of cleaning them.
    lines = [
        line if line.isprintable() and "  " not in line else " ".join(storable(line).split())
        for line in filter(None, map(str.strip, text.split("\n")))
    ]
    return "\n".join(filter(None, lines))


class Prose:
    """A posting's text, prepared once for every reader of facts."""

    __slots__ = ("latin", "lower", "text")

    def __init__(self, text: str) -> None:
        self.text = text
        # Offsets are shared with `text`, and this is the one letter whose lower case is longer.
        self.lower = text.replace("İ", "I").lower()
        self.latin = self.lower.encode("latin-1", "replace")  # a byte for each character, which is quicker to search

    def find(self, word: str, start: int = 0) -> int:
        """As `str.find`, for a lower-case word of Latin-1, and twenty times as fast."""
        position: int = stringzilla.find(self.latin, word.encode("latin-1"), start)
        return position

    def sentence_span(self, position: int) -> tuple[int, int]:
        """Where the sentence that holds `position` starts and ends, looking only a bounded way to each side."""
        start, limit = max(0, position - _LONGEST_QUOTE), min(len(self.text), position + _LONGEST_QUOTE)
        start = max(start, self.text.rfind("\n", start, position) + 1)
        for end in _SENTENCE_END.finditer(self.text, start, limit):
            if end.start() >= position:
                return start, end.end()
            start = end.end()
        return start, limit

    def sentence(self, position: int) -> str:
        start, end = self.sentence_span(position)
        return self.text[start:end].strip()
