"""Turns a reading into a Tantivy query. It is built from parts, so no user's text meets Tantivy's own syntax."""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from tantivy import Occur, Query, Searcher

from jobspiders.parsing.titles import words as title_words
from jobspiders.search import words as vocabulary
from jobspiders.search.conditions import Conditions
from jobspiders.search.documents import LISTED, MIXED, PRIVATE, SCHEMA
from jobspiders.search.filters import company_tag, skill_tag
from jobspiders.search.query_parser import Reading, Term, Wish
from jobspiders.search.words import Words

# For some words, the keys of the titles that mean much the same, each with its similarity.
Neighbours = Callable[[str], Sequence[tuple[int, float]]]

# What a word is worth in each field. Only in titles and descriptions do length and repetition count as well.
_WEIGHTS = {"title": 1.0, "company": 0.8, "place": 0.5, "topics": 0.3, "text": 0.15}
_MEASURED = ("title", "text")
_OTHER_FIELDS = 0.2  # the share that a word gets from the fields other than its best
_RELATIVE = 0.75
_COMPLETIONS = 12
_RARELY_WHOLE = 20  # how many times commoner a longer word must be, for a word to count as its start
_MEANING = 2.0  # what a title with the very same meaning adds, for each word
_NO_LIKENESS = 0.35
_TIERS = 25


