"""Find the sentences of a description that contain given keywords.

Each reader of facts lists the keywords of its subject, and runs its slower patterns only on those sentences.
"""

import re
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


class Keywords:
    """The words that show a sentence to be about one subject. They are constants, in lower-case Latin-1."""

    def __init__(self, *words: str) -> None:
        self.words = words
        _EVERY_LIST.append(self)
        self._number = _EVERY_LIST.index(self)

    def positions(self, prose: Prose) -> list[int]:
        """Return every position of the first word, then of the second, and so on."""
        if self._number >= len(prose.found):
            prose.found = _search_for_all(prose)
        return prose.found[self._number]

    def sentences(self, prose: Prose) -> list[Sentence]:
        """Return each distinct sentence that contains one of the words, in the order of the words."""
        found: dict[str, Sentence] = {}
        start = end = 0
        for position in self.positions(prose):
            if not start <= position < end:
                sentence = sentence_at(prose, position)
                start, end = position, sentence.end
                found.setdefault(sentence.lower, sentence)
        return [*found.values()]

    def first_spans(self, prose: Prose, limit: int = 100) -> list[tuple[int, int]]:
        """Return the start and end of the first sentences that contain one of the words, in the order of the text."""
        spans: list[tuple[int, int]] = []
        for position in sorted(self.positions(prose)):
            if not spans or position >= spans[-1][1]:
                spans.append(prose.sentence_span(position))
                if len(spans) == limit:
                    break
        return spans


_EVERY_LIST: list[Keywords] = []


def _search_for_all(prose: Prose) -> list[list[int]]:
    """Return the positions for every list. One pass over the text is faster than one for each reader."""
    count = len(_EVERY_LIST)
    automaton, owners = _automaton(count)
    found: list[list[int]] = [[] for _ in range(count)]
    for word, start, _ in sorted(automaton.find_matches_as_indexes(prose.latin, overlapping=True)):
        found[owners[word]].append(start)
    return found


@lru_cache(maxsize=1)
def _automaton(count: int) -> tuple[BytesAhoCorasick, list[int]]:
    """Return a matcher for the words of the first `count` lists, and the number of each word's list."""
    words = [(word, number) for number, keywords in enumerate(_EVERY_LIST[:count]) for word in keywords.words]
    automaton = BytesAhoCorasick([word.encode("latin-1") for word, _ in words], implementation=Implementation.DFA)
    return automaton, [number for _, number in words]


def sentence_at(prose: Prose, position: int) -> Sentence:
    """Return the sentence around a position. A form's label is joined with the "Yes" or "No" that follows it."""
    start, end = prose.sentence_span(position)
    text = prose.text[start:end].strip()
    if answer := _FORM_ANSWER.match(prose.lower, end):
        text = f"{text.rstrip(':?')}: {prose.text[answer.start(1) : answer.end(1)]}"
        return Sentence(prose, start, end, text, text.lower())
    return Sentence(prose, start, end, text, prose.lower[start:end].strip().replace("’", "'"))
