"""Counts of postings. Each is served by an index, since reading every row of a large store takes seconds."""

from collections import Counter
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Text, cast, func, select

from jobspiders.store.schema.crawl import PASSES, postings

_DECIDED = postings.c.decision.is_not(None)


def stored(db: Connection) -> int:
    return db.execute(select(func.count()).select_from(postings)).scalar_one()


def closed(db: Connection) -> int:
    return db.execute(select(func.count()).where(postings.c.closed_at.is_not(None))).scalar_one()


def passing(db: Connection) -> int:
    return db.execute(select(func.count()).where(PASSES)).scalar_one()


def undecided_by_verdict(db: Connection) -> Counter[str | None]:
    """Of the listed postings that pass."""
    # Written so that the index of all passing postings does not apply, and that of the few decided ones is taken.
    passes = func.coalesce(postings.c.filtered, cast(postings.c.closed_at, Text)).is_(None)
    return _tally(db, postings.c.verdict, PASSES) - _tally(db, postings.c.verdict, _DECIDED & passes)


def by_decision(db: Connection) -> dict[str, int]:
    return _tally(db, postings.c.decision, _DECIDED)


def _tally(db: Connection, column: Column[Any], condition: ColumnElement[bool]) -> Counter[Any]:
    return Counter(dict(db.execute(select(column, func.count()).where(condition).group_by(column)).all()))
