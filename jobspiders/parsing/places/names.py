"""Normalise place names, so that they are stored and looked up under one spelling."""

import unicodedata

from jobspiders.patterns import lazy_compile

WORD = lazy_compile(r"[^\W_]+")
_ACCENT = lazy_compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "ð": "d", "ʻ": " "})
_SHORT = {"saint": "st", "sankt": "st", "fort": "ft", "mount": "mt"}


def fold(name: str) -> str:
    """Return a name in lower case, without accents or punctuation: "Saint-Étienne" becomes "st etienne"."""
    name = name.casefold()
    if not name.isascii():
        name = _ACCENT.sub("", unicodedata.normalize("NFKD", name)).translate(_PLAIN_LETTERS)
    if name.isalpha():
        return _SHORT.get(name, name)
    return " ".join([_SHORT.get(word, word) for word in WORD.findall(name)])
