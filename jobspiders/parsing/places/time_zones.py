"""Find the time zone of a point, and those of a country."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from jobspiders.parsing.places import city_table
from jobspiders.parsing.places.city_table import City
from jobspiders.parsing.places.coordinates import distance_km
from jobspiders.parsing.places.gazetteer import Point

_MIN_POPULATION = 500_000  # a country's remote islands and outposts do not count among its zones


@cache
def offset_at(country: str, point: Point) -> float | None:
    """Return the hours from UTC, without summer time, at the town that is nearest to a point."""
    towns = city_table.towns(country)
    town = min(towns, key=lambda town: distance_km(point, (town.latitude, town.longitude)), default=None)
    return _offset(town) if town else None


@cache
def offsets_in(countries: frozenset[str]) -> frozenset[float]:
    """Return the hours from UTC, without summer time, of the large cities of these countries."""
    cities = [city for city in city_table.cities() if city.country in countries]
    return frozenset(map(_offset, [city for city in cities if city.population >= _MIN_POPULATION] or cities))


def _offset(city: City) -> float:
    with suppress(ZoneInfoNotFoundError, ValueError):  # Windows has no time zone database of its own
        zone, year = ZoneInfo(city.timezone), datetime.now(UTC).year
        offsets = (datetime(year, month, 1, tzinfo=zone).utcoffset() or timedelta() for month in (1, 7))
        return min(offsets) / timedelta(hours=1)
    return round(city.longitude / 15)
