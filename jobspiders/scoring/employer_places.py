"""Looks up where an employer's other jobs are, for a posting whose own place is vague."""

from collections import Counter, defaultdict
from functools import cache

from jobspiders.home import Home
from jobspiders.items import Place, Record
from jobspiders.parsing.places import locate
from jobspiders.parsing.text import Prose
from jobspiders.store.employer_places import locations_by_company

MAX_LOCATIONS = 100  # of one employer


class EmployerLocations:
    """Reads each board's locations once, when a posting first needs them."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._locations, self._places = cache(self._load_locations), cache(self._load_places)

    def of(self, record: Record) -> list[tuple[Place, int]]:
        """Return the places of the employer's jobs that have another location, each with its number of postings."""
        if not (record.posting.company or record.kind.is_employers_own):
            return []
        own = set(record.facts.places)
        return [each for each in self._places(record.board_id, record.posting.company).items() if each[0] not in own]

    def _load_places(self, board_id: int, company: str | None) -> Counter[Place]:
        places = Counter[Place]()
        for location, count in self._locations(board_id)[company][:MAX_LOCATIONS]:
            places.update(dict.fromkeys(locate(location, Prose("")).places, count))
        return places

    def _load_locations(self, board_id: int) -> dict[str | None, list[tuple[str, int]]]:
        locations = defaultdict(list)
        with self._home.store.read() as db:
            for company, location, count in locations_by_company(db, board_id):
                locations[company].append((location, count))
        return locations
