"""The words of a title or a text that say where a job is, and so do not make it another job."""

from functools import cache, lru_cache

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.countries import areas, country_name
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.titles.words import ASIDES, FILLERS, Words, parts_of, words_of

COMPASS = frozenset({"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "midwest"})
BEARINGS = (
    COMPASS
    | {f"{word}ern" for word in COMPASS}
    | {"central", "coast", "atlantic", "pacific", "mountain", "est", "cst", "mst", "pst", "cet"}
)
_NO_TRADE = FILLERS | ASIDES | BEARINGS
_ENDINGS = COMPASS | {"coast", "remote", "onsite", "based"}
_LONGEST_NAME = 3  # words
# Lesser places have names such as Mobile, Enterprise and Java. This is the weight of an American city of 300,000.
_WELL_KNOWN = 3_000_000
_OTHER_MEANINGS = frozenset({"cad", "ger"})  # Chad in Turkish, and a language as often as a country
_NICKNAMES = {"US": "usa", "GB": "uk", "AE": "uae", "New York City": "nyc", "San Francisco": "sf bay area"}


def title_key(title: str, own_places: frozenset[str]) -> str:
    """The same for two spellings of one title, in any territory. Any word of level, speciality or term changes it."""
    telling = [words for words, unplaced in _placeless_parts(title) if not own_places.issuperset(unplaced)]
    return " ".join(sorted(set().union(*telling or parts_of(title)) - FILLERS))


@lru_cache(maxsize=4096)
def place_words(location: str | None, places: tuple[Place, ...]) -> frozenset[str]:
    """The words for a posting's own places, however small."""
    names = [name for place in places for name in (place.city, place.region, place.country) if name]
    names += [_NICKNAMES.get(name, "") for name in names]
    names += [_names_of(place.country) for place in places if place.country]
    return frozenset(words_of(" ".join([location or "", *names])))


@lru_cache(maxsize=2**14)
def _placeless_parts(title: str) -> tuple[tuple[Words, Words], ...]:
    return tuple(map(_placeless, parts_of(title)))


@lru_cache(maxsize=2**14)
def _placeless(part: Words) -> tuple[Words, Words]:
    """Without the place that it ends in, and then its words up to the last that may name a trade.

    A place at the start stays, since "US Tax Manager" and "UK Tax Manager" are two trades.
    """
    words = part[1:] if part[0] == "remote" and "sensing" not in part else part
    while words and (size := _place_at_end(words) or words[-1] in _ENDINGS):
        words = words[:-size]
    rest = words
    while rest and (size := _place_at_end(rest) or rest[-1] in _NO_TRADE):
        rest = rest[:-size]
    return words, tuple(word for word in rest if word not in _NO_TRADE)


def _place_at_end(words: Words) -> int:
    """How many of the last words name a well-known place."""
    return next((size for size in range(min(len(words), _LONGEST_NAME), 0, -1) if _is_place(words[-size:])), 0)


@lru_cache(maxsize=2**14)
def _is_place(words: Words) -> bool:
    key = fold(" ".join(words))
    return key not in _OTHER_MEANINGS and any(each.weight >= _WELL_KNOWN for each in gazetteer.by_name(key))


@cache
def _names_of(country: str) -> str:
    """Its name, and those of the areas that it lies in."""
    return " ".join([country_name(country), *(name for name, members in areas().items() if country in members)])
