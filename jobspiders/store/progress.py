"""How far something derived from the store has followed it."""

from collections.abc import Callable
from typing import Self

import msgspec
from sqlalchemy import Connection

from jobspiders.store import searchable
from jobspiders.store.searchable import Trace

Advance = Callable[[int], object]  # is called with each number of postings done
_WITNESSES = 20


class Position(msgspec.Struct):
    """A revision, and the postings that changed last before it. Revisions alone repeat in a restored store."""

    revision: int = 0
    witnesses: list[Trace] = []

    @classmethod
    def at(cls, db: Connection, revision: int) -> Self:
        return cls(revision, searchable.last_traces(db, revision, _WITNESSES))

    def is_in(self, db: Connection) -> bool:
        """Whether the store still has the history that led here."""
        found = searchable.traces_of(db, [witness.id for witness in self.witnesses])
        return all(self._follows(witness, found.get(witness.id)) for witness in self.witnesses)

    def _follows(self, then: Trace, now: Trace | None) -> bool:
        if now is None or now.first_seen_at != then.first_seen_at:
            return False
        # A description that is dropped for its age leaves the revision as it was.
        return now.revision > self.revision or now == then._replace(text_id=now.text_id and then.text_id)
