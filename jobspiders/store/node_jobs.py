"""Queries on the jobs that a coordinator gives to nodes. A node may store listings only while its job exists."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, func, select

from jobspiders.store.schema.nodes import node_jobs, node_reports
from jobspiders.store.statements import upsert

State = Literal["waiting", "running", "done", "failed"]


class JobStatus(NamedTuple):
    """A job's state, its messages, and the number of boards that it has reported."""

    state: State
    messages: list[str]  # the warnings of one that is done, or why it failed
    reported: int


def add(db: Connection, job_id: str, config: dict[str, Any]) -> None:
    """Store a job that is waiting for its node."""
    db.execute(node_jobs.insert().values(id=job_id, config=config, state="waiting", messages=[]))


def begin(db: Connection, job_id: str) -> dict[str, Any] | None:
    """Mark a job as running and return its config, or None if it was withdrawn or has begun already."""
    waiting = node_jobs.update().where(node_jobs.c.id == job_id, node_jobs.c.state == "waiting")
    config: dict[str, Any] | None = db.scalar(waiting.values(state="running").returning(node_jobs.c.config))
    return config


def exists(db: Connection, job_id: str) -> bool:
    return db.scalar(select(node_jobs.c.id).where(node_jobs.c.id == job_id)) is not None


def report(db: Connection, job_id: str, reports: Mapping[int, object]) -> None:
    """Store a job's reports, by board id."""
    rows = [{"job_id": job_id, "board_id": key, "report": each} for key, each in reports.items()]
    upsert(db, node_reports, rows)


def end(db: Connection, job_id: str, state: State, messages: Sequence[str]) -> None:
    """Record how a job ended, with its warnings or the reason for its failure."""
    db.execute(node_jobs.update().where(node_jobs.c.id == job_id).values(state=state, messages=messages))


def status(db: Connection, job_id: str) -> JobStatus:
    """Return a job's status. A withdrawn job counts as failed."""
    reported = select(func.count()).where(node_reports.c.job_id == job_id).scalar_subquery()
    row = db.execute(select(node_jobs.c.state, node_jobs.c.messages, reported).where(node_jobs.c.id == job_id)).first()
    return JobStatus(*row) if row else JobStatus("failed", ["its job was withdrawn"], 0)


def withdraw(db: Connection, job_id: str) -> dict[int, dict[str, Any]]:
    """Delete a job, and return its reports by board id."""
    query = select(node_reports.c.board_id, node_reports.c.report).where(node_reports.c.job_id == job_id)
    reports = dict(db.execute(query).all())
    db.execute(node_jobs.delete().where(node_jobs.c.id == job_id))
    return reports


def withdraw_all(db: Connection) -> None:
    db.execute(node_jobs.delete())


def forget_reports(db: Connection, job_id: str) -> None:
    db.execute(node_reports.delete().where(node_reports.c.job_id == job_id))
