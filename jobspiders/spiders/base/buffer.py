"""Holds one board's postings in memory until they are stored."""

from dataclasses import fields, replace
from operator import attrgetter
from sys import getsizeof

from jobspiders.items import Posting, Workplace
from jobspiders.rules.identity import combine

MAX_BATCH_ROWS, MAX_BATCH_BYTES = 10_000, 24 * 2**20
MAX_RETAINED_BYTES = 48 * 2**20  # of the ids and places that stay in memory until the read ends
ENTRY_BYTES = 200  # roughly what a set or a dict needs for one entry
MAX_PLACES_LENGTH = 20_000  # characters, of a posting that has a row for each place

_values = attrgetter(*(field.name for field in fields(Posting)))


class PostingBuffer:
    """Collects a board's postings by id, and merges the rows of a posting that is listed once for each place."""

    def __init__(self) -> None:
        self.postings: dict[str, Posting] = {}
        self.flushed: dict[str, tuple[str | None, tuple[str, ...], Workplace | None]] = {}  # their places, by id
        self._batch_bytes = self._retained_bytes = 0

    def __len__(self) -> int:
        return len(self.postings) + len(self.flushed)

    @property
    def is_full(self) -> bool:
        """Whether the buffered postings should be stored now, as a batch."""
        return self._batch_bytes >= MAX_BATCH_BYTES or len(self.postings) >= MAX_BATCH_ROWS

    @property
    def is_over_limit(self) -> bool:
        """Whether the board uses too much memory even after its postings are flushed."""
        return self._retained_bytes > MAX_RETAINED_BYTES

    def retain(self, size: int) -> None:
        """Count an entry of `size` bytes that stays in memory until the read ends."""
        self._retained_bytes += ENTRY_BYTES + size

    def add(self, posting: Posting) -> None:
        """Add a posting or, if its id has been seen before, add its place to the earlier row."""
        earlier = self.postings.get(posting.source_id)
        if places := self.flushed.pop(posting.source_id, None):
            earlier = replace(posting, location=places[0], countries=places[1], workplace=places[2])
            self._insert(earlier)
        if earlier is None:
            self._insert(posting)
        elif len(earlier.location or "") + sum(map(len, earlier.countries)) < MAX_PLACES_LENGTH:
            self.postings[posting.source_id] = combine(earlier, posting)
            self._batch_bytes += _size_of_places(posting)

    def flush(self) -> list[Posting]:
        """Remove and return the buffered postings. Their ids and places are kept."""
        postings, self.postings, self._batch_bytes = list(self.postings.values()), {}, 0
        self.flushed |= {each.source_id: (each.location, each.countries, each.workplace) for each in postings}
        self._retained_bytes += sum(map(_size_of_places, postings))
        return postings

    def _insert(self, posting: Posting) -> None:
        self.postings[posting.source_id] = posting
        self._batch_bytes += size_of(posting)


def size_of(posting: Posting) -> int:
    """Return roughly how many bytes of memory the posting uses."""
    return sum(map(getsizeof, (posting, *filter(None, _values(posting)), *posting.countries)))


def _size_of_places(posting: Posting) -> int:
    return sum(map(getsizeof, (posting.location, *posting.countries)))
