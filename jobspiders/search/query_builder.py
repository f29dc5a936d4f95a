"""Turns a parsed query into a Tantivy query.

It is built from objects, so user text is never parsed as Tantivy syntax.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from tantivy import Occur, Query, Searcher

from jobspiders.parsing.titles import words as title_words
from jobspiders.search import words as vocabulary
from jobspiders.search.conditions import Conditions
from jobspiders.search.documents import LISTED, MIXED, PRIVATE, SCHEMA
from jobspiders.search.filters import company_tag, skill_tag
from jobspiders.search.query_parser import Alternative, ParsedQuery, Term
from jobspiders.search.words import Words

# Given some words, returns the keys of the titles with a similar meaning, each with its similarity.
SimilarTitles = Callable[[str], Sequence[tuple[int, float]]]

# The weight of a word in each field. Only in titles and descriptions do length and repetition count as well.
_WEIGHTS = {"title": 1.0, "company": 0.8, "place": 0.5, "topics": 0.3, "text": 0.15}
_BM25_FIELDS = ("title", "text")
_TIE_BREAKER = 0.2  # the share that a word gets from the fields other than its best
_RELATED_WORD_WEIGHT = 0.75
_MAX_COMPLETIONS = 12
_MIN_COMPLETION_RATIO = 20  # how many times commoner a longer word must be, for a word to count as its start
_SEMANTIC_WEIGHT = 2.0  # what a title with the very same meaning adds, for each word
_BASELINE_SIMILARITY = 0.35
_TIERS = 25


class QueryBuilder:
    """Builds the Tantivy query for one search. With `public`, it never refers to the private fields."""

    def __init__(self, searcher: Searcher, parsed: ParsedQuery, now: datetime, *, public: bool) -> None:
        self._searcher, self._parsed = searcher, parsed
        self._prefixes = ("",) if public else ("", PRIVATE)
        self.conditions = Conditions(parsed, now, self._tagged, lambda tag: self._count("tags", tag) > 0)

    def query(self, similar_titles: SimilarTitles | None) -> Query:
        """Return the query. With `similar_titles`, it also matches titles by meaning."""
        parsed = self._parsed
        if parsed.unsearchable:
            return Query.empty_query()
        needed = [Query.const_score_query(query, 0) for query in self._filters()]
        if parsed.alternatives:
            needed.append(
                _best([self._alternative(alternative, similar_titles) for alternative in parsed.alternatives])
            )
        elif not self.conditions.needed:
            needed.append(self._tagged([LISTED]))
        excluded_terms = [query for term in parsed.excluded_terms for query in self._exclusions(term)]
        return Query.boolean_query(
            [(Occur.Must, part) for part in needed] + [(Occur.MustNot, part) for part in excluded_terms]
        )

    def _exclusions(self, term: Term) -> list[Query]:
        """Return the queries for groups that are left out whole. A place leaves out only the siblings there."""
        there = _any([*self._phrase_queries(term.words, ["place"]), self._tagged(term.area.tags if term.area else ())])
        spared = _all([self._tagged([MIXED]), there])
        anywhere = Query.boolean_query([(Occur.Must, self._term(term)), (Occur.MustNot, spared)])
        return [anywhere, *self._phrase_queries(term.words, ["title", "company"])]

    def _filters(self) -> Iterable[Query]:
        filters = self._parsed.filters
        yield from self.conditions.queries()
        if filters.company:
            yield self._tag_or_words(company_tag(filters.company), filters.company, ["company"])
        if filters.skill:
            yield self._tag_or_words(skill_tag(filters.skill), filters.skill, ["title", "topics", "text"])
        if place := self._parsed.unknown_place:
            yield _any(self._phrase_queries(vocabulary.split(place), ["place"]))

    def _tag_or_words(self, tag: str, text: str, fields: Sequence[str]) -> Query:
        return (
            self._tagged([tag])
            if self._count("tags", tag)
            else _any(self._phrase_queries(vocabulary.split(text), fields))
        )

    def _tagged(self, tags: Iterable[str]) -> Query:
        fields = [prefix + "tags" for prefix in self._prefixes]
        held = ((field, tag) for tag in tags for field in fields if self._searcher.doc_freq(field, tag))
        return _any([Query.term_query(SCHEMA, field, tag, "basic") for field, tag in held])

    def _alternative(self, alternative: Alternative, similar_titles: SimilarTitles | None) -> Query:
        """Return the query for one alternative.

        Names and skills must match as words. Words that describe the work may instead match a title with a similar
        meaning.
        """
        loose = [choice[0] for choice in alternative if len(choice) == 1 and self._describes_work(choice[0])]
        fixed = [
            _best(list(map(self._term, choice))) for choice in alternative if choice[0] not in loose or len(choice) > 1
        ]
        if not loose:
            return _all(fixed)
        options = [_all(list(map(self._term, loose)))]
        if similar_titles:
            about_work = [choice[0] for choice in alternative if choice[0] in loose or self._is_skill(choice[0])]
            near = similar_titles(" ".join(title_words.spelled_out(term.text) for term in about_work))
            options += _similar_title_queries(near, _SEMANTIC_WEIGHT * sum(len(term.words) for term in loose))
        return _all([*fixed, _any(options)])

    def _describes_work(self, term: Term) -> bool:
        """Return whether a similar title may replace this term. It may not for a quotation, place, employer or tool."""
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
        """Return the query for a term, with its inflections, synonyms and completions unless it is quoted."""
        if term.area:
            there = Query.const_score_query(self._tagged(term.area.tags), 1)
            return _best([there, *self._phrase_queries(term.words, ["title", "company", "place"])])
        options = self._phrase_queries(term.words, _WEIGHTS)
        if term.quoted:
            return _best(options)
        *start, last = term.words
        for form in title_words.inflections(last):
            options += self._phrase_queries((*start, form), _WEIGHTS if not start else ["title"])
        for synonym in title_words.synonyms(term.words):
            options += self._phrase_queries(synonym, ["title", "topics"], len(term.words) / len(synonym))
        others = title_words.relatives(last) | (self._completions(last) if term.unfinished else set())
        for other in others:
            options += self._phrase_queries((*start, other), ["title"], _RELATED_WORD_WEIGHT)
        if term.unfinished:
            for other in self._completions(last, "company") | self._completions(last, "topics"):
                options += self._phrase_queries((other,), ["company", "topics"], _RELATED_WORD_WEIGHT)
        if start and title_words.synonyms(term.words):  # words that were typed apart may stand apart
            options.append(
                Query.boost_query(_all([self._term(Term(word, (word,))) for word in term.words]), _RELATED_WORD_WEIGHT)
            )
        return _best(options)

    def _completions(self, start: str, field: str = "title") -> set[str]:
        """Return longer words that start with `start`, unless it is a common word itself, as "java" is."""
        whole = sum(self._count(name, start) for name in ("title", "company", "topics"))
        if len(start) > 3:
            whole += self._count("text", start)
        found = (
            self._searcher.terms_with_prefix(prefix + field, start, limit=_MAX_COMPLETIONS) for prefix in self._prefixes
        )
        return {word for words in found for word, count in words if count > whole * _MIN_COMPLETION_RATIO}

    def _phrase_queries(self, words: Words, names: Iterable[str], factor: float = 1) -> list[Query]:
        """Return a query for the words as a phrase in each of these fields that contains them all."""
        queries = []
        for name, field in ((name, prefix + name) for name in names for prefix in self._prefixes):
            counts = [self._searcher.doc_freq(field, word) for word in words]
            if not words or not all(counts):
                continue
            if len(words) > 1:
                query = Query.phrase_query(SCHEMA, field, list(words))
            else:
                query = Query.term_query(SCHEMA, field, words[0], "freq")
            weight = _WEIGHTS[name] * factor * len(words)
            if name in _BM25_FIELDS:
                # BM25's IDF is divided out: within one field, it would rank a word's misspelling above the word.
                queries.append(Query.boost_query(query, weight / sum(map(self._idf, counts))))
            else:
                queries.append(Query.const_score_query(query, weight))
        return queries

    def _idf(self, count: int) -> float:
        return math.log(1 + (max(self._searcher.num_docs - count, 0) + 0.5) / (count + 0.5))

    def _count(self, name: str, term: str) -> int:
        return sum(self._searcher.doc_freq(prefix + name, term) for prefix in self._prefixes)


def _similar_title_queries(near: Sequence[tuple[int, float]], weight: float) -> list[Query]:
    tiers: dict[int, list[int]] = {}
    for key, similarity in near:
        tiers.setdefault(round(similarity * _TIERS), []).append(key)
    return [
        Query.const_score_query(
            Query.term_set_query(SCHEMA, "title_key", keys), weight * (tier / _TIERS - _BASELINE_SIMILARITY)
        )
        for tier, keys in tiers.items()
    ]


def _all(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.boolean_query([(Occur.Must, query) for query in queries])


def _any(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.boolean_query([(Occur.Should, query) for query in queries])


def _best(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.disjunction_max_query(queries, _TIE_BREAKER)
