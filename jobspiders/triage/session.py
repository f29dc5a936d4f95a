"""One pass through the queue. Each decision is stored at once, and can be taken back."""

from typing import NamedTuple

from jobspiders.entries import Entry, entries
from jobspiders.items import Decision, Record, utc_now
from jobspiders.store import Store, postings, queue
from jobspiders.triage.decisions import decide


class _Move(NamedTuple):
    position: int
    notes: dict[str, str | None]  # of the postings that it changed, as they were before
    decision: Decision | None


class Session:
    def __init__(self, store: Store, filters: queue.Filters) -> None:
        self.store, self.position = store, 0
        self._moves: list[_Move] = []
        with store.read() as db:
            self.groups = queue.groups(db, filters)

    @property
    def decisions(self) -> list[Decision]:
        return [move.decision for move in self._moves if move.decision]

    def current(self) -> Entry | None:
        """The entry to decide on, less whatever was decided elsewhere in the meantime."""
        with self.store.read() as db:
            while self.position < len(self.groups):
                records = postings.by_ids(db, ids := self.groups[self.position])
                records.sort(key=lambda record: ids.index(record.id))
                if undecided := [record for record in records if record.decision is None]:
                    return entries(db, undecided)[0]
                self.position += 1
        return None

    def decide(self, records: list[Record], decision: Decision | None, note: str | None = None) -> None:
        """Without a decision, only the note is kept, and the entry stays the current one."""
        with self.store.write() as db:
            undecided = [each for each in postings.by_ids(db, (r.id for r in records)) if each.decision is None]
            self._moves.append(_Move(self.position, {record.id: record.note for record in undecided}, decision))
            for record in undecided:
                decide(db, record, decision, record.note if note is None else note, utc_now())
        self.position += decision is not None

    def pass_over(self) -> None:
        self._moves.append(_Move(self.position, {}, None))
        self.position += 1

    def undo(self) -> bool:
        """Returns whether there was anything to take back."""
        if not self._moves:
            return False
        self.position, notes, decision = self._moves.pop()
        with self.store.write() as db:
            for record in postings.by_ids(db, notes):
                if record.decision == decision:
                    decide(db, record, None, notes[record.id] or "", utc_now())
        return True
