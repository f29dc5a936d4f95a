"""Look up the places that a name may mean, in GeoNames and ISO 3166. Each index loads when it is first needed."""

import gettext
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import Literal, NamedTuple

from jobspiders.parsing.places import city_table, countries
from jobspiders.parsing.places.city_builder import MIN_WORLD_CITY_POPULATION, is_latin_name
from jobspiders.parsing.places.city_table import City
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.packed_index import PackedIndex
from jobspiders.parsing.places.saved_indexes import saved
from jobspiders.parsing.places.states import iso_state, states_of

# A weight says how likely a job board is to mean a place. A city's is its population times its country's factor
# here, because boards list far more jobs a head in Santa Clara, California than in Santa Clara, Cuba.
_LARGE_MARKETS = "AT AU BE CA CH CZ DE DK ES FI FR GB IE IL IT LU NL NO NZ PL PT SE SG"
_MARKETS = {"US": 10, "CR": 3, "IN": 2, "BR": 2, "MX": 2} | dict.fromkeys(_LARGE_MARKETS.split(), 6)
COUNTRY, STATE, _PROVINCE, _LOW_WEIGHT = 100_000_000, 8_000_000, 500_000, 100_000
# Countries whose addresses name a state, often by its code, and leave the country out.
_FEDERATIONS = ("US", "CA", "AU")
_WELL_KNOWN = 300_000
_FIRST_NON_LATIN = "\u0370"
_OTHER_SCRIPTS = ("ar", "bg", "el", "he", "hi", "ko", "ru", "sr", "th", "uk", "zh_TW")
_NICKNAMES = {
    "San Francisco": "SF, SFO, San Fran, Bay Area, SF Bay Area, San Francisco Bay Area, Silicon Valley",
    "New York City": "NYC, New York",
    "Washington": "Washington DC, DMV, DC Metro",
    "Delhi": "Delhi NCR",
    "Dallas": "DFW, Dallas-Fort Worth, Metroplex, DFW Metroplex",
    # Metropolitan areas that are not named after their main city.
    "Los Angeles": "SoCal, Southern California, Orange County, Inland Empire",
    "Chicago": "Chicagoland",
    "Minneapolis": "Twin Cities",
    "Raleigh": "Research Triangle, Research Triangle Park, RTP",
    "Seattle": "Puget Sound",
    "Norfolk": "Hampton Roads",
    "Tampa": "Tampa Bay",
    "Denver": "Front Range",
    "Salt Lake City": "Silicon Slopes, Wasatch Front",
    "Toronto": "GTA, GTHA, Golden Horseshoe",
    "Vancouver": "Lower Mainland, Metro Vancouver, Greater Vancouver",
    "Frankfurt am Main": "Rhein-Main, Rhein-Main-Gebiet, Rhine-Main",
    "Essen": "Ruhr, Ruhrgebiet",
    "Düsseldorf": "Rhein-Ruhr, Rhine-Ruhr",
    "Mannheim": "Rhein-Neckar, Rhine-Neckar",
    "Amsterdam": "Randstad",
    "Nice": "Côte d'Azur, French Riviera, Sophia Antipolis",
    "Paris": "Région parisienne, Grand Paris",
    "Eindhoven": "Brainport",
    "Reading": "Thames Valley",
    "Birmingham": "West Midlands",
    "Nottingham": "East Midlands",
    "London": "Home Counties, Greater London",
    "Gdańsk": "Trójmiasto",
    "Kuala Lumpur": "Klang Valley",
    "Jakarta": "Jabodetabek",
    "Tel Aviv": "Gush Dan",
    "Mexico City": "CDMX",
}
_CITY_NICKNAMES = ("sf", "sfo", "san fran", "nyc", "new york", "washington dc", "cdmx")  # the others name areas

Point = tuple[float, float]  # latitude and longitude


class Candidate(NamedTuple):
    """One place that a name may mean. `state` is the ISO code of its top-level subdivision, if known."""

    kind: Literal["area", "country", "region", "city"]
    name: str
    country: str
    weight: int
    state: str = ""
    point: Point = (0, 0)  # of a city
    iso_state: str = ""  # of a city, such as "CA-ON". Unlike `state`, it takes no part in reading an address


Index = dict[str, list[Candidate]]


