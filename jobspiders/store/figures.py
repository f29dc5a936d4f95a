"""Counts of postings. Each is served by an index, since reading every row of a large store takes seconds."""

from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, func, select

from jobspiders.store.schema.crawl import PASSES, UNDECIDED, postings


def stored(db: Connection) -> int:
    return db.execute(select(func.count()).select_from(postings)).scalar_one()


def closed(db: Connection) -> int:
    return db.execute(select(func.count()).where(postings.c.closed_at.is_not(None))).scalar_one()


def passing(db: Connection) -> int:
    return db.execute(select(func.count()).where(PASSES)).scalar_one()


def undecided_by_verdict(db: Connection) -> dict[str | None, int]:
    return _tally(db, postings.c.verdict, UNDECIDED)


def by_decision(db: Connection) -> dict[str, int]:
    return _tally(db, postings.c.decision, postings.c.decision.is_not(None))


def _tally(db: Connection, column: Column[Any], condition: ColumnElement[bool]) -> dict[Any, int]:
    return dict(db.execute(select(column, func.count()).where(condition).group_by(column)).all())
