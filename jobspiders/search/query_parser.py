"""Reads a query as words to find, words to avoid and filters, and says how it was read."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from jobspiders.items import Pay
from jobspiders.parsing.pay.money import format_pay
from jobspiders.parsing.text import storable
from jobspiders.parsing.titles import words as title_words
from jobspiders.search import words as vocabulary
from jobspiders.search.filters import NOT_REMOTE, REMOTE, Area, Filters, find_area
from jobspiders.search.phrases import GAP, currency_for, take_filters, well_known_place
from jobspiders.search.query import Query
from jobspiders.search.words import Words

_QUOTED = re.compile(r'["“”„«»]([^"“”„«»]*)(?:["“”„«»]|$)')
_HELD = "\ufffc"  # stands for a quotation while the filters are read
_FILLER_WORDS = """
    a an and any are as at find for from i i'm im in is job jobs looking me near of on opening openings please
    position positions role roles show some that the to vacancies vacancy want with work
"""
_FILLER = frozenset(_FILLER_WORDS.split())
_NEGATIONS = ("NOT", "not", "without", "excluding", "except")


@dataclass(frozen=True)
class Term:
    """Words that must stand together. With an `area`, a posting in that place matches too."""

    text: str
    words: Words
    quoted: bool = False
    unfinished: bool = False
    area: Area | None = None

    def __str__(self) -> str:
        return f"“{self.text}”" if self.quoted else f"in {self.area.name}" if self.area else self.text


Choice = list[Term]  # any one of them
Wish = list[Choice]  # all of them


@dataclass
class Reading:
    wishes: list[Wish] = field(default_factory=list)  # any one of them
    unwanted: list[Term] = field(default_factory=list)
    filters: Filters = field(default_factory=Filters)
    unknown_place: str | None = None  # sought as words in the location
    unsearchable: bool = False  # there was text, but nothing in it can be sought

    def phrases(self) -> list[str]:
        filters = self.filters
        wishes = (" ".join(_shown(choice, alone=len(wish) == 1) for choice in wish) for wish in self.wishes)
        phrases = (
            " or ".join(wishes),
            *(f"without {term.text}" for term in self.unwanted),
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


def read(query: Query) -> Reading:
    text = re.sub(rf"[\s{_HELD}]+", " ", unicodedata.normalize("NFKC", storable(query.text)))
    quotations = [quotation[1].strip() for quotation in _QUOTED.finditer(text)]
    rest, filters = take_filters(_QUOTED.sub(f"{_HELD} ", re.sub(r'(?<=\w)(?=["“„«]\w)', " ", text)))
    reading = Reading(filters=filters)
    terms = _terms(re.findall("[^ ]+", rest), quotations, reading)
    if terms and (last := terms[-1]) and not last.quoted and not last.area and text.endswith(last.text):
        terms[-1] = replace(last, unfinished=len(last.words) == 1)
    reading.wishes = _wishes(terms)
    _add_stated_filters(reading, query)
    reading.unsearchable = bool(query.text.strip()) and not vocabulary.split(text)
    return reading


def _terms(pieces: list[str], quotations: list[str], reading: Reading) -> list[Term | None]:
    """The wanted terms, with None for each "or". The unwanted go to `reading`."""
    terms: list[Term | None] = []
    has_substance = reading.filters != Filters() or any(piece.lower() not in _FILLER for piece in pieces)
    while pieces:
        if pieces[0].lower() in ("or", "|") and len(pieces) + len(terms) > 1:
            terms.append(None)
            del pieces[0]
            continue
        negated = pieces[0].startswith("-") or (pieces[0] in _NEGATIONS and len(pieces) > 1 and bool(pieces.pop(0)))
        term = _pop_term(pieces, quotations)
        if term.words and negated:
            reading.unwanted.append(term)
        elif term.words and (term.quoted or not has_substance or term.text.lower() not in _FILLER):
            terms.append(term)
    return terms


def _pop_term(pieces: list[str], quotations: list[str]) -> Term:
    if _HELD in pieces[0]:
        del pieces[0]
        text = quotations.pop(0)
        return Term(text, vocabulary.split(text), quoted=True)
    plain = [pieces[0].lstrip("-"), *takewhile(lambda piece: piece != GAP.strip(" ") and piece != _HELD, pieces[1:5])]
    area, size = well_known_place(plain) or (None, 1)
    if not area:
        # "machine learning" is one term, so that it also finds "ML".
        sizes = (size for size in (3, 2) if size <= len(plain))
        size = next((size for size in sizes if title_words.synonyms(tuple(map(str.lower, plain[:size])))), 1)
    del pieces[:size]
    text = " ".join(plain[:size]).strip(",;!?()")
    return Term(text, vocabulary.split(re.sub("['’]s$", "", text)), area=area)


def _wishes(terms: list[Term | None]) -> list[Wish]:
    """ "Or" joins its two neighbours, unless each side has several words: "data engineer or data scientist"."""
    sides = [[term for term in side if term] for is_term, side in groupby(terms, key=bool) if is_term]
    if all(sum(len(term.words) for term in side) > 1 for side in sides):
        return [[[term] for term in side] for side in sides]
    wish = [[term] for term in sides[0]]
    for first, *others in sides[1:]:
        wish[-1].append(first)
        wish += [[term] for term in others]
    return [wish]


def _add_stated_filters(reading: Reading, query: Query) -> None:
    filters = reading.filters
    if place := storable(query.place or "").strip():
        area = find_area(place)
        filters.areas, reading.unknown_place = ((area,), None) if area else ((), place)
    if query.remote is not None:
        filters.workplace = REMOTE if query.remote else NOT_REMOTE
    filters.days = query.days or filters.days
    for name in ("seniority", "company", "skill", "source"):
        setattr(filters, name, storable(getattr(query, name) or "").strip() or getattr(filters, name))
    if query.min_pay:
        filters.pay = Pay(query.min_pay, None, None, "year")
    if filters.pay and not filters.pay.currency:
        named = [term.area for wish in reading.wishes for choice in wish for term in choice if term.area]
        filters.pay = replace(filters.pay, currency=(query.currency or currency_for([*filters.areas, *named])).upper())


def _shown(choice: Choice, *, alone: bool) -> str:
    text = " or ".join(map(str, choice))
    return text if alone or len(choice) == 1 else f"({text})"
