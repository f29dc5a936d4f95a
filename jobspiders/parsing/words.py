"""Finds a user's terms in text, as whole words."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# Digits and the letters of scripts that part their words with spaces: Latin to Sinhala, and Georgian. `\b` would not
# do, since it sees no edge in "Javaエンジニア" or "Senior_Engineer", and sees one at every Indic vowel sign.
_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-\u0dff\u10a0-\u10ff\u1e00-\u1fff]"
_IS_LETTER = re.compile(_LETTER).match
_START, _END = f"(?<!(?-i:{_LETTER}))", f"(?!(?-i:{_LETTER}))"
_GAP = r"[\s\-\u2010-\u2015]"
_ALIKE = {"&": "(?:&|and)", "and": "(?:&|and)"}


def whole_words(terms: Sequence[str]) -> re.Pattern[str]:
    """Return a pattern that finds any of the terms as whole words, ignoring case and treating hyphens as spaces."""
    return _compile(tuple(terms))


@lru_cache(maxsize=1024)
def _compile(terms: tuple[str, ...]) -> re.Pattern[str]:
    groups: dict[tuple[str, str], list[str]] = {}
    for term in sorted(terms, key=len, reverse=True):
        if words := re.sub(_GAP, " ", unicodedata.normalize("NFC", term)).split():
            edges = _START if _IS_LETTER(words[0]) else "", _END if _IS_LETTER(words[-1].rstrip(".")[-1:]) else ""
            groups.setdefault(edges, []).append(_spelling(words))
    # Terms share their edges because each copy of the letter class takes a while to compile.
    branches = (f"{start}(?:{'|'.join(spellings)}){end}" for (start, end), spellings in groups.items())
    return re.compile("|".join(branches) or "(?!)", re.I)


def _spelling(words: list[str]) -> str:
    if len(words) == 1 and len(words[0]) == 1 and _IS_LETTER(words[0]):
        return rf"(?<!\w&){words[0]}(?!\+\+|#|&\w)"  # C++, C# and R&D are words of their own
    parts = (_ALIKE.get(word.lower()) or re.sub("['’]", "['’]", re.escape(word)) for word in words)
    # The dot of an abbreviation is often left out.
    return f"{_GAP}*".join(part + "?" if part.endswith(".") and part[0].isalpha() else part for part in parts)
