"""Steps through the queue for `triage`. Each decision is stored at once, and can be undone."""

from itertools import chain
from typing import NamedTuple

from jobspiders.home import Home
from jobspiders.items import Decision, Record, SkipReason, utc_now
from jobspiders.rules.entries import Entry
from jobspiders.store import postings, queue
from jobspiders.store.entries import entries
from jobspiders.triage import actions, history


class _Move(NamedTuple):
    position: int
    change_id: int | None
    decision: Decision | None


class Session:
    """The user's position in the queue, and the moves that can be undone."""

    def __init__(self, home: Home, filters: queue.Filters) -> None:
        self._home, self.store, self.position, self._filters = home, home.store, 0, filters
        self.groups: list[list[str]] = []
        self.is_whole = False  # whether `groups` reaches the end of the queue
        self._moves: list[_Move] = []
        self._load_more()

    @property
    def decisions(self) -> list[Decision]:
        return [move.decision for move in self._moves if move.decision]

    def current(self) -> Entry | None:
        """Return the entry to decide on, without the postings that were decided elsewhere meanwhile."""
        while self.position < len(self.groups) or self._load_more():
            with self.store.read() as db:
                records = postings.in_order(db, self.groups[self.position])
                if undecided := [record for record in records if record.decision is None]:
                    return entries(db, undecided)[0]
            self.position += 1
        return None

    def decide(
        self,
        records: list[Record],
        decision: Decision | None,
        note: str | None = None,
        *,
        reason: SkipReason | None = None,
    ) -> None:
        """Store a decision and move on. Without a decision, store only the note, and stay on the entry."""
        with self.store.write() as db:
            undecided = [each for each in postings.in_order(db, [r.id for r in records]) if each.decision is None]
            ids = [each.id for each in undecided]
            if decision == "applied" and undecided and note is None:
                note = undecided[0].note  # what was noted just before goes into the application's history
            if decision:
                change_id = actions.mark(db, ids, decision, note, utc_now(), reason=reason)
            else:
                change_id = actions.write_note(db, ids, note or "", utc_now())
        self._moves.append(_Move(self.position, change_id, decision))
        self.position += decision is not None

    def pass_over(self) -> None:
        """Move to the next entry without deciding."""
        self._moves.append(_Move(self.position, None, None))
        self.position += 1

    def undo(self) -> bool:
        """Undo the last move, and return whether there was one. What was changed elsewhere since then stays."""
        if not self._moves:
            return False
        self.position, change_id, _ = self._moves.pop()
        if change_id:
            with self.store.write() as db:
                history.undo(self._home, db, change_id, utc_now())
        return True

    def _load_more(self) -> bool:
        """Load more of the queue, and return whether there were more entries."""
        if self.is_whole:
            return False
        with self.store.read() as db:
            groups, self.is_whole = queue.read(db, self._filters, len(self.groups))
        seen = set(chain(*self.groups))
        self.groups += (more := [group for group in groups if not seen.issuperset(group)])
        return bool(more)
