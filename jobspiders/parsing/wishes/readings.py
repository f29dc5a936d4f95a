"""Lists the places that one name may mean, each with the number of people who would mean it."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.countries import countries, english_names
from jobspiders.parsing.places.gazetteer import Candidate
from jobspiders.parsing.places.names import fold
from jobspiders.parsing.places.near import Near, find_near, near_town, whole_state
from jobspiders.parsing.places.states import is_whole_state, state_code
from jobspiders.parsing.titles.vocabulary import word_set

# The gazetteer has no populations for regions, so these are typical ones.
_STATE_POPULATION, _COUNTY_POPULATION, _VILLAGE_POPULATION = 1_500_000, 300_000, 5000
_MIN_SIMILARITY = 0.8  # of a city's name in another language: "Vienne" is Vienna, but "Waterloo" is not Austin
# ISO 3166 lists only the parts of some counties that people name as a whole, such as East Sussex and West Sussex.
_PARTS = ("north {}", "south {}", "east {}", "west {}", "central {}", "{} east", "{} county")
# ISO 3166 has these regions only under another name, and the gazetteer has small American towns under theirs.
_ISO_NAMES = {
    "andalusia": "andalucia",
    "brittany": "bretagne",
    "burgundy": "bourgogne franche comte",
    "catalonia": "catalunya",
    "highlands": "highland",
    "lombardy": "lombardia",
    "majorca": "illes balears",
    "mallorca": "illes balears",
    "normandy": "normandie",
    "provence": "provence alpes cote d azur",
    "scottish highlands": "highland",
    "sicily": "sicilia",
    "tuscany": "toscana",
}
# People still name these British counties. ISO 3166 has only the districts that replaced them, of which this is one.
_DISTRICT_OF = {
    "antrim": "mid and east antrim",
    "armagh": "armagh city banbridge and craigavon",
    "clwyd": "denbighshire",
    "derry": "derry and strabane",
    "down": "ards and north down",
    "dyfed": "ceredigion",
    "fermanagh": "fermanagh and omagh",
    "glamorgan": "vale of glamorgan the",
    "gwent": "blaenau gwent",
    "londonderry": "derry and strabane",
    "merseyside": "wirral",
    "middlesex": "hillingdon",
    "perthshire": "perth and kinross",
    "tyne and wear": "north tyneside",
    "tyrone": "mid ulster",
}
_GENERAL_WORDS = word_set(
    "north south east west northern southern eastern western central centre capital coast region district islands"
)


class Reading(NamedTuple):
    """One place that a name may mean."""

    place: Near | str  # a country's code stands for a region in it
    population: int
    is_widened: bool = False  # the name is a county's, and `place` is the state or country around it
    county_town: Near | None = None  # the town of the county's name. A commute from there may leave the state

    @property
    def is_city(self) -> bool:
        return isinstance(self.place, Near) and self.place.kind == "city"

    @property
    def country(self) -> str:
        return self.place.country if isinstance(self.place, Near) else self.place


def readings_of(name: str, guess: Near | None = None) -> tuple[Reading, ...]:
    """Return the cities, states and counties that a bare name may mean. `guess` is what it means in a profile."""
    key = fold(name)
    cities = (_under_own_name(key, each, guess) for each in gazetteer.by_name(key) if each.kind == "city")
    people: dict[Near, int] = {}
    for city in filter(None, cities if key not in _ISO_NAMES else ()):
        # A profile holds only the name, which means the larger of two towns in one state.
        if town := find_near(near_town(city).name):
            people[town] = max(people.get(town, 0), gazetteer.population(city))
    widened = []
    for region in regions_named(name):
        state = state_code(region.country, region.name)
        if is_whole_state(region.country, region.name):
            town = find_near(name, [region.country])  # Berlin is a state too
            if place := town if town and town.state == state else whole_state(state):
                typical = _STATE_POPULATION if region.weight == gazetteer.STATE else _COUNTY_POPULATION
                people[place] = max(people.get(place, 0), typical)
        elif towns := _towns_in(region.country, state, people, guess):
            town = max(towns, key=lambda each: people.get(each, 0))  # it stands for the county around it
            people[town] = max(people.get(town, _VILLAGE_POPULATION), _COUNTY_POPULATION * is_usable(region))
        elif is_usable(region) or people:
            widened.append(region_reading(region))
    if guess:
        people.setdefault(guess, _VILLAGE_POPULATION)
        if code := english_names().get(key):  # Georgia. Unlike a country, its capital can be kept beside the state
            capital = max(gazetteer.towns_of_country(code), key=lambda town: town.weight)
            people[near_town(capital)] = countries()[code].population
    return (*(Reading(place, count) for place, count in people.items()), *widened)


def _towns_in(country: str, state: str, cities: Iterable[Near], guess: Near | None) -> list[Near]:
    """Return the cities in a county's state or country. The guess may be a village, which must be in the state."""
    towns = [city for city in cities if city.country == country and state in ("", city.state)]
    return towns or ([guess] if guess and state and guess.state == state else [])


def region_reading(region: Candidate) -> Reading:
    """Return a region as a place. A county's towns are not known, so the state or country around it stands for it."""
    state = state_code(region.country, region.name)
    place = (state and whole_state(state)) or region.country
    return Reading(place, _COUNTY_POPULATION, is_widened=not is_whole_state(region.country, region.name))


def regions_named(name: str) -> list[Candidate]:
    """Return the states, provinces and counties of this name."""
    key = fold(name)
    key = _ISO_NAMES.get(key) or _DISTRICT_OF.get(key, key)
    if _GENERAL_WORDS.issuperset(key.split()):
        return []
    whole = [each for each in gazetteer.by_name(key) if each.kind == "region"]
    whole = [each for each in whole if name.isascii() or not each.name.isascii()]  # Münster is not Munster
    parts = (each for part in _PARTS for each in gazetteer.by_name(part.format(key)))
    return whole or [each for each in parts if each.kind == "region" and each.country == "GB"][:1]


def is_usable(region: Candidate) -> bool:
    """Return whether a region's name is evidence enough by itself. Togo has a Maritime, and Zimbabwe its Midlands."""
    return bool(region.weight or state_code(region.country, region.name))


def _under_own_name(key: str, city: Candidate, guess: Near | None) -> Candidate | None:
    """Return the city with its full weight, unless the name is only a rare or a former one of it."""
    own = fold(city.name)
    if f"{own} ".startswith(f"{key} "):
        return city
    if near_town(city) != guess and SequenceMatcher(None, key, own).ratio() < _MIN_SIMILARITY:
        return None
    return next((each for each in gazetteer.by_name(own) if each.point == city.point), None)
