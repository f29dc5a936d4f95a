"""Records each change that the user makes, with what was there before, so that it can be undone exactly."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection

from jobspiders.errors import InputError, terminal_only
from jobspiders.home import Home
from jobspiders.store import changes
from jobspiders.store.changes import Change
from jobspiders.triage.states import State, decode, encode


class ChangedSince(InputError):
    """An undo would overwrite what the user has changed since."""


@dataclass
class Recording:
    """The result of a `recording` block."""

    change_id: int | None = None  # set when the block ends, unless it altered nothing
    earlier: list[State] = field(default_factory=list)  # the block adds the states that it could not name beforehand


@contextmanager
def recording(
    db: Connection, description: str, states: Iterable[State], now: datetime, *, undoes: int | None = None
) -> Iterator[Recording]:
    """Store what the block does to `states` as one change. Use it inside the transaction that writes."""
    before, result = [state.current(db) for state in states], Recording()
    yield result
    altered = [(old, new) for old in (*before, *result.earlier) if (new := old.current(db)).version != old.version]
    if altered or undoes:
        old_states, new_states = (encode([pair[side] for pair in altered]) for side in (0, 1))
        result.change_id = changes.add(db, Change(now, description, old_states, new_states, undoes))


def undo(home: Home, db: Connection, change_id: int, now: datetime, *, overwrite: bool = False) -> Change:
    """Put back what a change altered, and return the undo, which is a change that can be undone in turn.

    Raises ChangedSince if any of that was altered again later, unless `overwrite` is set.
    """
    change = _stored(db, change_id)
    if change.is_undone:
        raise InputError(f"That is already undone: {change.description}.")
    before, after = (decode(home, side) for side in (change.before, change.after))
    if not overwrite and any(state.current(db).version != state.version for state in after):
        raise ChangedSince(f"This was changed again after “{change.description}”, and an undo would replace that.")
    with recording(db, _undo_description(change), before, now, undoes=change.id) as result:
        for state in before:
            state.restore(db, now)
    _flip(db, change)
    return _stored(db, result.change_id or 0)


def _stored(db: Connection, change_id: int) -> Change:
    if change := changes.by_id(db, change_id):
        return change
    raise InputError(f"No change has the number {change_id}." + terminal_only(" `jobspiders undo --list` shows them."))


def _undo_description(change: Change) -> str:
    if change.undoes is None:
        return f"Undone: {change.description}"
    verb, _, original = change.description.partition(": ")
    return f"{'Redone' if verb == 'Undone' else 'Undone'}: {original}"


def _flip(db: Connection, change: Change) -> None:
    """Mark a change as undone. If it was itself an undo, the change that it took back holds again."""
    changes.set_undone(db, change.id, is_undone=not change.is_undone)
    while change.undoes:
        change = _stored(db, change.undoes)
        changes.set_undone(db, change.id, is_undone=not change.is_undone)
