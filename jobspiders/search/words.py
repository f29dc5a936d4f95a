"""Splits text into words, in the same way for postings and queries."""

import unicodedata
from functools import lru_cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from jobspiders.parsing.text import strip_control_chars

# These scripts do not put spaces between words. Each character is a token, and a query's word is a phrase of them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_TOKEN = rf"\.net(?-u:\b)|[a-z]\+\+|[acfjq]#|[{_UNSPACED}]|[\p{{L}}\p{{N}}\p{{M}}--[{_UNSPACED}]]+"
_SHORT = Filter.remove_long(80)
# There is no stemmer: it would make one word of intern, internal and international.
_SPLITTER = TextAnalyzerBuilder(Tokenizer.regex(_TOKEN)).filter(_SHORT).filter(Filter.ascii_fold()).build()
# The index is given texts that `spaced` has prepared, since the pattern costs three times as much as all the indexing.
ANALYZER = TextAnalyzerBuilder(Tokenizer.whitespace()).filter(_SHORT).build()

# A table for `bytes.translate`. It turns separators into spaces, and what only the pattern can judge into "#".
_MARKS = b"".join(
    char if char.isalnum() else b"#" if char in b"+#_" or not char.isascii() else b" "
    for char in map(int.to_bytes, range(256))
)

Words = tuple[str, ...]


def split(text: str) -> Words:
    """Return the words of a text as the index holds them."""
    return tuple(_SPLITTER.analyze(_folded(text)))


def spaced(text: str) -> str:
    """Return the words of `split` with spaces between them. Plain ASCII words are found without the pattern."""
    data, parts, done = f" {text} ".encode().lower(), list[bytes](), 0
    marked = data.replace(b".net", b"#net").translate(_MARKS)
    while (mark := marked.find(b"#", done)) >= 0:
        start, end = marked.rindex(b" ", done, mark) + 1, marked.index(b" ", mark)
        parts += marked[done:start], _spaced_piece(data[start:end])
        done = end
    return b"".join([*parts, marked[done:]]).decode()


@lru_cache(maxsize=4096)
def _spaced_piece(piece: bytes) -> bytes:
    return " ".join(split(piece.decode())).encode()


def _folded(text: str) -> str:
    """Return the text in a normalised, lower-case form."""
    return (text if text.isascii() else unicodedata.normalize("NFKC", strip_control_chars(text))).casefold()
