"""Read the places near which a user wants to work, and how far they would travel."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, NamedTuple

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.coordinates import KM_PER_MILE, distance_km, town_of, towns_named
from jobspiders.parsing.places.countries import countries_in, country_name
from jobspiders.parsing.places.gazetteer import Candidate, Point
from jobspiders.parsing.places.mentions import find_mentions
from jobspiders.parsing.places.metros import METRO_RADIUS_KM, means_area, named_metro
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.resolve import resolve_entry
from jobspiders.parsing.places.states import is_whole_state, state_code, state_label
from jobspiders.patterns import lazy_compile

MAX_NAME_LENGTH = 120
MAX_RADIUS_KM = 5000
_LARGE = 3_000_000  # the weight of a city or country that a state of its name is mistaken for
_COUNTRIES_WITH_MILES = ("US", "GB")
# A small town that is named without its country is looked for here, because all the world's are slow to load.
_USUAL_COUNTRIES = ("US", "GB", "CA", "DE", "AU", "FR", "ES", "NL", "AT", "CH", "IE")
_RADIUS = lazy_compile(
    r"(\d+(?:[.,]\d{1,2})?)[ -]?(?:(mi|miles?|meilen|millas)|(kms?|kilom[eèó]t(?:er|re|ro)[sn]?))?\.?"
)
_SAYS_STATE = lazy_compile(r"^state of | state$")
_POSTCODE = lazy_compile(r"\b\d{4,5}(?:-\d{4})?\b")


class Radius(NamedTuple):
    """A distance, in the unit that the user thinks in. `str` gives it as a profile writes it."""

    amount: float
    unit: Literal["mi", "km"]

    @property
    def km(self) -> float:
        return self.amount * (KM_PER_MILE if self.unit == "mi" else 1)

    def __str__(self) -> str:
        return f"{self.amount:g}{self.unit}"

    def in_words(self, km: float | None = None) -> str:
        """Return this distance, or another in the same unit, as in "12 miles"."""
        amount = self.amount if km is None else round(km / (KM_PER_MILE if self.unit == "mi" else 1))
        return f"{amount:,g} {'km' if self.unit == 'km' else 'mile' if amount == 1 else 'miles'}"


class Near(NamedTuple):
    """A city, metropolitan area or state. `find_near` reads its `name` as the same place again."""

    name: str  # such as "Dallas, TX"
    kind: Literal["city", "metro", "state"]
    country: str
    state: str  # such as "US-TX", or "" if it is not known
    point: Point  # of a state, its largest city
    extent_km: float = 0  # how far a metropolitan area reaches from its centre

    @property
    def default_radius(self) -> Radius:
        """A commute, in the unit of the place's country."""
        return Radius(35, "mi") if self.country in _COUNTRIES_WITH_MILES else Radius(50, "km")

    @property
    def list_entry(self) -> str:
        """The name for a profile's list, where a bare "England" would be read as the end of the address before it."""
        return (
            f"{self.name}, {country_name(self.country)}" if (self.kind, self.country) == ("state", "GB") else self.name
        )

    def radius(self, typed: str) -> Radius:
        """Return the radius that a profile gives for this place, or else the default."""
        return parse_radius(typed, self.country) or self.default_radius


def parse_radius(text: str, country: str = "US") -> Radius | None:
    """Read "50mi", "30 km" or "25 miles", or return None. A bare number is in the unit that `country` uses."""
    match = _RADIUS.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if not match:
        return None
    in_miles = match[2] or (not match[3] and country in _COUNTRIES_WITH_MILES)
    radius = Radius(float(match[1].replace(",", ".")), "mi" if in_miles else "km")
    return radius if 0 < radius.km <= MAX_RADIUS_KM else None


def find_near(text: str, countries: Iterable[str] = ()) -> Near | None:
    """Return the city, metropolitan area or state that the whole of `text` names, or None.

    Of several places with one name, the largest in `countries` is taken, or else the largest of all.
    """
    text = " ".join(_POSTCODE.sub("", unicodedata.normalize("NFKC", text)).split()).strip(" ,")
    return _find(text, frozenset(countries)) if 0 < len(text) <= MAX_NAME_LENGTH else None


def join_addresses(names: Iterable[str]) -> list[str]:
    """Join the names that YAML split at a comma: `[Dallas, TX, Austin]` is "Dallas, TX" and "Austin"."""
    joined: list[str] = []
    for name in names:
        if joined and _completes(joined[-1], name):
            joined[-1] += f", {name}"
        else:
            joined.append(name)
    return joined


def similar_name(text: str) -> str | None:
    """Return the city or state that a misspelt name probably means."""
    name, comma, rest = text[:MAX_NAME_LENGTH].partition(",")
    close = get_close_matches(fold(name), gazetteer.well_known_names(), n=3, cutoff=0.8)
    return next((near.name for each in close if (near := find_near(each + comma + rest))), None)


def _completes(address: str, name: str) -> bool:
    """Return whether `name` is the state or country of `address`."""
    whole, first = find_near(f"{address}, {name}"), find_near(address)
    is_country = bool(whole and whole.country in countries_in(name))
    if "," in address and not is_country:  # it already has its state
        return False
    if not whole or "," in name or (first and first.kind == "state" and not is_country and len(name) > 2):
        return False
    last = find_near(name, [whole.country])
    is_same_place = bool(first and first.point == whole.point)
    return is_country or not last or last.kind == "state" or is_same_place