def _saved(build: Callable[..., Index]) -> Callable[..., PackedIndex[list[Candidate]]]:
    """Make a function build each of its indexes only once, for this process and for later ones."""

    @cache
    def load(*arguments: str) -> PackedIndex[list[Candidate]]:
        name = "-".join([build.__name__.lstrip("_"), *(each.encode().hex() for each in arguments)])
        return saved(name, list[Candidate], partial(build, *arguments))

    return load


def by_name(key: str) -> list[Candidate]:
    """Return the countries, areas, regions and cities that a folded name may mean."""
    known = [*_large_places().get(key, ()), *_cities().get(key, ())]
    if known or key[:1] < _FIRST_NON_LATIN:
        return known
    # Chinese and Japanese addresses have no spaces, and begin with the largest place.
    sizes = range(min(len(key), 8), 1, -1) if "\u4e00" <= key[0] <= "\u9fff" else [len(key)]
    return next((list(found) for size in sizes if (found := _in_other_scripts().get(key[:size]))), [])


def by_code(code: str) -> list[Candidate]:
    """Return the places that a code of two or three capitals may mean: "CA" is Canada, California and Cagliari."""
    return _codes().get(code, [])


def town(key: str, country: str) -> list[Candidate]:
    """Return the places of this name in one country, down to a thousand inhabitants."""
    return list(_towns(country).get(key, ()))


def town_by_any_spelling(key: str, country: str) -> list[Candidate]:
    """Return the same as `town`, wherever the name has spaces: "Lees Summit" is "Lee's Summit"."""
    return [town for towns in _towns(country).ignoring_spaces(key).values() for town in towns]


def towns_of_country(country: str) -> set[Candidate]:
    """Return the places of one country, down to a thousand inhabitants."""
    return {town for towns in _towns(country).values() for town in towns}


@cache
def towns_of_state(code: str) -> list[Candidate]:
    """Return the towns of a state such as "US-TX"."""
    return [town for town in towns_of_country(code[:2]) if town.iso_state == code]


@cache
def well_known_names() -> list[str]:
    """Return the folded names of the larger cities and states."""
    indexes = (_cities(), _large_places())
    return [key for index in indexes for key, found in index.items() if any(r.weight >= _WELL_KNOWN for r in found)]


def is_metro_nickname(key: str) -> bool:
    """Return whether a folded name is that of a metropolitan area, such as "chicagoland"."""
    return key.removeprefix("the ") in _metro_nicknames()


@cache
def _metro_nicknames() -> frozenset[str]:
    return frozenset(fold(name) for names in _NICKNAMES.values() for name in names.split(",")) - {*_CITY_NICKNAMES}


def population(city: Candidate) -> int:
    """Return the number of inhabitants of a city that was found under its own name."""
    return city.weight // _MARKETS.get(city.country, 1)


def is_large_market(country: str) -> bool:
    """Return whether job boards list many jobs a head in the country."""
    return country == "US" or country in _LARGE_MARKETS.split()


def state_name(country: str, state: str) -> str | None:
    """Return the name of a country's subdivision from its ISO code, or None if it is unknown."""
    return next((r.name for r in by_code(state) if r.kind == "region" and r.country == country), None)


@cache
def _regions() -> list[tuple[str, Candidate]]:
    import pycountry

    found = []
    for region in pycountry.subdivisions:
        country, code = region.code.split("-")
        top_level = region.parent_code is None
        weight = _PROVINCE if top_level and country in _MARKETS else 0
        if top_level and country in (*_FEDERATIONS, "GB") and region.type != "Outlying area":
            weight = STATE
        name = region.name.partition(" [")[0]
        found.append((code, Candidate("region", name, country, weight, code if top_level else "")))
    return found


