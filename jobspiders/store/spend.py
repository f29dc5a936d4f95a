"""Queries on what calls to Claude have cost, and on the fault that stops scoring."""

from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from jobspiders.errors import for_site
from jobspiders.items import utc_now
from jobspiders.rules.clock import MAX_CLOCK_SKEW
from jobspiders.store.schema.claude import calls, fault

FaultKind = Literal["cap", "outage"]


class ScoringFault(NamedTuple):
    """Why scoring has stopped: the daily cap, or an outage."""

    kind: FaultKind
    message: str
    since: datetime  # when this kind of fault began
    on_site: str | None  # the message as the site words it


class Day(NamedTuple):
    """The cost and token counts of one day's calls."""

    day: date  # in UTC
    cost: float  # US dollars
    calls: int
    input_tokens: int
    cached_tokens: int  # the part of the input that was read from the cache
    output_tokens: int


def start_of_day(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


def spent_since(db: Connection, moment: datetime) -> float:
    """Return the US dollars spent since then. A call without a response counts at its worst-case cost."""
    return db.scalar(select(func.sum(calls.c.cost)).where(calls.c.made_at >= moment)) or 0.0


def reserved_since(db: Connection, moment: datetime) -> float:
    """Return the worst-case cost of the calls since then that have no response yet."""
    pending = select(func.sum(calls.c.cost)).where(calls.c.made_at >= moment, calls.c.input_tokens.is_(None))
    return db.scalar(pending) or 0.0


def by_day(db: Connection, days: int) -> list[Day]:
    """Return the totals for each of the last `days` days that had a call, oldest first."""
    first = start_of_day(utc_now()) - timedelta(days=days - 1)
    rows = db.execute(select(calls).where(calls.c.made_at >= first).order_by(calls.c.made_at))
    found = []
    for day, group in groupby(rows, key=lambda row: row.made_at.date()):
        figures = [
            (row.cost, 1, row.input_tokens or 0, row.cached_tokens or 0, row.output_tokens or 0) for row in group
        ]
        found.append(Day(day, *map(sum, zip(*figures, strict=True))))
    return found


def redate_future_calls(db: Connection, now: datetime) -> None:
    """Move future-dated calls to now. Left by a clock that ran ahead, they would count on every day until then."""
    db.execute(calls.update().where(calls.c.made_at > now + MAX_CLOCK_SKEW).values(made_at=now))


def reserve(db: Connection, model: str, cost: float, now: datetime) -> int:
    """Record a call that is about to be made, and return its id."""
    statement = calls.insert().values(made_at=now, model=model, cost=cost).returning(calls.c.id)
    return int(db.execute(statement).scalar_one())


def model_of(db: Connection, call_id: int) -> str:
    return str(db.execute(select(calls.c.model).where(calls.c.id == call_id)).scalar_one())


def settle(db: Connection, call_id: int, cost: float, **tokens: int) -> None:
    """Replace a call's reserved cost with its real cost and token counts."""
    db.execute(calls.update().where(calls.c.id == call_id).values(cost=cost, **tokens))


def release(db: Connection, call_id: int) -> None:
    """Delete a call that was not charged for."""
    db.execute(calls.delete().where(calls.c.id == call_id))


def current_fault(db: Connection) -> ScoringFault | None:
    row = db.execute(select(fault)).first()
    return ScoringFault(*row) if row else None


def record_fault(db: Connection, kind: FaultKind, message: str, now: datetime) -> None:
    """Record why scoring has stopped. A fault of the same kind keeps its start time."""
    known = current_fault(db)
    clear_fault(db)
    since = known.since if known and known.kind == kind else now
    db.execute(fault.insert().values(kind=kind, message=str(message), since=since, on_site=for_site(message)))


def clear_fault(db: Connection) -> None:
    db.execute(fault.delete())
