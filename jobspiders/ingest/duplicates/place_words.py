"""Finds the words in a title or description that only say where a job is, so that comparisons can ignore them."""

from functools import cache, lru_cache
from itertools import chain

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.countries import areas, country_name
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.states import state_code
from jobspiders.parsing.titles.canonical import ASIDES, FILLERS, parts_of, words_of
from jobspiders.parsing.titles.words import Words, spelled_out
from jobspiders.rules.identity import normalise
from jobspiders.store.duplicates import Candidate

COMPASS = frozenset({"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "midwest"})
REGION_WORDS = (
    COMPASS
    | {f"{word}ern" for word in COMPASS}
    | {"uki", "nordics", "benelux", "mena", "noram", "nearshore", "offshore", "international"}
    | {"central", "coast", "atlantic", "pacific", "mountain", "est", "cst", "mst", "pst", "cet"}
)
_ADVERTISING = frozenset({"available", "needed", "wanted", "urgently", "opening", "openings", "vacancy"})
_SAME_WORK = {"developer": "engineer", "programmer": "engineer", "engineers": "engineer", "developers": "engineer"}
_CODED = ("US", "CA", "AU")  # where titles name a state by its code
_NON_OCCUPATION_WORDS = FILLERS | ASIDES | REGION_WORDS
_ENDINGS = COMPASS | {"coast", "remote", "onsite", "based"}
_MAX_PLACE_WORDS = 3  # words
# Smaller places have names such as Mobile, Enterprise and Java. This is the weight of an American city of 300,000.
_MIN_PLACE_WEIGHT = 3_000_000
_OTHER_MEANINGS = frozenset({"cad", "ger"})  # Chad in Turkish, and a language as often as a country
_NICKNAMES = {"US": "usa", "GB": "uk", "AE": "uae", "New York City": "nyc", "San Francisco": "sf bay area"}


def title_key(title: str, own_places: frozenset[str]) -> str:
    """Return a key that is equal for titles which differ only in spelling or place.

    Any word for a level, speciality or term changes the key.
    """
    significant = [words for words, unplaced in _placeless_parts(title) if not own_places.issuperset(unplaced)]
    return " ".join(sorted({*chain.from_iterable(map(_one_spelling, set().union(*significant or parts_of(title))))}))


def place_keys(posting: Candidate) -> set[str]:
    """Return a key for each of a posting's places, which is the same however a site words the place."""
    places = (
        f"{place.country}/{place.city or place.region or ''}" if place.country else normalise(place.text)
        for place in posting.facts.places
    )
    return set(filter(None, (*places, normalise(posting.location or ""))))


@lru_cache(maxsize=4096)
def place_words(location: str | None, places: tuple[Place, ...]) -> frozenset[str]:
    """Return the words that name a posting's own places, however small they are."""
    names = [name for place in places for name in (place.city, place.region, place.country) if name]
    names += [_NICKNAMES.get(name, "") for name in names]
    names += [state_code(place.country, place.region).partition("-")[2] for place in places if place.country in _CODED]
    names += [_names_of(place.country) for place in places if place.country]
    return frozenset(words_of(" ".join([location or "", *names])))


@lru_cache(maxsize=2**14)
def _one_spelling(word: str) -> Words:
    """Return the words that stand for a title's word in its key: none for a filler, and several for an abbreviation."""
    words = (each for each in spelled_out(word).split() if each not in FILLERS and each not in _ADVERTISING)
    return tuple(_SAME_WORK.get(each, each) for each in words)


@lru_cache(maxsize=2**14)
def _placeless_parts(title: str) -> tuple[tuple[Words, Words], ...]:
    return tuple(map(_placeless, parts_of(title)))


@lru_cache(maxsize=2**14)
def _placeless(part: Words) -> tuple[Words, Words]:
    """Return a title part without its trailing place, and the words of it that may name an occupation.

    A place at the start stays, since "US Tax Manager" and "UK Tax Manager" are different jobs.
    """
    words = part[1:] if part[0] == "remote" and "sensing" not in part else part
    while words and (size := _place_at_end(words) or words[-1] in _ENDINGS):
        words = words[:-size]
    rest = words
    while rest and (size := _place_at_end(rest) or rest[-1] in _NON_OCCUPATION_WORDS):
        rest = rest[:-size]
    return words, tuple(word for word in rest if word not in _NON_OCCUPATION_WORDS)


def _place_at_end(words: Words) -> int:
    """Return how many of the last words name a well-known place."""
    return next((size for size in range(min(len(words), _MAX_PLACE_WORDS), 0, -1) if _is_place(words[-size:])), 0)


@lru_cache(maxsize=2**14)
def _is_place(words: Words) -> bool:
    key = fold(" ".join(words))
    return key not in _OTHER_MEANINGS and any(each.weight >= _MIN_PLACE_WEIGHT for each in gazetteer.by_name(key))


@cache
def _names_of(country: str) -> str:
    """Return the country's name and the names of the areas that it lies in."""
    return " ".join([country_name(country), *(name for name, members in areas().items() if country in members)])
