"""How much of a host's burst is spent, kept for the process whose turn is next."""

from datetime import datetime

from sqlalchemy import Connection, select

from jobspiders.store.schema.nodes import bursts
from jobspiders.store.statements import upsert


def paid_until(db: Connection, slot: str) -> datetime | None:
    moment: datetime | None = db.scalar(select(bursts.c.paid_until).where(bursts.c.slot == slot))
    return moment


def save(db: Connection, slot: str, until: datetime) -> None:
    upsert(db, bursts, [{"slot": slot, "paid_until": until}])
