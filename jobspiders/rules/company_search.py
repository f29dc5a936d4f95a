"""Compares the words that a user typed with the names of the boards in the directory."""

import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from itertools import accumulate

from jobspiders.items import Board
from jobspiders.patterns import lazy_compile

_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_DROPPED = lazy_compile("['\u2019\u2018`\u0300-\u036f]")
_WORD = lazy_compile(r"[^\W_]+")
OPTIONAL_WORDS = lazy_compile(r"^the | (?:and|und|et|\+)(?= )")
_LEGAL_FORMS = lazy_compile(
    r"(?: (?:inc|incorporated|corp|corporation|co|company|llc|llp|ltd|limited|plc|gmbh|ag|se|kg|bv|nv|sa|ab|pty))+$"
)


class Closeness(IntEnum):
    """How well a board's name fits the typed words. Lower is better."""

    SAME_NAME = 0
    STARTS_WITH = 1
    SAME_SLUG = 2
    WHOLE_WORDS = 3
    WORD_STARTS = 4
    CONTAINS = 5


def spellings(name: str) -> list[str]:
    """Return a name in lower case, without accents, punctuation and legal form. "Müller" has two spellings."""
    names = (" ".join(_WORD.findall(form.replace(".", ""))) for form in plain_forms(name))
    return list(dict.fromkeys(_LEGAL_FORMS.sub("", OPTIONAL_WORDS.sub("", each)) for each in names))


def plain_forms(name: str) -> list[str]:
    """Return a name in lower case, without accents and apostrophes. "Müller" is both "muller" and "mueller"."""
    forms = [name.casefold()]
    if not name.isascii():
        lower = unicodedata.normalize("NFC", forms[0].replace("\u00b4", ""))
        forms = [unicodedata.normalize("NFKD", form).translate(_LETTERS) for form in (lower, lower.translate(_UMLAUTS))]
    return [_DROPPED.sub("", form) for form in forms]


def search_text(board: Board) -> str:
    """Return the text in which a board is searched for: the spellings of its name and its slug, divided by bars."""
    return "|".join((*spellings(board.company or ""), " ".join(_WORD.findall(board.slug.casefold()))))


def name_keys(text: str) -> Iterator[str]:
    """Yield what a user may type to name a board: its name up to any word, or its slug, all without spaces."""
    *names, slug = text.split("|")
    for name in names:
        yield from accumulate(name.split())
    yield slug.replace(" ", "")


def closeness(typed: str, text: str) -> Closeness:
    """Compare one of the `spellings` of what was typed with the search text of a board that contains its words."""
    *names, slug = text.split("|")
    key, words = typed.replace(" ", ""), text.replace("|", " ").split()
    if any(key == (name or slug).replace(" ", "") for name in names):
        return Closeness.SAME_NAME
    if any(key in accumulate(name.split()) for name in names):
        return Closeness.STARTS_WITH
    if key == slug.replace(" ", ""):
        return Closeness.SAME_SLUG
    if all(word in words for word in typed.split()):
        return Closeness.WHOLE_WORDS
    if all(any(word.startswith(start) for word in words) for start in typed.split()):
        return Closeness.WORD_STARTS
    return Closeness.CONTAINS
