"""Counts of postings. Each is served by an index, since reading every row of a large store takes seconds."""

from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Text, cast, func, select

from jobspiders.store.schema.crawl import PASSES, postings

_DECIDED = postings.c.decision.is_not(None)


def stored(db: Connection) -> int:
    return db.execute(select(func.count()).select_from(postings)).scalar_one()


def closed(db: Connection) -> int:
    return db.execute(select(func.count()).where(postings.c.closed_at.is_not(None))).scalar_one()


def passing_by_verdict(db: Connection) -> dict[str | None, int]:
    return _tally(db, postings.c.verdict, PASSES)


def decided_by_verdict(db: Connection) -> dict[str | None, int]:
    """Of the listed postings that pass."""
    # Written so that the index of all passing postings does not apply, and that of the few decided ones is taken.
    passes = func.coalesce(postings.c.filtered, cast(postings.c.closed_at, Text)).is_(None)
    return _tally(db, postings.c.verdict, _DECIDED & passes)


def by_decision(db: Connection) -> dict[str, int]:
    return _tally(db, postings.c.decision, _DECIDED)


def _tally(db: Connection, column: Column[Any], condition: ColumnElement[bool]) -> dict[Any, int]:
    return dict(db.execute(select(column, func.count()).where(condition).group_by(column)).all())
