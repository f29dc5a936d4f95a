"""Says under which countries and regions the report counts a posting.

The facts list every country in which a job is open, so "Europe" becomes dozens of them. That is right for a filter,
but the report would then credit the Vatican with the job.
"""

from collections.abc import Collection
from functools import cache

from jobspiders.items import Place
from jobspiders.parsing.places.countries import areas
from jobspiders.parsing.places.names import fold

REGION_MARK = "@"
MANY_COUNTRIES = "Many countries"
MIN_REGION_SIZE = 5  # fewer countries may well be listed one by one, so they are a region only where it is named
MAX_UNNAMED_COUNTRIES = 15


def counted_under(countries: Collection[str], places: Collection[Place]) -> str:
    """Return the codes of the countries that a posting names, and its regions, separated by spaces."""
    own = {place.country for place in places if place.country in countries}
    rest, regions = set(countries) - own, []
    if len(countries) > 1 and rest:
        words = f" {fold(' '.join(place.text for place in places))} "
        named = {members for name, members in areas().items() if f" {name} " in words and len(members) > 1}
        # Named regions come first, and then the largest, so that Europe is not also counted as Benelux.
        for name, members in sorted(_areas_by_name().items(), key=lambda each: (each[1] not in named, -len(each[1]))):
            if members & rest and members.issubset(countries) and (members in named or len(members) >= MIN_REGION_SIZE):
                regions.append(name)
                rest -= members
        if len(rest) > MAX_UNNAMED_COUNTRIES:
            rest, regions = set(), [MANY_COUNTRIES]
    marked = (REGION_MARK + name.replace(" ", "_") for name in regions)
    return " ".join(sorted([*filter(None, own), *rest, *marked]))


def group_of(word: str) -> tuple[str, str]:
    """Return the report's `by` and `group` for one word of `counted_under`."""
    if word.startswith(REGION_MARK):
        return "region", word.removeprefix(REGION_MARK).replace("_", " ")
    return "country", word


@cache
def _areas_by_name() -> dict[str, frozenset[str]]:
    """Return each area once, under its first name. Short names other than Asia's are initials, such as EMEA."""
    names = {members: name for name, members in reversed(areas().items())}
    return {name.upper() if len(name) <= 5 and name != "asia" else name.title(): each for each, name in names.items()}