@lru_cache(maxsize=256)
def _find(text: str, countries: frozenset[str]) -> Near | None:
    key = fold(text).removeprefix("the ")
    if metro := named_metro(text, is_whole_text=True):
        return Near(metro.name, "metro", metro.state[:2], metro.state, metro.centre, metro.radius_km)
    if _SAYS_STATE.search(key) or key in ("georgia", "quebec") or (len(key) == 2 and key not in ("la", "sf", "dc")):
        return _state(_SAYS_STATE.sub("", key), countries)
    if not (place := _one_place(text, countries)):
        return None
    if place.country and not place.city and not town_of(place) and not _town_before_comma(place):
        is_known = all(mention.candidates for mention in find_mentions(text))
        if is_known and is_whole_state(place.country, place.region):
            return whole_state(state_code(place.country, place.region))
    if not (town := town_of(place) or _likeliest_town(place, countries) or _town_before_comma(place)):
        return None
    near = near_town(town)
    if means_area(text):
        return near._replace(name=f"Greater {near.name}", kind="metro", extent_km=METRO_RADIUS_KM)
    return near


def _one_place(text: str, countries: frozenset[str]) -> Place | None:
    """Return the one place that the text names, or None if it names several, or has other words as well."""
    if text.islower():  # codes are recognised by their capitals
        text = re.sub(r"(?<= )[a-z]{2}$|^[a-z]{2,3}$", lambda code: code[0].upper(), text)
    found = resolve_entry(text, countries)
    places = [each.place for each in found]
    points = [town.point for place in places if (town := town_of(place))]
    if len(points) == len(places) == 2 and distance_km(*points) < 60:  # "Minneapolis-St. Paul"
        return Place(f"{text} area", places[0].country, places[0].region, places[0].city)
    is_larger = len(places) == 1 and found[0].countries and not (places[0].city or places[0].region or "," in text)
    if is_larger:  # a country, unless a city has its name, as Singapore does
        cities = [each for each in gazetteer.by_name(fold(text)) if each.kind == "city"]
        own = next((city for city in cities if city.country == places[0].country), None)
        return Place(text, own.country, None, own.name) if own and fold(own.name) == fold(text) else None
    if len(places) == 1 and ("," in text or all(mention.candidates for mention in find_mentions(text))):
        return places[0]
    # The resolver knows few small towns, so it may have split the name of one: "Roeland Park KS".
    last = places[-1] if places else Place(text)
    return Place(text, last.country, last.region) if last.region and not last.city else Place(text)


def _likeliest_town(place: Place, countries: frozenset[str]) -> Candidate | None:
    """Return the largest town of the place's name. The user is shown the choice, and can add a state."""
    state = state_code(place.country, place.region)
    name, _, rest = place.text.partition(",")
    if not place.country and rest:
        if not (countries := countries_in(rest)):
            return None
        return max((town for each in countries for town in towns_named(Place(name), each)), key=_weight, default=None)
    if place.country:
        towns = [town for town in towns_named(place, place.country) if not state or town.iso_state == state]
        return max(towns, key=_weight, default=None)
    towns = [town for each in sorted(countries) for town in towns_named(place, each)]
    towns = towns or [each for each in gazetteer.by_name(fold(place.city or name)) if each.kind == "city"]
    return max(towns or [t for each in _USUAL_COUNTRIES for t in towns_named(place, each)], key=_weight, default=None)


def _town_before_comma(place: Place) -> Candidate | None:
    """Return the town of an address whose first part was taken for a county: "Wicklow, Ireland"."""
    name, comma, _ = place.text.partition(",")
    state = state_code(place.country, place.region)
    if not (comma and state) or _state(fold(name), frozenset([state[:2]])):
        return None
    towns = gazetteer.town(fold(name), state[:2])
    return max((town for town in towns if town.iso_state == state), key=_weight, default=None)


def _weight(town: Candidate) -> int:
    return town.weight


def _state(key: str, countries: frozenset[str]) -> Near | None:
    candidates = gazetteer.by_code(key.upper()) if len(key) == 2 else gazetteer.by_name(key)
    states = [each for each in candidates if each.kind == "region" and is_whole_state(each.country, each.name)]
    states = [each for each in states if each.country in countries] or [each for each in states if each.weight]
    best = max(states, key=_weight, default=None)
    return whole_state(state_code(best.country, best.name)) if best else None


def whole_state(code: str) -> Near | None:
    """Return the state with a code such as "US-TX", or None if its towns are not known."""
    if not (towns := gazetteer.towns_of_state(code)):
        return None
    name = state_label(code)
    is_shared = any(each.kind != "region" and each.weight >= _LARGE for each in gazetteer.by_name(fold(name)))
    place = _one_place(name, frozenset())
    is_misread = not place or bool(place.city or town_of(place)) or state_code(place.country, place.region) != code
    name = f"{name} State" if (is_shared or is_misread) and code[:2] != "GB" else name
    return Near(name, "state", code[:2], code, max(towns, key=_weight).point)


def near_town(town: Candidate) -> Near:
    """Return a town of the gazetteer as a place to work near."""
    is_federal = town.country in ("US", "CA", "AU") and town.iso_state
    larger = town.iso_state[3:] if is_federal else country_name(town.country)
    if is_federal and not _means(f"{town.name}, {larger}", town):
        larger = state_label(town.iso_state)  # "Richmond, CA" is also an address in Canada
    name = ", ".join(dict.fromkeys([town.name, larger]))
    return Near(name, "city", town.country, town.iso_state, town.point)


def _means(address: str, town: Candidate) -> bool:
    """Return whether a profile reads the address as this town."""
    place = _one_place(address, frozenset())
    read = place and (town_of(place) or _likeliest_town(place, frozenset()))
    return bool(read and (read.name, read.iso_state) == (town.name, town.iso_state))
