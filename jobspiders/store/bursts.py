"""Keeps how much of a host's burst allowance is used, for the next process that takes the host's lock."""

from datetime import datetime

from sqlalchemy import Connection, select

from jobspiders.store.schema.nodes import bursts
from jobspiders.store.statements import upsert


def paid_until(db: Connection, slot: str) -> datetime | None:
    """Return when the requests already sent to this slot would have ended at its steady rate."""
    moment: datetime | None = db.scalar(select(bursts.c.paid_until).where(bursts.c.slot == slot))
    return moment


def save(db: Connection, slot: str, until: datetime) -> None:
    upsert(db, bursts, [{"slot": slot, "paid_until": until}])
