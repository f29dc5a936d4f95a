"""Keeps how much of a host's burst allowance is used, for the next process that takes the host's lock."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from jobspiders.store.schema.nodes import bursts
from jobspiders.store.statements import upsert

_PAID_UNTIL = select(bursts.c.paid_until).where(bursts.c.slot == bindparam("slot"))


def paid_until(db: Connection, slot: str) -> datetime | None:
    """Return when the requests already sent to this slot would have ended at its steady rate."""
    moment: datetime | None = db.scalar(_PAID_UNTIL, {"slot": slot})
    return moment


def save(db: Connection, slot: str, until: datetime) -> None:
    upsert(db, bursts, [{"slot": slot, "paid_until": until}])