class Matcher:
    def __init__(self, searcher: Searcher, reading: Reading, now: datetime, *, public: bool) -> None:
        self._searcher, self._reading = searcher, reading
        self._prefixes = ("",) if public else ("", PRIVATE)
        self.conditions = Conditions(reading, now, self._tagged, lambda tag: self._count("tags", tag) > 0)

    def query(self, neighbours: Neighbours | None) -> Query:
        reading = self._reading
        if reading.unsearchable:
            return Query.empty_query()
        needed = [Query.const_score_query(query, 0) for query in self._filters()]
        if reading.wishes:
            needed.append(_best([self._wish(wish, neighbours) for wish in reading.wishes]))
        elif not self.conditions.needed:
            needed.append(self._tagged([LISTED]))
        unwanted = [query for term in reading.unwanted for query in self._unwanted(term)]
        return Query.boolean_query(
            [(Occur.Must, part) for part in needed] + [(Occur.MustNot, part) for part in unwanted]
        )

    def _unwanted(self, term: Term) -> list[Query]:
        """Return the queries for groups that are left out whole. A place leaves out only the siblings there."""
        there = _any([*self._found(term.words, ["place"]), self._tagged(term.area.tags if term.area else ())])
        spared = _all([self._tagged([MIXED]), there])
        anywhere = Query.boolean_query([(Occur.Must, self._term(term)), (Occur.MustNot, spared)])
        return [anywhere, *self._found(term.words, ["title", "company"])]

    def _filters(self) -> Iterable[Query]:
        filters = self._reading.filters
        yield from self.conditions.queries()
        if filters.company:
            yield self._tag_or_words(company_tag(filters.company), filters.company, ["company"])
        if filters.skill:
            yield self._tag_or_words(skill_tag(filters.skill), filters.skill, ["title", "topics", "text"])
        if place := self._reading.unknown_place:
            yield _any(self._found(vocabulary.split(place), ["place"]))

    def _tag_or_words(self, tag: str, text: str, fields: Sequence[str]) -> Query:
        return self._tagged([tag]) if self._count("tags", tag) else _any(self._found(vocabulary.split(text), fields))

    def _tagged(self, tags: Iterable[str]) -> Query:
        fields = [prefix + "tags" for prefix in self._prefixes]
        held = ((field, tag) for tag in tags for field in fields if self._searcher.doc_freq(field, tag))
        return _any([Query.term_query(SCHEMA, field, tag, "basic") for field, tag in held])

    def _wish(self, wish: Wish, neighbours: Neighbours | None) -> Query:
        """Every choice in words; or its names in words, and the rest by a title that means the same."""
        loose = [choice[0] for choice in wish if len(choice) == 1 and self._describes_work(choice[0])]
        fixed = [_best(list(map(self._term, choice))) for choice in wish if choice[0] not in loose or len(choice) > 1]
        if not loose:
            return _all(fixed)
        ways = [_all(list(map(self._term, loose)))]
        if neighbours:
            about_work = [choice[0] for choice in wish if choice[0] in loose or self._is_skill(choice[0])]
            near = neighbours(" ".join(title_words.spelled_out(term.text) for term in about_work))
            ways += _titled(near, _MEANING * sum(len(term.words) for term in loose))
        return _all([*fixed, _any(ways)])

    def _describes_work(self, term: Term) -> bool:
        """A similar title cannot stand in for a quotation, a place, an employer or a tool."""
        if term.quoted or term.area or self._is_skill(term):
            return False
        word = term.words[0]
        return self._count("title", word) >= self._count("company", word) + self._count("place", word)

    def _is_skill(self, term: Term) -> bool:
        return (
            len(term.words) == 1
            and not title_words.synonyms(term.words)
            and self._count("tags", skill_tag(term.text)) > 0
        )

    def _term(self, term: Term) -> Query:
        if term.area:
            there = Query.const_score_query(self._tagged(term.area.tags), 1)
            return _best([there, *self._found(term.words, ["title", "company", "place"])])
        ways = self._found(term.words, _WEIGHTS)
        if term.quoted:
            return _best(ways)
        *start, last = term.words
        for form in title_words.inflections(last):
            ways += self._found((*start, form), _WEIGHTS if not start else ["title"])
        for synonym in title_words.synonyms(term.words):
            ways += self._found(synonym, ["title", "topics"], len(term.words) / len(synonym))
        others = title_words.relatives(last) | (self._completions(last) if term.unfinished else set())
        for other in others:
            ways += self._found((*start, other), ["title"], _RELATIVE)
        if term.unfinished:
            for other in self._completions(last, "company") | self._completions(last, "topics"):
                ways += self._found((other,), ["company", "topics"], _RELATIVE)
        if start and title_words.synonyms(term.words):  # words that were typed apart may stand apart
            ways.append(Query.boost_query(_all([self._term(Term(word, (word,))) for word in term.words]), _RELATIVE))
        return _best(ways)

    def _completions(self, start: str, field: str = "title") -> set[str]:
        """Longer words, unless this is a word in its own right: "java" is not the start of "javascript"."""
        whole = sum(self._count(name, start) for name in ("title", "company", "topics"))
        if len(start) > 3:
            whole += self._count("text", start)
        found = (
            self._searcher.terms_with_prefix(prefix + field, start, limit=_COMPLETIONS) for prefix in self._prefixes
        )
        return {word for words in found for word, count in words if count > whole * _RARELY_WHOLE}

    def _found(self, words: Words, names: Iterable[str], factor: float = 1) -> list[Query]:
        """The words, in a row, in each of these fields that has them all."""
        queries = []
        for name, field in ((name, prefix + name) for name in names for prefix in self._prefixes):
            counts = [self._searcher.doc_freq(field, word) for word in words]
            if not words or not all(counts):
                continue
            if len(words) > 1:
                query = Query.phrase_query(SCHEMA, field, list(words))
            else:
                query = Query.term_query(SCHEMA, field, words[0], "freq")
            worth = _WEIGHTS[name] * factor * len(words)
            if name in _MEASURED:
                # BM25's rarity is divided out: within one field, it would rank a word's misspelling above the word.
                queries.append(Query.boost_query(query, worth / sum(map(self._rarity, counts))))
            else:
                queries.append(Query.const_score_query(query, worth))
        return queries

    def _rarity(self, count: int) -> float:
        return math.log(1 + (max(self._searcher.num_docs - count, 0) + 0.5) / (count + 0.5))

    def _count(self, name: str, term: str) -> int:
        return sum(self._searcher.doc_freq(prefix + name, term) for prefix in self._prefixes)


def _titled(near: Sequence[tuple[int, float]], worth: float) -> list[Query]:
    tiers: dict[int, list[int]] = {}
    for key, similarity in near:
        tiers.setdefault(round(similarity * _TIERS), []).append(key)
    return [
        Query.const_score_query(Query.term_set_query(SCHEMA, "title_key", keys), worth * (tier / _TIERS - _NO_LIKENESS))
        for tier, keys in tiers.items()
    ]


def _all(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.boolean_query([(Occur.Must, query) for query in queries])


def _any(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.boolean_query([(Occur.Should, query) for query in queries])


def _best(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.disjunction_max_query(queries, _OTHER_FIELDS)
