"""Parses a query into words to find, words to exclude and filters, and describes how it was interpreted."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from jobspiders.items import Pay
from jobspiders.parsing.pay.money import format_pay
from jobspiders.parsing.text import strip_control_chars
from jobspiders.parsing.titles import words as title_words
from jobspiders.search import words as vocabulary
from jobspiders.search.filters import NOT_REMOTE, REMOTE, Area, Filters, find_area
from jobspiders.search.phrases import GAP, currency_for, take_filters, well_known_place
from jobspiders.search.query import Query
from jobspiders.search.words import Words

_QUOTED = re.compile(r'["“”„«»]([^"“”„«»]*)(?:["“”„«»]|$)')
_PLACEHOLDER = "\ufffc"  # stands for a quotation while the filters are read
_STOP_WORD_LIST = """
    a an and any are as at find for from i i'm im in is job jobs looking me near of on opening openings please
    position positions role roles show some that the to vacancies vacancy want with work
"""
_STOP_WORDS = frozenset(_STOP_WORD_LIST.split())
_NEGATIONS = ("NOT", "not", "without", "excluding", "except")


@dataclass(frozen=True)
class Term:
    """One or more words that must appear together. With an `area`, a posting in that place matches too."""

    text: str
    words: Words
    quoted: bool = False
    unfinished: bool = False
    area: Area | None = None

    def __str__(self) -> str:
        return f"“{self.text}”" if self.quoted else f"in {self.area.name}" if self.area else self.text


Choice = list[Term]  # any one of them
Alternative = list[Choice]  # all of them


@dataclass
class ParsedQuery:
    """The terms and filters of a query."""

    alternatives: list[Alternative] = field(default_factory=list)  # any one of them
    excluded_terms: list[Term] = field(default_factory=list)
    filters: Filters = field(default_factory=Filters)
    unknown_place: str | None = None  # sought as words in the location
    unsearchable: bool = False  # there was text, but nothing in it can be sought

    def phrases(self) -> list[str]:
        """Return short phrases that tell the user how the query was interpreted."""
        filters = self.filters
        alternatives = (
            " ".join(_shown(choice, alone=len(alternative) == 1) for choice in alternative)
            for alternative in self.alternatives
        )
        phrases = (
            " or ".join(alternatives),
            *(f"without {term.text}" for term in self.excluded_terms),
            filters.workplace,
            filters.areas and "in " + " or ".join(area.name for area in filters.areas),
            self.unknown_place and f"in “{self.unknown_place}”",
            *(f"not in {area.name}" for area in filters.avoided),
            filters.company and f"at {filters.company}",
            filters.pay and f"paying {format_pay(filters.pay).replace('from', 'at least')}",
            filters.days and ("in the last 24 hours" if filters.days == 1 else f"in the last {filters.days} days"),
            filters.seniority and f"{filters.seniority} level",
            filters.skill and f"with {filters.skill}",
            filters.source and f"from {filters.source}",
        )
        return [phrase for phrase in phrases if isinstance(phrase, str) and phrase]


def read(query: Query) -> ParsedQuery:
    """Parse the query's text, and add the filters from its other fields."""
    text = re.sub(rf"[\s{_PLACEHOLDER}]+", " ", unicodedata.normalize("NFKC", strip_control_chars(query.text)))
    quotations = [quotation[1].strip() for quotation in _QUOTED.finditer(text)]
    rest, filters = take_filters(_QUOTED.sub(f"{_PLACEHOLDER} ", re.sub(r'(?<=\w)(?=["“„«]\w)', " ", text)))
    parsed = ParsedQuery(filters=filters)
    terms = _terms(re.findall("[^ ]+", rest), quotations, parsed)
    if terms and (last := terms[-1]) and not last.quoted and not last.area and text.endswith(last.text):
        terms[-1] = replace(last, unfinished=len(last.words) == 1)
    parsed.alternatives = _alternatives(terms)
    _add_stated_filters(parsed, query)
    parsed.unsearchable = bool(query.text.strip()) and not vocabulary.split(text)
    return parsed


def _terms(pieces: list[str], quotations: list[str], parsed: ParsedQuery) -> list[Term | None]:
    """Return the terms to find, with None for each "or". Negated terms are added to `parsed`."""
    terms: list[Term | None] = []
    has_other_words = parsed.filters != Filters() or any(piece.lower() not in _STOP_WORDS for piece in pieces)
    while pieces:
        if pieces[0].lower() in ("or", "|") and len(pieces) + len(terms) > 1:
            terms.append(None)
            del pieces[0]
            continue
        negated = pieces[0].startswith("-") or (pieces[0] in _NEGATIONS and len(pieces) > 1 and bool(pieces.pop(0)))
        term = _pop_term(pieces, quotations)
        if term.words and negated:
            parsed.excluded_terms.append(term)
        elif term.words and (term.quoted or not has_other_words or term.text.lower() not in _STOP_WORDS):
            terms.append(term)
    return terms


def _pop_term(pieces: list[str], quotations: list[str]) -> Term:
    if _PLACEHOLDER in pieces[0]:
        del pieces[0]
        text = quotations.pop(0)
        return Term(text, vocabulary.split(text), quoted=True)
    plain = [
        pieces[0].lstrip("-"),
        *takewhile(lambda piece: piece != GAP.strip(" ") and piece != _PLACEHOLDER, pieces[1:5]),
    ]
    area, size = well_known_place(plain) or (None, 1)
    if not area:
        # "machine learning" is one term, so that it also finds "ML".
        sizes = (size for size in (3, 2) if size <= len(plain))
        size = next((size for size in sizes if title_words.synonyms(tuple(map(str.lower, plain[:size])))), 1)
    del pieces[:size]
    text = " ".join(plain[:size]).strip(",;!?()")
    return Term(text, vocabulary.split(re.sub("['’]s$", "", text)), area=area)


def _alternatives(terms: list[Term | None]) -> list[Alternative]:
    """Split the terms at each "or".

    An "or" joins its two neighbours, unless each side has several words: "data engineer or data scientist".
    """
    sides = [[term for term in side if term] for is_term, side in groupby(terms, key=bool) if is_term]
    if all(sum(len(term.words) for term in side) > 1 for side in sides):
        return [[[term] for term in side] for side in sides]
    alternative = [[term] for term in sides[0]]
    for first, *others in sides[1:]:
        alternative[-1].append(first)
        alternative += [[term] for term in others]
    return [alternative]


def _add_stated_filters(parsed: ParsedQuery, query: Query) -> None:
    filters = parsed.filters
    if place := strip_control_chars(query.place or "").strip():
        area = find_area(place)
        filters.areas, parsed.unknown_place = ((area,), None) if area else ((), place)
    if query.remote is not None:
        filters.workplace = REMOTE if query.remote else NOT_REMOTE
    filters.days = query.days or filters.days
    for name in ("seniority", "company", "skill", "source"):
        setattr(filters, name, strip_control_chars(getattr(query, name) or "").strip() or getattr(filters, name))
    if query.min_pay:
        filters.pay = Pay(query.min_pay, None, None, "year")
    if filters.pay and not filters.pay.currency:
        named = [
            term.area for alternative in parsed.alternatives for choice in alternative for term in choice if term.area
        ]
        filters.pay = replace(filters.pay, currency=(query.currency or currency_for([*filters.areas, *named])).upper())


def _shown(choice: Choice, *, alone: bool) -> str:
    text = " or ".join(map(str, choice))
    return text if alone or len(choice) == 1 else f"({text})"
