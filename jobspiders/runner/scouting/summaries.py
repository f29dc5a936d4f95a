"""Reduces the postings that a look has seen to a summary of a few hundred bytes."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

from jobspiders.parsing.places import JobLocation, locate
from jobspiders.parsing.places.states import state_code
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.rules.scouting import City, Summary
from jobspiders.runner.scouting.reading import Sample

T = TypeVar("T", bound=Hashable)

MAX_LOCATIONS_READ, MAX_COUNTRIES, MAX_CITIES, MAX_OCCUPATIONS = 25, 12, 12, 25


def summarize(sample: Sample, lexicon: Occupations) -> Summary:
    """Return the board's size, and its most common countries, cities and occupations."""
    postings = sample.postings.values()
    stated = _most_common(((each.location, each.countries) for each in postings), MAX_LOCATIONS_READ)
    locations = [_locate(*each) for each in stated]
    cities = (
        City(place.city, state_code(place.country, place.region), round(place.latitude, 2), round(place.longitude, 2))
        for location in locations
        for place in location.places
        if place.city and place.latitude is not None and place.longitude is not None
    )
    occupations = (occupation.id for each in postings for occupation in lexicon.of_title(each.title)[:1])
    return Summary(
        size=sample.size,
        countries=_most_common((country for each in locations for country in each.countries), MAX_COUNTRIES),
        cities=_most_common(cities, MAX_CITIES),
        occupations=_most_common(occupations, MAX_OCCUPATIONS),
        has_remote=any(each.remote for each in locations) or any(each.workplace == "remote" for each in postings),
        is_whole=sample.is_whole,
    )


@lru_cache(maxsize=1024)
def _locate(location: str | None, countries: tuple[str, ...]) -> JobLocation:
    return locate(location, Prose(""), countries=countries)


def _most_common(values: Iterable[T], limit: int) -> tuple[T, ...]:
    return tuple(value for value, _ in Counter(values).most_common(limit))
