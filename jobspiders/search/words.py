"""Splits text into words, in the same way for postings and queries."""

import unicodedata

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from jobspiders.parsing.text import strip_control_chars

# These scripts do not put spaces between words. Each character is a token, and a query's word is a phrase of them.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
_TOKEN = rf"\.net(?-u:\b)|[a-z]\+\+|[acfjq]#|[{_UNSPACED}]|[\p{{L}}\p{{N}}\p{{M}}--[{_UNSPACED}]]+"
# There is no stemmer: it would make one word of intern, internal and international.
ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.regex(_TOKEN)).filter(Filter.remove_long(80)).filter(Filter.ascii_fold()).build()
)

Words = tuple[str, ...]


def folded(text: str) -> str:
    """Return the text in the normalised, lower-case form that the analyzer expects."""
    return (text if text.isascii() else unicodedata.normalize("NFKC", strip_control_chars(text))).casefold()


def split(text: str) -> Words:
    """Return the words of a text as the index holds them."""
    return tuple(ANALYZER.analyze(folded(text)))
