"""Queries on boards."""

from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from datetime import datetime
from itertools import starmap
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, or_, select

from jobspiders.items import Board, Kind, Outcome, name_from_slug
from jobspiders.rules.clock import MAX_CLOCK_SKEW
from jobspiders.store import blocked_boards
from jobspiders.store.schema.crawl import boards
from jobspiders.store.statements import chunks, insert_new, is_among

_FIELDS = [field.name for field in fields(Board)]
_IDENTITY = ("id", "source", "slug", "url", "kind")
_SETTINGS = ("company", "careers_url", "watched", "configured", "discovers", "starred", "paused")
_STATE = [name for name in _FIELDS if name not in _IDENTITY + _SETTINGS]  # what a read changes
_UPDATE = boards.update().where(boards.c.id == bindparam("board_id"))
_SAVE_STATE = _UPDATE.returning(boards.c.watched)
_ALL = select(*(boards.c[name] for name in _FIELDS)).order_by(
    boards.c.starred.desc(), boards.c.due_at.nulls_first(), boards.c.id
)
_BY_KEYS = _ALL.where(is_among(boards.c.key, "keys"))


class Overview(NamedTuple):
    """The few fields by which a long list of boards is counted, searched and sorted."""

    id: int
    source: str
    slug: str
    url: str
    company: str | None
    watched: bool
    paused: bool
    outcome: Outcome | None
    read_at: datetime | None

    @property
    def name(self) -> str:
        return self.company or name_from_slug(self.source, self.slug)


def add(db: Connection, wanted: Iterable[Board]) -> list[Board]:
    """Store these boards, or watch them again. Return those that were not watched before."""
    unique: dict[str, Board] = {}
    for board in wanted:
        unique.setdefault(board.key, board)
    known = by_keys(db, unique)
    new = [board for key, board in unique.items() if key not in known]
    insert_new(db, boards, [_values(board, _FIELDS, but="id") | {"key": board.key} for board in new])
    changes = [change for key, old in known.items() if (change := _changes_on_readding(old, unique[key]))]
    for change in changes:
        db.execute(_UPDATE, change)
    blocked_boards.block(db, unique.values() if changes else new)
    return new + [unique[key] for key, old in known.items() if unique[key].watched and not old.watched]


def configure(db: Connection, wanted: Iterable[Board]) -> list[Board]:
    """Watch the boards that the config names. Stop watching those that it no longer names, and return them."""
    named = [replace(board, configured=True) for board in wanted]
    dropped = boards.c.configured.is_(True) & boards.c.key.not_in([board.key for board in named])
    unwatched = _where(db, dropped)
    db.execute(boards.update().where(dropped).values(watched=False, configured=False))
    add(db, named)
    return unwatched


def add_discovered(db: Connection, found: Iterable[Board]) -> list[Board]:
    """Store discovered boards, and return the new ones. A board that the user has removed stays removed."""
    candidates = list(found)
    known = by_keys(db, {board.key for board in candidates})
    new = add(db, (board for board in candidates if board.key not in known))
    # A page's guess at the company must not rename the postings of a board that we know.
    add(db, (replace(board, company=None, watched=False) for board in candidates if board.key in known))
    return list(by_keys(db, (board.key for board in new)).values())


def stored(db: Connection, board: Board) -> Board:
    """Return the stored version of `board`, adding it first if it is new."""
    add(db, [board])
    return by_keys(db, [board.key])[board.key]


def by_keys(db: Connection, keys: Iterable[str]) -> dict[str, Board]:
    return {board.key: board for board in starmap(Board, db.execute(_BY_KEYS, {"keys": keys}))}


def by_ids(db: Connection, ids: Iterable[int]) -> dict[int, Board]:
    return {board.id: board for chunk in chunks(set(ids)) for board in _where(db, boards.c.id.in_(chunk))}


def watched(db: Connection, sources: Collection[str] | None = None, due_by: datetime | None = None) -> list[Board]:
    """Return the watched boards: starred ones first, then those that have been due longest.

    With `sources`, return only those to be read by these sources' spiders, which leaves out paused boards.
    """
    conditions: list[ColumnElement[bool]] = [boards.c.watched.is_(True)]
    if sources is not None:
        conditions += [boards.c.source.in_(sources), boards.c.paused.is_(False)]
    if due_by:
        read_in_future = boards.c.read_at > due_by + MAX_CLOCK_SKEW
        conditions.append(or_(boards.c.due_at.is_(None), boards.c.due_at <= due_by, read_in_future))
    return _where(db, *conditions)


def watched_sources(db: Connection) -> list[str]:
    """Return the names of the sources that have a watched board."""
    return list(db.scalars(select(boards.c.source).where(boards.c.watched.is_(True)).distinct()))


def resume(db: Connection, keys: Iterable[str]) -> None:
    """End the pause of any of these boards, unless its employer is blocked."""
    can_resume = boards.c.paused & ~blocked_boards.is_blocked(boards.c.key)
    for chunk in chunks(keys):
        db.execute(boards.update().where(can_resume, boards.c.key.in_(chunk)).values(paused=False))


def overview(db: Connection) -> list[Overview]:
    """Return the boards that are watched, or that were read before they were removed.

    A search or a mailbox that is no longer watched is left out, since those come and go with the profile and config.
    """
    query = select(*(boards.c[name] for name in Overview._fields))
    was_read = boards.c.read_at.is_not(None) & boards.c.kind.in_([kind for kind in Kind if kind.lists_everything])
    rows = db.execute(query.where(boards.c.watched | was_read).order_by(boards.c.id))
    return list(map(Overview._make, rows.all()))


def count_unread(db: Connection) -> int:
    """Count the watched boards that wait for their first read."""
    query = select(func.count()).where(boards.c.watched, ~boards.c.paused, boards.c.read_at.is_(None))
    return db.scalar(query) or 0


def last_read_at(db: Connection) -> datetime | None:
    """Return when a watched board that is not paused was last read."""
    latest: datetime | None = db.scalar(select(func.max(boards.c.read_at)).where(boards.c.watched, ~boards.c.paused))
    return latest


def save_state(db: Connection, board: Board) -> bool:
    """Save the result of a read, and return whether the board is watched.

    The user's settings are not written, since they may have changed meanwhile.
    """
    return bool(db.scalar(_SAVE_STATE, _values(board, _STATE) | {"board_id": board.id}))


def change(db: Connection, board_id: int, **values: object) -> None:
    """Set the given columns of one board."""
    db.execute(_UPDATE, values | {"board_id": board_id})


def _changes_on_readding(old: Board, new: Board) -> dict[str, Any]:
    """Return the columns to update when a known board is added again.

    A slug that never worked may be in the wrong case.
    """
    given = {name: getattr(new, name) for name in ("company", "careers_url", "discovers", "starred", "watched")}
    given["configured"] = new.configured and not old.watched
    if old.good_at is None and old.outcome:
        given |= {"slug": new.slug, "url": new.url}
    changed = {name: value for name, value in given.items() if value and value != getattr(old, name)}
    return changed and changed | {"board_id": old.id, "due_at": None}


def _values(board: Board, names: list[str], but: str = "") -> dict[str, Any]:
    return {name: getattr(board, name) for name in names if name != but}


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[Board]:
    return list(starmap(Board, db.execute(_ALL.where(*conditions))))
