"""The queries for where a job is: in a country or state, within a distance of a town, or open to remote work."""

import math
from collections.abc import Iterable, Sequence

from tantivy import Query

from jobspiders.parsing.places import countries_in, country_name
from jobspiders.parsing.places.coordinates import distance_km
from jobspiders.parsing.places.gazetteer import Point
from jobspiders.parsing.places.near import Near, Radius
from jobspiders.rules.places.commute import Commute
from jobspiders.search import tags
from jobspiders.search.clauses import Clauses, all_of, any_of, preferring, scored, without

Area = Near | str  # a country's code, or the name of several such as "EU"

_KM_PER_DEGREE = 111
_TOWN_KM = 12  # a posting this near the centre ranks first, and "not in" leaves it out
_IN_TOWN_SCORE = 0.4


def in_any(clauses: Clauses, areas: Sequence[Area], radius: Radius | None = None) -> Query:
    """Return the query for the postings that are in one of the areas, or within a commute of it."""
    found = clauses.tagged(*(tag for area in areas for tag in _tags(clauses, area, radius)))
    towns = [area for area in areas if isinstance(area, Near) and area.kind == "city"]
    return preferring(found, scored(inside(clauses, towns), _IN_TOWN_SCORE)) if towns else found


def inside(clauses: Clauses, areas: Sequence[Area]) -> Query:
    """Return the query for the postings in the areas themselves."""
    return clauses.tagged(*(tag for area in areas for tag in _tags(clauses, area, Radius(_TOWN_KM, "km"))))


def remote_from(clauses: Clauses, areas: Sequence[Area], radius: Radius | None = None) -> Query:
    """Return the query for the remote postings that someone who lives in one of the areas can take."""
    options = [in_any(clauses, areas, radius)]
    for area in areas:
        codes = countries_of([area])
        wide = clauses.tagged(tags.WORLDWIDE, *(f"anywhere in:{code}" for code in codes))
        own = [area.country, area.state] if isinstance(area, Near) else codes if len(codes) == 1 else []
        options.append(without(wide, clauses.tagged(*(f"not in:{code}" for code in own))))
    return all_of([clauses.tagged(tags.REMOTE), any_of(options)])


def countries_of(areas: Iterable[Area]) -> list[str]:
    return [
        code for area in areas for code in ([area.country] if isinstance(area, Near) else sorted(countries_in(area)))
    ]


def name_of(area: Area) -> str:
    if isinstance(area, Near):
        return area.name
    codes = countries_in(area)
    return country_name(min(codes)) if len(codes) == 1 else area


def describe(areas: Sequence[Area], radius: Radius | None = None) -> str:
    """Return the areas in words, as in "within 50 km of Berlin, Germany or in France"."""
    phrases, last = [], ""
    for area in areas:
        is_town = isinstance(area, Near) and area.kind != "state" and (area.kind == "city" or radius)
        cue = f"within {(radius or area.default_radius).in_words()} of" if isinstance(area, Near) and is_town else "in"
        phrases.append(name_of(area) if cue == last else f"{cue} {name_of(area)}")
        last = cue
    return " or ".join(phrases)


def _tags(clauses: Clauses, area: Area, radius: Radius | None) -> list[str]:
    if not isinstance(area, Near):
        return [f"in:{code}" for code in countries_in(area)]
    if area.kind == "state":
        return [f"in:{area.state}"]
    return _points_within(clauses, area.point, Commute(area, radius).max_km)


def _points_within(clauses: Clauses, centre: Point, km: float) -> list[str]:
    reach = km / _KM_PER_DEGREE
    degrees = range(math.floor(max(centre[0] - reach, -90)), math.floor(min(centre[0] + reach, 90)) + 1)
    held = (tag for degree in degrees for tag in clauses.starting_with("tags", tags.latitude_prefix(degree)))
    return [tag for tag in held if distance_km(centre, tags.point_in(tag)) <= km]
