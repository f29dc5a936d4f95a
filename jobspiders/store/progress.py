"""Tracks how far an index that is built from the store has caught up with it."""

from typing import Self

import msgspec
from sqlalchemy import Connection

from jobspiders.store import searchable
from jobspiders.store.searchable import Trace

_TRACES_KEPT = 20


class Position(msgspec.Struct):
    """A revision, with the last postings that changed before it. A restored store reuses revision numbers."""

    revision: int = 0
    witnesses: list[Trace] = []

    @classmethod
    def at(cls, db: Connection, revision: int) -> Self:
        """Return the position of this revision in the store."""
        return cls(revision, searchable.last_traces(db, revision, _TRACES_KEPT))

    def is_in(self, db: Connection) -> bool:
        """Return whether the store still has the history that led to this position."""
        found = searchable.traces_of(db, [trace.id for trace in self.witnesses])
        return all(self._follows(trace, found.get(trace.id)) for trace in self.witnesses)

    def _follows(self, then: Trace, now: Trace | None) -> bool:
        if now is None or now.first_seen_at != then.first_seen_at:
            return False
        # A description that is dropped for its age leaves the revision as it was.
        return now.revision > self.revision or now == then._replace(text_id=now.text_id and then.text_id)
