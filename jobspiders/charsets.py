"""Finds the encoding of a file that a user saved."""

import re
from contextlib import suppress

MAX_GUESSED_BYTES = 50  # outside ASCII. With fewer, a detector takes "60000 €" for Cyrillic.
# In Western text, a letter with an accent stands among plain ones and in their case, and a symbol is not in a word.
_LETTER, _PUNCTUATION = "À-ÖØ-öø-ÿœŒ", "‘’‚“”„–—…•·«»\xa0\xad´®™°ºª²"
_NOT_WESTERN = re.compile(
    rf"[\0ƒˆ˜†‡‰ŠšŽžŸ¤¦¨¬¯¸³¹]|[{_LETTER}]{{4}}|[a-z][À-ÖØ-ÞŒ]|[^\x00-\x7f{_LETTER}{_PUNCTUATION}¿¡€][a-z{_LETTER}]"
    rf"|[a-z][^\x00-\x7f{_LETTER}{_PUNCTUATION}€£][a-z]|[a-z][‘‚“„•][a-z]"
)


def encoding_of(data: bytes) -> str | None:
    """Return the text encoding of `data`, or None if it is not text."""
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    if _is_short_western_text(data):
        return "cp1252"
    import chardet  # slow to import, and most files are ASCII

    in_use = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC  # Excel still saves both.
    return chardet.detect(data, encoding_era=in_use, max_bytes=len(data), prefer_superset=True)["encoding"]


def _is_short_western_text(data: bytes) -> bool:
    """Return whether `data` gives a detector too little to go on, is not UTF-8, and reads well as Windows' default."""
    if len(data) - len(data.decode("ascii", "ignore")) > MAX_GUESSED_BYTES or re.search(rb"[\0-\x08\x0e-\x19]", data):
        return False
    if not data.decode("utf-8", "ignore").isascii():  # other encodings seldom form one of its sequences by chance
        return False
    with suppress(UnicodeDecodeError):
        return not _NOT_WESTERN.search(data.decode("cp1252"))
    return False
