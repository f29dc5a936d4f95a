"""Makes searches for jobs that are like given ones."""

from collections import Counter
from collections.abc import Iterable, Sequence

from jobspiders.items import Place, Record
from jobspiders.parsing.places import country_name
from jobspiders.parsing.places.coordinates import town_of
from jobspiders.parsing.places.near import find_near
from jobspiders.parsing.titles.canonical import canonical_title
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.search.query import MAX_FILTER_LENGTH

MAX_EXAMPLES = 3


def similar_search(record: Record, occupations: Occupations) -> dict[str, str]:
    """Return the site's search parameters for the same role nearby, or for remote work if the job is remote."""
    title, facts = record.posting.title, record.facts
    role = next((each.name for each in occupations.of_title(title)), None) or canonical_title(title)
    found = {"q": role[:MAX_FILTER_LENGTH]}
    if facts.remote:
        return found | {"remote": "true"}
    place = next(iter([*city_names(facts.places), *facts.countries]), None)
    return found | ({"place": place} if place else {})


def example_searches(records: Sequence[Record], occupations: Occupations) -> list[str]:
    """Return a search for each of the commonest roles among these postings. Each finds at least one of them."""
    named = [(role.name, record) for record in records for role in occupations.of_title(record.posting.title)[:1]]
    examples: list[str] = []
    for role, _ in Counter(name for name, _ in named).most_common(MAX_EXAMPLES):
        facts = next(record.facts for name, record in named if name == role)
        narrower = [f"remote {role}"] if facts.remote else [f"{role} in {city}" for city in city_names(facts.places)]
        examples.append(narrower[0] if examples and narrower else role)
    return examples


def city_names(places: Iterable[Place]) -> list[str]:
    """Return the known towns among the places, each by the name that a search reads as that town."""
    towns = filter(None, map(town_of, places))
    names = (
        f"{town.name}, {town.iso_state[3:] if town.country == 'US' else country_name(town.country)}" for town in towns
    )
    return list(dict.fromkeys(near.name for near in map(find_near, names) if near and near.kind == "city"))
