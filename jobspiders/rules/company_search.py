"""Compares the words that a user typed with the names of the boards in the directory."""

import re
import unicodedata

from jobspiders.items import Board

_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})
_DROPPED = re.compile(r"['’`´.\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


def plain_words(text: str) -> list[str]:
    """Return the words of a name in lower case, without accents, apostrophes and dots."""
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("´", "")).translate(_LETTERS)
    return _WORD.findall(_DROPPED.sub("", text))


def search_text(board: Board) -> str:
    """Return the text in which a board is searched for: the words of its name, a bar, and those of its slug."""
    return f"{' '.join(plain_words(board.company or ''))}|{' '.join(plain_words(board.slug.replace('.', ' ')))}"
