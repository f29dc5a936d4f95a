"""Find which town a bare name means, from coordinates that come with it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product

from jobspiders.parsing.places import city_table, gazetteer
from jobspiders.parsing.places.coordinates import distance_km
from jobspiders.parsing.places.gazetteer import Candidate, Point
from jobspiders.parsing.places.names import fold

MAX_DISTANCE_KM = 50


def town_near(point: Point, names: Sequence[str]) -> Candidate | None:
    """Return the town near the point that has one of the names, or None."""
    cells = product(*(range(round(degrees) - 1, round(degrees) + 2) for degrees in point))
    countries = sorted({country for cell in cells for country in _countries_by_cell().get(cell, ())})
    towns = (town for name, country in product(names, countries) for town in gazetteer.town(fold(name), country))
    return next((town for town in towns if distance_km(town.point, point) <= MAX_DISTANCE_KM), None)


@cache
def _countries_by_cell() -> dict[tuple[int, ...], set[str]]:
    """Return the countries that have a city at each whole degree of latitude and longitude."""
    cells = defaultdict[tuple[int, ...], set[str]](set)
    for city in city_table.cities():
        cells[round(city.latitude), round(city.longitude)].add(city.country)
    return cells
