"""Find the sentences of a description that contain given keywords.

Each reader of facts lists the keywords of its subject, and runs its slower patterns only on those sentences.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

_FORM_ANSWER = lazy_compile(r"\s?(yes|no|none|not (?:available|required))\.?$", re.M)


class Sentence(NamedTuple):
    """One sentence of a description, as written and in lower case."""

    prose: Prose
    start: int
    end: int
    text: str
    lower: str

    def following(self) -> str:
        """Return the next sentence in lower case, or "" at the end of the text."""
        start = self.prose.sentence_span(self.start)[1] + 1
        return sentence_at(self.prose, start).lower if start < len(self.prose.text) else ""


class _KeywordSearch:
    """Finds the keywords of all readers in one pass over a text, which is faster than one search for each keyword."""

    def __init__(self, lists: tuple[tuple[str, ...], ...]) -> None:
        self.lists = lists
        self._owners = [number for number, keywords in enumerate(lists) for _ in keywords]
        encoded = [keyword.encode("latin-1") for keywords in lists for keyword in keywords]
        self._automaton = BytesAhoCorasick(encoded, implementation=Implementation.DFA)
        self.numbers = {keywords: number for number, keywords in enumerate(lists)}
        self.find = lru_cache(maxsize=4)(self._find)  # the readers ask about one title and one description in turn

    def _find(self, prose: Prose) -> dict[int, list[int]]:
        """Return the positions for each list's number, in the order of its keywords."""
        found: dict[int, list[int]] = {}
        for keyword, start, _ in sorted(self._automaton.find_matches_as_indexes(prose.latin, overlapping=True)):
            found.setdefault(self._owners[keyword], []).append(start)
        return found


_search = _KeywordSearch(())


def keyword_positions(prose: Prose, keywords: tuple[str, ...]) -> Sequence[int]:
    """Return every position of the first keyword, then of the second, and so on.

    `keywords` is a constant, in lower-case Latin-1. It joins the shared search when it is first used.
    """
    global _search
    search = _search
    if (number := search.numbers.get(keywords)) is None:
        number = len(search.lists)
        search = _search = _KeywordSearch((*search.lists, keywords))
    return search.find(prose).get(number, ())


def sentences_with(prose: Prose, keywords: tuple[str, ...]) -> Iterator[Sentence]:
    """Yield each distinct sentence that contains a keyword, in the order of the keywords."""
    seen = set()
    start = end = 0
    for position in keyword_positions(prose, keywords):
        if not start <= position < end:
            sentence = sentence_at(prose, position)
            start, end = position, sentence.end
            if sentence.lower not in seen:
                seen.add(sentence.lower)
                yield sentence


def first_spans_with(prose: Prose, keywords: tuple[str, ...], limit: int = 100) -> list[tuple[int, int]]:
    """Return the start and end of the first sentences that contain a keyword, in the order of the text."""
    spans: list[tuple[int, int]] = []
    for position in sorted(keyword_positions(prose, keywords)):
        if not spans or position >= spans[-1][1]:
            spans.append(prose.sentence_span(position))
            if len(spans) == limit:
                break
    return spans


def sentence_at(prose: Prose, position: int) -> Sentence:
    """Return the sentence around a position. A form's label is joined with the "Yes" or "No" that follows it."""
    start, end = prose.sentence_span(position)
    text = prose.text[start:end].strip()
    if answer := _FORM_ANSWER.match(prose.lower, end):
        text = f"{text.rstrip(':?')}: {prose.text[answer.start(1) : answer.end(1)]}"
        return Sentence(prose, start, end, text, text.lower())
    return Sentence(prose, start, end, text, prose.lower[start:end].strip().replace("’", "'"))