@_saved
def _large_places() -> Index:
    import pycountry

    index: Index = defaultdict(list)
    in_english = gettext.translation("iso3166-2", pycountry.LOCALES_DIR, ["en"], fallback=True).gettext
    for _, region in _regions():
        for key in {fold(region.name), fold(in_english(region.name))}:
            index[key].append(region)
    for key, code in countries.english_names().items():
        is_state_too = any(region.weight == STATE for region in index[key])  # Georgia, England
        index[key].append(Candidate("country", code, code, STATE if is_state_too else COUNTRY))
    for key, code in countries.foreign_names().items():
        # Granada is Spanish for Grenada, and Salvador is French for El Salvador.
        index[key].append(Candidate("country", code, code, min(STATE, countries.countries()[code].population // 4)))
    for key in countries.areas():
        index[key] = [Candidate("area", key, "", COUNTRY)]
    return index


@_saved
def _codes() -> Index:
    index: Index = defaultdict(list)
    for code, region in _regions():
        if code.isalpha():
            index[code].append(region._replace(weight=_state_code_weight(code, region)))
    for long_code, code in countries.three_letter_codes().items():
        population = countries.countries()[code].population
        weight = STATE if code in _MARKETS else STATE // 2 if population > 40_000_000 else _LOW_WEIGHT
        for each in (code, long_code):
            index[each].append(Candidate("country", code, code, weight if population > 1_000_000 else 0))
    index["LA"] += [city for city in _cities()["los angeles"] if city.country == "US"]
    index["NA"] = [Candidate("area", "north america", "", STATE)]
    return index


def _state_code_weight(code: str, region: Candidate) -> int:
    """Return the weight of a subdivision's code. Most can confirm a city, but mean nothing alone."""
    if region.weight != STATE or region.country == "GB":
        return 0
    if region.country == "US":
        return STATE
    is_shared = code in countries.countries() or code in ("WA", "NT")
    return _LOW_WEIGHT if is_shared else STATE


@_saved
def _cities() -> Index:
    index: Index = defaultdict(list)
    well_known = []
    for city in city_table.cities():
        candidate = _candidate_of(city)
        index[fold(city.name)].append(candidate)
        if candidate.weight >= _WELL_KNOWN:
            well_known.append((candidate, "|".join(_latin_names(city))))
    own_weights = {key: max(city.weight for city in cities) for key, cities in index.items()}
    # Mexico City is also called Mexico, and Oklahoma City is called Oklahoma.
    larger = {*countries.english_names(), *map(fold, states_of("US"))}
    for candidate, other_names in well_known:
        own_name = fold(candidate.name)
        for key in other_names.split("|"):
            if key in ("", own_name) or key in larger:
                continue
            index[key].append(_under_other_name(candidate, own_name.startswith(f"{key} "), own_weights.get(key, 0)))
    for name, nicknames in _NICKNAMES.items():
        largest = max(index[fold(name)], key=lambda city: city.weight)
        index.update({fold(nickname): [largest] for nickname in nicknames.split(",")})
    return index


@_saved
def _in_other_scripts() -> Index:
    """Index the countries and the larger cities by their names in Cyrillic, Greek, Chinese and other scripts."""
    index: Index = defaultdict(list)
    for city in city_table.cities():
        if city.population >= MIN_WORLD_CITY_POPULATION:
            for key in {fold(name) for name in city.alternate_names() if name[:1] >= _FIRST_NON_LATIN}:
                index[key].append(_candidate_of(city))
    for key, code in countries.names_in(_OTHER_SCRIPTS).items():
        index[key].append(Candidate("country", code, code, COUNTRY))
    return index


def _under_other_name(city: Candidate, is_shortened: bool, namesake_weight: int) -> Candidate:
    """Return the city with the lower weight that it has under an alternate name.

    Alternate names include epithets and forgotten ones: Singapore must not outweigh the towns called "Garden City".
    """
    if is_shortened:
        return city
    return city._replace(weight=min(city.weight // 4, namesake_weight if namesake_weight > _LOW_WEIGHT else COUNTRY))


@_saved
def _towns(country: str) -> Index:
    index: Index = defaultdict(list)
    for city in city_table.towns(country):
        candidate = _candidate_of(city)
        for key in {fold(city.name)} | (set() if country == "US" else _latin_names(city)):
            index[key].append(candidate)
    return index


def _candidate_of(city: City) -> Candidate:
    # GeoNames numbers the subdivisions of most countries in its own way, but uses ISO's letters for a few.
    state = city.subdivision if city.country in ("US", "GB", "CH") else ""
    weight, point = city.population * _MARKETS.get(city.country, 1), (city.latitude, city.longitude)
    return Candidate("city", city.name, city.country, weight, state, point, iso_state(city.country, city.subdivision))


def _latin_names(city: City) -> set[str]:
    """Return the city's other names, such as "München" and "Bangalore", folded."""
    return {fold(name) for name in city.alternate_names() if is_latin_name(name)}
