"""Counts of postings. Each is served by an index, since reading every row of a large store takes seconds."""

from collections import Counter
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Text, cast, func, select

from jobspiders.items import utc_now
from jobspiders.store.schema.crawl import PASSES, postings
from jobspiders.store.snoozes import is_snoozed

_DECIDED = postings.c.decision.is_not(None)


def stored(db: Connection) -> int:
    """Return the number of stored postings."""
    return db.execute(select(func.count()).select_from(postings)).scalar_one()


def closed(db: Connection) -> int:
    """Return the number of closed postings."""
    return db.execute(select(func.count()).where(postings.c.closed_at.is_not(None))).scalar_one()


def passing(db: Connection) -> int:
    """Return the number of open postings that pass the filters."""
    return db.execute(select(func.count()).where(PASSES)).scalar_one()


def undecided_by_verdict(db: Connection) -> Counter[str | None]:
    """Count by verdict the open postings that pass the filters and are neither decided nor snoozed."""
    # Written so that the index of all passing postings does not apply, and that of the few decided ones is taken.
    passes = func.coalesce(postings.c.filtered, cast(postings.c.closed_at, Text)).is_(None)
    decided = _count_by(db, postings.c.verdict, _DECIDED & passes)
    snoozed = _count_by(db, postings.c.verdict, is_snoozed(utc_now()) & passes & ~_DECIDED)
    return _count_by(db, postings.c.verdict, PASSES) - decided - snoozed


def by_decision(db: Connection) -> dict[str, int]:
    """Count the postings that have each decision."""
    return _count_by(db, postings.c.decision, _DECIDED)


def _count_by(db: Connection, column: Column[Any], condition: ColumnElement[bool]) -> Counter[Any]:
    return Counter(dict(db.execute(select(column, func.count()).where(condition).group_by(column)).all()))
