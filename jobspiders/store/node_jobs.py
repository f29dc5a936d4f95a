"""Queries on the jobs that a coordinator gives to nodes. A node may store listings only while its job exists."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, func, select

from jobspiders.store.schema.nodes import share_reports, shares
from jobspiders.store.statements import upsert

State = Literal["waiting", "running", "done", "failed"]


class Standing(NamedTuple):
    """A job's state, its messages, and the number of boards that it has reported."""

    state: State
    remarks: list[str]  # the warnings of one that is done, or why it failed
    reported: int


def add(db: Connection, share_id: str, orders: dict[str, Any]) -> None:
    """Store a job that is waiting for its node."""
    db.execute(shares.insert().values(id=share_id, orders=orders, state="waiting", remarks=[]))


def begin(db: Connection, share_id: str) -> dict[str, Any] | None:
    """Mark a job as running and return its config, or None if it was withdrawn or has begun already."""
    waiting = shares.update().where(shares.c.id == share_id, shares.c.state == "waiting")
    orders: dict[str, Any] | None = db.scalar(waiting.values(state="running").returning(shares.c.orders))
    return orders


def exists(db: Connection, share_id: str) -> bool:
    return db.scalar(select(shares.c.id).where(shares.c.id == share_id)) is not None


def report(db: Connection, share_id: str, reports: Mapping[int, object]) -> None:
    """Store a job's reports, by board id."""
    rows = [{"share_id": share_id, "board_id": key, "report": each} for key, each in reports.items()]
    upsert(db, share_reports, rows)


def end(db: Connection, share_id: str, state: State, remarks: Sequence[str]) -> None:
    """Record how a job ended, with its warnings or the reason for its failure."""
    db.execute(shares.update().where(shares.c.id == share_id).values(state=state, remarks=remarks))


def standing(db: Connection, share_id: str) -> Standing:
    """Return a job's status. A withdrawn job counts as failed."""
    reported = select(func.count()).where(share_reports.c.share_id == share_id).scalar_subquery()
    row = db.execute(select(shares.c.state, shares.c.remarks, reported).where(shares.c.id == share_id)).first()
    return Standing(*row) if row else Standing("failed", ["its job was withdrawn"], 0)


def withdraw(db: Connection, share_id: str) -> dict[int, dict[str, Any]]:
    """Delete a job, and return its reports by board id."""
    query = select(share_reports.c.board_id, share_reports.c.report).where(share_reports.c.share_id == share_id)
    reports = dict(db.execute(query).all())
    db.execute(shares.delete().where(shares.c.id == share_id))
    return reports


def withdraw_all(db: Connection) -> None:
    db.execute(shares.delete())


def forget_reports(db: Connection, share_id: str) -> None:
    db.execute(share_reports.delete().where(share_reports.c.share_id == share_id))
