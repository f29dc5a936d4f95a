"""Queries on what is remembered about hosts between runs: robots.txt files, pauses and burst allowances."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from jobspiders.rules.clock import is_in_future
from jobspiders.store.schema.crawl import pauses, robots
from jobspiders.store.statements import upsert

_ROBOTS_FILE = select(robots.c.body, robots.c.fetched_at).where(robots.c.origin == bindparam("origin"))
_PAUSES = select(pauses).where(pauses.c.until > bindparam("now"))


class RobotsFile(NamedTuple):
    body: bytes
    fetched_at: datetime


class Pause(NamedTuple):
    """A time during which a host gets no requests."""

    until: datetime
    reason: str
    began_at: datetime | None = None

    def is_active(self, now: datetime) -> bool:
        return self.until > now and not is_in_future(self.began_at, now)


def robots_file(db: Connection, origin: str) -> RobotsFile | None:
    row = db.execute(_ROBOTS_FILE, {"origin": origin}).first()
    return RobotsFile(*row) if row else None


def save_robots_file(db: Connection, origin: str, file: RobotsFile) -> None:
    upsert(db, robots, [file._asdict() | {"origin": origin}])


def remove_robots_files(db: Connection, fetched_before: datetime) -> int:
    """Delete the robots.txt files that were fetched before then, and count them."""
    return db.execute(robots.delete().where(robots.c.fetched_at < fetched_before)).rowcount


def pauses_at(db: Connection, now: datetime) -> dict[str, Pause]:
    """Return the pauses that are active now, by download slot."""
    rows = db.execute(_PAUSES, {"now": now})
    return {row.slot: pause for row in rows if (pause := Pause(row.until, row.reason, row.began_at)).is_active(now)}


def last_pause_reason(db: Connection, slot: str) -> str | None:
    """Return why the slot was last paused, even if that pause is over."""
    return db.scalars(select(pauses.c.reason).where(pauses.c.slot == slot)).first()


def remove_pause(db: Connection, slot: str) -> None:
    db.execute(pauses.delete().where(pauses.c.slot == slot))


def save_pause(db: Connection, slot: str, pause: Pause) -> None:
    upsert(db, pauses, [pause._asdict() | {"slot": slot}])
