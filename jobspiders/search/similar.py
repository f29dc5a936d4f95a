"""Makes the search for jobs that are like a given one."""

from jobspiders.items import Record
from jobspiders.parsing.places.coordinates import town_of
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.words import canonical_title
from jobspiders.search.query import MAX_FILTER_LENGTH


def similar_search(record: Record, occupations: Occupations) -> dict[str, str]:
    """Return the site's search parameters for the same role nearby, or for remote work if the job is remote."""
    title, facts = record.posting.title, record.facts
    role = next((each.name for each in occupations.of_title(title)), None) or canonical_title(title)
    found = {"q": role[:MAX_FILTER_LENGTH]}
    if facts.remote:
        return found | {"remote": "true"}
    if town := next(filter(None, map(town_of, facts.places)), None):
        return found | {"place": f"{town.name}, {town.iso_state[3:] if town.country == 'US' else town.country}"}
    return found | ({"place": facts.countries[0]} if facts.countries else {})
