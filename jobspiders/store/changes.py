"""Queries on the history of the user's changes."""

from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import Connection, func, select

from jobspiders.store.schema.ledger import changes


@dataclass(frozen=True, slots=True)
class Change:
    """One action of the user's. `before` and `after` hold the state of all that it altered, as JSON."""

    made_at: datetime
    description: str
    before: str
    after: str
    undoes: int | None = None  # the id of the change that this one took back
    is_undone: bool = False
    id: int = 0


def add(db: Connection, change: Change) -> int:
    """Store a change, and return its id."""
    values = {name: value for name, value in asdict(change).items() if name != "id"}
    return int(db.execute(changes.insert().returning(changes.c.id), values).scalar_one())


def by_id(db: Connection, change_id: int) -> Change | None:
    if not 0 < change_id < 2**63:
        return None
    row = db.execute(select(changes).where(changes.c.id == change_id)).first()
    return Change(**row._asdict()) if row else None


def latest(db: Connection, limit: int, offset: int = 0) -> list[Change]:
    """Return changes, the latest first."""
    query = select(changes).order_by(changes.c.id.desc()).limit(limit).offset(offset)
    return [Change(**row._asdict()) for row in db.execute(query)]


def next_to_undo(db: Connection) -> int | None:
    """Return the id of the latest change that still holds and is not itself an undo."""
    holds = ~changes.c.is_undone & changes.c.undoes.is_(None)
    change_id: int | None = db.scalar(select(func.max(changes.c.id)).where(holds))
    return change_id


def total(db: Connection) -> int:
    """Return the number of recorded changes."""
    return db.execute(select(func.count()).select_from(changes)).scalar_one()


def set_undone(db: Connection, change_id: int, *, is_undone: bool) -> None:
    db.execute(changes.update().where(changes.c.id == change_id).values(is_undone=is_undone))
