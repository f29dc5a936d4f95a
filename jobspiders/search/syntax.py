"""Takes the search syntax out of a query: quotations, a minus before a word, and OR. The rest is a sentence."""

import re
import unicodedata
from typing import NamedTuple

from jobspiders.parsing.text import strip_control_chars
from jobspiders.patterns import lazy_compile
from jobspiders.search.words import split

_QUOTATION = r'["“”„«»]([^"“”„«»]*)(?:["“”„«»]|$)'
_EXCLUDED = lazy_compile(
    rf"(?<!\S)(?:(?:-|(?i:not|no|without) ){_QUOTATION}|(?:-|NOT )(?!remote\b|(?i:in|at) )([^\s,;]+))"
)
_QUOTATIONS = lazy_compile(rf"(?P<before> or )?{_QUOTATION}(?: or {_QUOTATION})*(?P<after> or )?", re.I)
# After a town and a comma, or at the end, it is Oregon.
_OR = lazy_compile(r"(?<!,)(?<! in) (?:OR|\|) (?=\S)")


class Syntax(NamedTuple):
    """A query's text, split by its syntax."""

    sentence: str
    quoted: list[list[str]]  # a posting needs one of each list
    alternatives: list[str]  # quotations that will do instead of the sentence's role
    excluded: list[str]


def read_syntax(typed: str) -> Syntax:
    """Split a query into its quotations, its excluded words, and the sentence that is left."""
    text = " ".join(unicodedata.normalize("NFKC", strip_control_chars(typed)).split())
    text = _OR.sub(" or ", re.sub(r'(?<=\w)(?=["“„«]\w)', " ", text)).removeprefix("OR ")
    excluded = [words.strip() for match in _EXCLUDED.finditer(text) if split(words := match[1] or match[2] or "")]
    text = _EXCLUDED.sub(";", text)
    quoted, alternatives = [], []
    for match in _QUOTATIONS.finditer(text):
        choices = [words.strip() for words in re.findall(_QUOTATION, match[0]) if split(words)]
        if match["before"] or match["after"]:
            alternatives += choices
        elif choices:
            quoted.append(choices)
    return Syntax(_QUOTATIONS.sub(" ; ", text).strip(" ;"), quoted, alternatives, excluded)
