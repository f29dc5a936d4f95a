"""Queries on the apply ledger."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, select

from jobspiders.store.schema import ledger
from jobspiders.store.statements import chunks

Stage = Literal["applied", "interviewing", "offer", "rejected", "withdrawn"]


@dataclass(frozen=True, slots=True)
class Step:
    stage: Stage
    at: datetime | None = None
    note: str | None = None


@dataclass(slots=True)
class Application:
    """What a user's own file leaves out, the date included, is None."""

    company: str | None = None
    title: str | None = None
    url: str | None = None
    url_id: str | None = None  # the id that its URL leads to, whether or not such a posting is stored
    posting_id: str | None = None
    applied_at: datetime | None = None
    channel: str | None = None
    stage: Stage = "applied"
    id: int | None = None
    history: list[Step] = field(default_factory=list)


_COLUMNS = [field.name for field in fields(Application) if field.name != "history"]
_TABLE, _STEPS = ledger.applications, ledger.steps


def applications(db: Connection) -> list[Application]:
    """The latest first, and those without a date last."""
    return sorted(_where(db), key=lambda each: -each.applied_at.timestamp() if each.applied_at else 0)


def of_posting(db: Connection, posting_id: str) -> Application | None:
    return next(iter(_where(db, _TABLE.c.posting_id == posting_id)), None)


def at_urls(db: Connection, url_ids: Iterable[str]) -> list[Application]:
    """The applications at these URLs that have no posting yet."""
    alone = _TABLE.c.posting_id.is_(None)
    return [each for chunk in chunks(url_ids) for each in _where(db, _TABLE.c.url_id.in_(chunk), alone)]


def save(db: Connection, application: Application) -> None:
    values = {name: getattr(application, name) for name in _COLUMNS}
    if application.id is None:
        application.id = db.execute(_TABLE.insert().returning(_TABLE.c.id), values).scalar_one()
    else:
        db.execute(_TABLE.update().where(_TABLE.c.id == application.id), values)
        db.execute(_STEPS.delete().where(_STEPS.c.application_id == application.id))
    places = ({"application_id": application.id, "position": position} for position in range(len(application.history)))
    if application.history:
        db.execute(
            _STEPS.insert(), [place | asdict(step) for place, step in zip(places, application.history, strict=True)]
        )


def remove(db: Connection, application: Application) -> None:
    db.execute(_TABLE.delete().where(_TABLE.c.id == application.id))


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[Application]:
    query = select(*(_TABLE.c[name] for name in _COLUMNS)).where(*conditions).order_by(_TABLE.c.id)
    found = {row.id: Application(*row) for row in db.execute(query)}
    if found:
        steps = select(_STEPS).join(_TABLE).where(*conditions).order_by(_STEPS.c.position)
        for row in db.execute(steps):
            found[row.application_id].history.append(Step(row.stage, row.at, row.note))
    return list(found.values())
