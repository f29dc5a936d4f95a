"""Read which states a job is open in or closed to, and in which towns its title and text put it."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.clauses import MAX_TITLE_LENGTH, NEGATION
from jobspiders.parsing.places.coordinates import with_coordinates
from jobspiders.parsing.places.mentions import find_mentions
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.qualifiers import EXCEPTION, without_hours
from jobspiders.parsing.places.resolve import MAX_ENTRY_LENGTH, resolve_entry
from jobspiders.parsing.places.scope import Statement
from jobspiders.parsing.places.scope_effects import Effect
from jobspiders.parsing.places.states import states_of
from jobspiders.patterns import lazy_compile

_MAX_TEXT_PLACES = 60
_TITLE_PART_END = lazy_compile(r"[|–—:()\[\]]| - |- | -| in | at ")
_NAME_END = lazy_compile(r"[,/]| [A-Z]{2}$")
_ENDS_IN_STATE = lazy_compile(r"[a-z], (?!IT|HR|PR|QA|AI|ML|RN|MD|PA|PT|OR)[A-Z]{2}$")
_LIST_WORDS = lazy_compile(
    r"\b(?:the|of|and|or|in|for|from|one|any|these|following|states?|provinces?|only|US|USA|U\.S|residents)\b|[\W_]+"
)
_EXCEPT = lazy_compile(r"\b(?:except|excluding|other than)\b")
# A distance reaches over state lines, and a rule for "clinical roles" may not be this job's.
_NOT_A_LIMIT = lazy_compile(r"\b(?:miles|commut\w+|(?<!remote )(?<!our )(?<!all )(?:roles|positions))\b", re.I)
# Towns whose names, in a title, are ordinary words.
_TITLE_WORDS = lazy_compile(
    r"enterprise|mobile|university|commerce|summit|industry|reading|mission|union|alliance|opportunity|spring|mentor"
)
# Alone, these are as likely to be countries or cities.
_AMBIGUOUS = ("CA", "DE", "IN", "NL", "LA", "NY", "Georgia", "New York", "Washington")
_ONLY = lazy_compile(r"\(([^()]+) only\)", re.I)


class Residence(NamedTuple):
    """What a posting says about places below the level of countries. States are codes such as "US-TX"."""

    text_places: tuple[Place, ...]
    required_states: tuple[str, ...]
    excluded_states: tuple[str, ...]
    evidence: str  # for the states


def read_residence(location: str, title: str, statements: Iterable[Statement]) -> Residence:
    """Return the places and states that the statements of a description name, with those of the label and title."""
    parts = _TITLE_PART_END.split(title[:MAX_TITLE_LENGTH])[1:]
    places = [place for part in parts for place in _places_in_title_part(part.strip())]
    label = f"{location[:MAX_ENTRY_LENGTH]}; {title[:MAX_TITLE_LENGTH]}"
    required = {state: only[0] for only in _ONLY.finditer(label) for state in _states_in(only[1])}
    excluded = {state: part.strip() for part in label.split(";") for state in _excepted(part)}
    for statement in statements:
        is_certain = not _NOT_A_LIMIT.search(statement.evidence)
        states = dict.fromkeys(_states_in(statement.names) if is_certain else (), statement.evidence)
        if statement.effect is Effect.EXCLUDES:
            excluded |= states
            continue
        if statement.effect is Effect.REQUIRES:
            required |= states
        # "We cannot hire anywhere except Texas" excludes the others.
        if is_certain and (exception := _EXCEPT.search(statement.evidence)) and not NEGATION.search(statement.evidence):
            excluded |= dict.fromkeys(_excepted(statement.evidence[exception.start() :]), statement.evidence)
        places += _places_in(statement.names)
    if ";" in location and all(quote in label for quote in required.values()):
        required = {}  # the limit is that of one entry, and the others may reach further
    in_doubt = required.keys() & excluded.keys()
    return Residence(
        tuple(dict.fromkeys(places))[:_MAX_TEXT_PLACES],
        tuple(sorted(required)),
        tuple(sorted(excluded.keys() - in_doubt)),
        "; ".join(dict.fromkeys([*required.values(), *excluded.values()])),
    )


@lru_cache(maxsize=4096)
def _places_in(names: str) -> tuple[Place, ...]:
    found = (each.place for each in resolve_entry(without_hours(names[:MAX_ENTRY_LENGTH]))) if names else ()
    return tuple(with_coordinates(place) for place in found if place.country and (place.city or place.region))


@lru_cache(maxsize=8192)
def _places_in_title_part(part: str) -> tuple[Place, ...]:
    """Return the place in the end of "Nurse - Plano, TX". A part with any other word, as "Mobile Apps", names none."""
    name = fold(_NAME_END.split(part)[0])
    # Most parts are no place, and the names in other scripts are slow to load.
    is_town = name.isascii() and (gazetteer.by_name(name) or _ENDS_IN_STATE.search(part))
    if not is_town or len(name) < 3 or _TITLE_WORDS.fullmatch(fold(part)):  # "MD" is a doctor
        return ()
    is_whole = _ENDS_IN_STATE.search(part) or all(mention.candidates for mention in find_mentions(part))
    return _places_in(part) if is_whole else ()


@lru_cache(maxsize=8192)
def _excepted(words: str) -> tuple[str, ...]:
    """Return the states in "anywhere in the US except Colorado and New York"."""
    lists = (
        re.split(r"[.;] | (?:at|due|because|as|where|are|is|with)\b", each["names"])[0]
        for each in EXCEPTION.finditer(words)
    )
    return tuple(state for names in lists for state in _states_in(names))


@lru_cache(maxsize=4096)
def _states_in(names: str) -> tuple[str, ...]:
    """Return the states in a list of states, or none if it holds anything else, such as a city."""
    if not names:
        return ()
    pattern, codes = _state_names()
    found = pattern.findall(names)
    is_ambiguous = len(found) == 1 and (found[0] in _AMBIGUOUS or codes[found[0]] == "US-DC")
    if not found or _LIST_WORDS.sub("", pattern.sub("", names)) or (is_ambiguous and "state" not in names.lower()):
        return ()
    states = {codes[name] for name in found}
    return () if len(states) == 1 < len(found) else tuple(states)  # "New York, NY" is a city


@cache
def _state_names() -> tuple[re.Pattern[str], dict[str, str]]:
    states = states_of("CA") | states_of("US")
    codes = states | {code[3:]: code for code in states.values()} | {"Québec": "CA-QC"}
    codes |= dict.fromkeys(("D.C", "Washington DC", "Washington, DC", "Washington D.C", "Washington, D.C"), "US-DC")
    codes |= {f"{name} State": codes[name] for name in ("New York", "Washington")}
    return lazy_compile(rf"\b(?:{'|'.join(map(re.escape, sorted(codes, key=len, reverse=True)))})\b"), codes
