"""Queries on the looks at the directory's boards: which are due, what they showed, and how many there were."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, exists, func, or_, select

from jobspiders.items import Board
from jobspiders.rules.scouting import Look
from jobspiders.store import blocked_boards
from jobspiders.store import boards as board_queries
from jobspiders.store.schema.crawl import boards, postings
from jobspiders.store.schema.directory import directory
from jobspiders.store.schema.scouting import looks, scouting
from jobspiders.store.statements import chunks, upsert
from jobspiders.store.tuning import MATCH_VERDICTS

_FIELDS = [field.name for field in fields(Look)]
_LOOK = [looks.c[name] for name in _FIELDS]
_BOARD = [directory.c[name] for name in ("source", "slug", "url", "company")]
_UPDATE = looks.update().where(looks.c.key == bindparam("board_key"))
# A board that the user watches is read anyway, and one that the user has removed stays removed.
_IS_TAKEN = exists().where(boards.c.key == looks.c.key, or_(boards.c.watched, ~looks.c.was_returned))
_IS_FREE = ~_IS_TAKEN & ~blocked_boards.is_blocked(looks.c.key)


@dataclass
class State:
    """What the looks are ordered for, and how much of the day's budget is spent."""

    profile_hash: str = ""
    directory_hash: str = ""
    tidied_at: datetime | None = None
    day: datetime | None = None
    requests: int = 0


class DueCount(NamedTuple):
    backend: str
    promise: int
    boards: int


def state(db: Connection) -> State:
    row = db.execute(select(*(scouting.c[field.name] for field in fields(State)))).first()
    return State(*row) if row else State()


def change_state(db: Connection, **values: object) -> None:
    upsert(db, scouting, [asdict(state(db)) | values | {"id": 1}])


def requests_on(db: Connection, day: datetime) -> int:
    """Return how many requests scouting has sent on the day that starts at `day`."""
    current = state(db)
    return current.requests if current.day == day else 0


def add_requests(db: Connection, day: datetime, requests: int) -> None:
    change_state(db, day=day, requests=requests_on(db, day) + requests)


def look_at(db: Connection, key: str) -> Look | None:
    """Return the last look at the board with this key, or None if there has been none."""
    row = db.execute(select(*_LOOK).where(looks.c.key == key, looks.c.looked_at.is_not(None))).first()
    return Look(*row) if row else None


def directory_page(
    db: Connection, after_key: str, limit: int, *, new_only: bool
) -> Iterator[tuple[str, Board, Look | None]]:
    """Yield the key, board and look of the directory's next boards. `new_only` leaves out those that have a look."""
    query = select(directory.c.key, *_BOARD, *_LOOK).outerjoin(looks, looks.c.key == directory.c.key)
    query = query.where(directory.c.key > after_key, *([looks.c.key.is_(None)] if new_only else []))
    for row in db.execute(query.order_by(directory.c.key).limit(limit)):
        yield row[0], Board(*row[1:5]), Look(*row[5:]) if row[5] else None


def add(db: Connection, new: Iterable[tuple[str, Look]]) -> None:
    """Store the boards that are new in the directory, each given with its backend."""
    rows = [
        {"key": look.key, "backend": backend, "promise": look.promise, "due_at": look.due_at, "was_returned": False}
        for backend, look in new
    ]
    if rows:
        db.execute(looks.insert(), rows)


def save(db: Connection, changed: Iterable[Look]) -> None:
    if rows := [{name: getattr(look, name) for name in _FIELDS[1:]} | {"board_key": look.key} for look in changed]:
        db.execute(_UPDATE, rows)


def remove_unlisted(db: Connection) -> None:
    """Forget the boards that have left the directory, unless scouting has ever watched them."""
    is_listed = exists().where(directory.c.key == looks.c.key)
    db.execute(looks.delete().where(~is_listed, looks.c.matched_at.is_(None), ~looks.c.was_returned))


def make_all_due(db: Connection, now: datetime) -> None:
    db.execute(looks.update().where(looks.c.due_at > now).values(due_at=now))


def count_due(db: Connection, now: datetime) -> list[DueCount]:
    group = looks.c.backend, looks.c.promise
    return [DueCount(*row) for row in db.execute(select(*group, func.count()).where(*_is_due(now)).group_by(*group))]


def due(db: Connection, backend: str, now: datetime, min_promise: int, limit: int) -> list[tuple[Board, Look]]:
    """Return a backend's due boards, the most promising first."""
    query = select(*_BOARD, *_LOOK).select_from(looks).join(directory, directory.c.key == looks.c.key)
    query = query.where(looks.c.backend == backend, looks.c.promise >= min_promise, *_is_due(now))
    rows = db.execute(query.order_by(looks.c.promise.desc()).limit(limit))
    return [(Board(*row[:4]), Look(*row[4:])) for row in rows]


def start_watching(db: Connection, board: Board, now: datetime) -> Board | None:
    """Watch a board that has a match, and return it as stored. Return None if the user has added it meanwhile."""
    if not db.execute(
        looks.update().where(looks.c.key == board.key, _IS_FREE).values(matched_at=now, was_returned=False)
    ).rowcount:
        return None
    return board_queries.stored(db, board)


def keep_watched(db: Connection, keys: Iterable[str]) -> None:
    """Record that the user has chosen these boards, so that scouting neither stops nor starts watching them."""
    for chunk in chunks(keys):
        db.execute(looks.update().where(looks.c.key.in_(chunk)).values(matched_at=None, was_returned=False))


def record_matches(db: Connection, now: datetime, *, is_index: bool) -> None:
    """Record which of the boards that scouting added have a match, or have had one since the last call."""
    since = state(db).tidied_at or now
    is_match = [postings.c.filtered.is_(None), *([] if is_index else [postings.c.verdict.in_(MATCH_VERDICTS)])]
    is_recent = or_(postings.c.closed_at.is_(None), postings.c.closed_at >= since)
    keys = select(boards.c.key).where(boards.c.id.in_(select(postings.c.board_id).where(*is_match, is_recent)))
    db.execute(looks.update().where(looks.c.matched_at.is_not(None), looks.c.key.in_(keys)).values(matched_at=now))


def without_match_since(db: Connection, since: datetime) -> list[Board]:
    """Return the boards that scouting added and that had no match since then, unless the user has acted on them."""
    decided = select(postings.c.board_id).where(postings.c.decision.is_not(None))
    query = select(boards.c.key).join(looks, looks.c.key == boards.c.key).where(looks.c.matched_at < since)
    query = query.where(boards.c.watched, ~boards.c.starred, boards.c.id.not_in(decided))
    return list(board_queries.by_keys(db, db.scalars(query).all()).values())


def mark_returned(db: Connection, key: str, due_at: datetime) -> None:
    db.execute(
        _UPDATE, {"board_key": key, "outcome": "nothing", "matched_at": None, "was_returned": True, "due_at": due_at}
    )


def count_by_outcome(db: Connection) -> dict[str | None, int]:
    """Count the boards by how their last look ended. None counts those that still wait for their first."""
    query = select(looks.c.outcome, func.count()).where(or_(looks.c.outcome.is_not(None), _IS_FREE))
    return dict(db.execute(query.group_by(looks.c.outcome)).all())


def count_watched(db: Connection) -> int:
    """Count the boards that are watched because scouting found a match on them."""
    query = select(func.count()).select_from(boards).join(looks, looks.c.key == boards.c.key)
    return db.scalar(query.where(boards.c.watched, looks.c.matched_at.is_not(None))) or 0


def _is_due(now: datetime) -> tuple[ColumnElement[bool], ...]:
    return looks.c.due_at <= now, _IS_FREE
