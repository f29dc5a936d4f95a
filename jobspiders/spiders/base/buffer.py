"""Holds a board's postings until they are handed over to be stored, within a limit on memory that all boards share."""

from dataclasses import fields, replace
from operator import attrgetter
from sys import getsizeof
from weakref import WeakSet

from jobspiders.items import Posting, Workplace
from jobspiders.rules.identity import combine

MB = 2**20
INSTALMENT_ROWS, INSTALMENT_BYTES = 10_000, 24 * MB
SHARED_BYTES, LEAST_INSTALMENT = 48 * MB, MB
USUALLY_KEPT, ENTRY_BYTES = 10 * MB, 200  # the first is the ids and places of some 30,000 rows
LONGEST_PLACES = 20_000  # characters, of a posting that has a row for each place

_values = attrgetter(*(field.name for field in fields(Posting)))
_under_way: WeakSet["Holding"] = WeakSet()


class Holding:
    def __init__(self) -> None:
        self.postings: dict[str, Posting] = {}
        self.handed_over: dict[str, tuple[str | None, tuple[str, ...], Workplace | None]] = {}
        self._bytes = self._kept = self._others_bytes = self._others_kept = 0

    def __len__(self) -> int:
        return len(self.postings) + len(self.handed_over)

    @property
    def is_full(self) -> bool:
        is_crowded = self._bytes + self._kept + self._others_bytes + self._others_kept > SHARED_BYTES
        most = LEAST_INSTALMENT if is_crowded else INSTALMENT_BYTES
        return self._bytes >= most or len(self.postings) >= INSTALMENT_ROWS

    @property
    def crowds_others(self) -> bool:
        """Even if every board handed its postings over."""
        return self._kept > USUALLY_KEPT and self._kept + self._others_kept > SHARED_BYTES

    def look_round(self) -> None:
        """Note what the other boards hold, once a page."""
        _under_way.add(self)
        self._others_bytes = sum(each._bytes for each in _under_way) - self._bytes
        self._others_kept = sum(each._kept for each in _under_way) - self._kept

    def keep(self, size: int) -> None:
        """Count an entry that stays in memory until the read ends."""
        self._kept += ENTRY_BYTES + size

    def add(self, posting: Posting) -> None:
        """A further row of a posting adds its place."""
        earlier = self.postings.get(posting.source_id)
        if places := self.handed_over.get(posting.source_id):
            del self.handed_over[posting.source_id]
            earlier = replace(posting, location=places[0], countries=places[1], workplace=places[2])
            self._hold(earlier)
        if earlier is None:
            self._hold(posting)
        elif len(earlier.location or "") + sum(map(len, earlier.countries)) < LONGEST_PLACES:
            self.postings[posting.source_id] = combine(earlier, posting)
            self._bytes += _size_of_places(posting)

    def hand_over(self) -> list[Posting]:
        postings, self.postings, self._bytes = list(self.postings.values()), {}, 0
        self.handed_over |= {each.source_id: (each.location, each.countries, each.workplace) for each in postings}
        self._kept += sum(map(_size_of_places, postings))
        return postings

    def end(self) -> None:
        _under_way.discard(self)

    def _hold(self, posting: Posting) -> None:
        self.postings[posting.source_id] = posting
        self._bytes += size_of(posting)


def size_of(posting: Posting) -> int:
    return sum(map(getsizeof, (*_values(posting), *posting.countries)))


def _size_of_places(posting: Posting) -> int:
    return sum(map(getsizeof, (posting.location, *posting.countries)))
