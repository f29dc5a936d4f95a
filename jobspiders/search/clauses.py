"""The parts from which a Tantivy query is built. They are objects, so user text is never parsed as Tantivy syntax."""

import math
from collections.abc import Iterable, Sequence

from tantivy import Occur, Query, Searcher

from jobspiders.parsing.titles import words as title_words
from jobspiders.search.documents import PRIVATE, SCHEMA
from jobspiders.search.words import Words, split

# The weight of a word in each field. Only in titles and descriptions do length and repetition count as well.
_WEIGHTS = {"title": 1.0, "company": 0.8, "place": 0.5, "topics": 0.3, "text": 0.15}
_BM25_FIELDS = ("title", "text")
ALL_FIELDS = tuple(_WEIGHTS)
_TIE_BREAKER = 0.2  # the share that a word gets from the fields other than its best
_RELATED_WORD_WEIGHT = 0.75
_MAX_COMPLETIONS = 12
_MIN_COMPLETION_RATIO = 20  # how many times commoner a longer word must be, for a word to count as its start
_MAX_TAGS_APART = 16  # more than these are quicker as one set


class Clauses:
    """Makes the queries for tags and words. With `public`, it never refers to the private fields."""

    def __init__(self, searcher: Searcher, *, public: bool) -> None:
        self._searcher = searcher
        self._prefixes = ("",) if public else ("", PRIVATE)

    def tagged(self, *tags: str) -> Query:
        """Return the query for the postings that have any of these tags. It adds nothing to their score."""
        queries = []
        for field in (prefix + "tags" for prefix in self._prefixes):
            held = [tag for tag in tags if self._searcher.doc_freq(field, tag)]
            if len(held) > _MAX_TAGS_APART:
                queries.append(Query.term_set_query(SCHEMA, field, held))
            else:
                queries += [Query.term_query(SCHEMA, field, tag, "basic") for tag in held]
        return unscored(any_of(queries))

    def starting_with(self, field: str, start: str, limit: int | None = None) -> dict[str, int]:
        """Return the words or tags of a field that start like this, each with its number of postings."""
        found = (
            self._searcher.terms_with_prefix(prefix + field, start, limit=limit) for prefix in self._prefixes[::-1]
        )
        return {term: count for terms in found for term, count in terms}

    def count(self, field: str, term: str) -> int:
        return sum(self._searcher.doc_freq(prefix + field, term) for prefix in self._prefixes)

    def exactly(self, text: str, fields: Iterable[str] = ALL_FIELDS) -> Query:
        """Return the query for these words, in this order."""
        return best_of(self._phrases(split(text), fields))

    def words(self, text: str, fields: Sequence[str] = ALL_FIELDS, *, unfinished: bool = False) -> Query:
        """Return the query for all of these words, in any order. With `unfinished`, the last may be a word's start."""
        return all_of(self.each_word(text, fields, unfinished=unfinished))

    def each_word(self, text: str, fields: Sequence[str], *, unfinished: bool = False) -> list[Query]:
        pieces, queries = list(filter(None, map(split, text.replace("'s ", " ").removesuffix("'s").split()))), []
        while pieces:
            # "machine learning" is one term, so that it also finds "ML".
            size = next((size for size in (3, 2) if title_words.synonyms(sum(pieces[:size], ()))), 1)
            term, pieces = sum(pieces[:size], ()), pieces[size:]
            queries.append(self._term(term, fields, unfinished=unfinished and not pieces and len(term) == 1))
        return queries

    def completions(self, start: str, field: str = "title") -> list[str]:
        """Return longer words that start with `start`, the commonest first, unless it is a word itself like "java"."""
        whole = sum(self.count(name, start) for name in ("title", "company", "topics"))
        whole += self.count("text", start) if len(start) > 3 else 0
        found = self.starting_with(field, start, _MAX_COMPLETIONS)
        return sorted((word for word in found if found[word] > whole * _MIN_COMPLETION_RATIO), key=lambda w: -found[w])

    def _term(self, words: Words, fields: Sequence[str], *, unfinished: bool) -> Query:
        """Return the query for a word or phrase, with its inflections, synonyms and completions."""
        *start, last = words
        options = self._phrases(words, fields)
        for form in title_words.inflections(last):
            options += self._phrases((*start, form), ["title"] if start else fields)
        for synonym in title_words.synonyms(words):
            options += self._phrases(synonym, {"title", "topics"}.intersection(fields), len(words) / len(synonym))
        for other in title_words.relatives(last):
            options += self._phrases((*start, other), ["title"], _RELATED_WORD_WEIGHT)
        for field in {"title", "company", "topics"}.intersection(fields) if unfinished else ():
            for other in self.completions(last, field):
                options += self._phrases((other,), [field], _RELATED_WORD_WEIGHT)
        return best_of(options)

    def _phrases(self, words: Words, names: Iterable[str], factor: float = 1) -> list[Query]:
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
                queries.append(scored(query, weight))
        return queries

    def _idf(self, count: int) -> float:
        return math.log(1 + (max(self._searcher.num_docs - count, 0) + 0.5) / (count + 0.5))


def all_of(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.boolean_query([(Occur.Must, query) for query in queries])


def any_of(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.boolean_query([(Occur.Should, query) for query in queries])


def best_of(queries: Sequence[Query]) -> Query:
    return queries[0] if len(queries) == 1 else Query.disjunction_max_query(queries, _TIE_BREAKER)


def without(query: Query, *excluded: Query) -> Query:
    return Query.boolean_query([(Occur.Must, query), *((Occur.MustNot, each) for each in excluded)])


def preferring(query: Query, *preferred: Query) -> Query:
    """Return a query with the same hits, of which those that also match the others rank higher."""
    return Query.boolean_query([(Occur.Must, query), *((Occur.Should, each) for each in preferred)])


def scored(query: Query, score: float) -> Query:
    return Query.const_score_query(query, score)


def unscored(query: Query) -> Query:
    return scored(query, 0)
