"""Keeps a posting out of the user's lists for some days, without a decision."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import Connection

from jobspiders.errors import InputError
from jobspiders.items import Record
from jobspiders.store import postings, snoozes
from jobspiders.triage.actions import describe
from jobspiders.triage.history import recording
from jobspiders.triage.states import SnoozeState

MAX_DAYS = 90
TIME_TO_APPLY = timedelta(days=2)


def snooze(db: Connection, ids: Collection[str], days: int, now: datetime) -> int | None:
    """Snooze postings, or with 0 days bring them back, and return the change's id.

    A snooze ends early enough to apply before the deadline.
    """
    records = postings.in_order(db, ids)
    until = _end(records, days, now) if days else None
    verb = f"Snoozed until {until.astimezone().day} {until.astimezone():%b}" if until else "Ended the snooze"
    with recording(db, describe(verb, records), [SnoozeState(record.id) for record in records], now) as result:
        for record in records:
            snoozes.set_end(db, record.id, until)
    return result.change_id


def _end(records: list[Record], days: int, now: datetime) -> datetime:
    if not 0 < days <= MAX_DAYS:
        raise InputError(f"A snooze can last from 1 to {MAX_DAYS} days.")
    if any(record.decision or record.filtered or record.closed_at for record in records):
        raise InputError("Only an open job that is neither decided nor filtered can be snoozed.")
    morning = (now.astimezone() + timedelta(days=days)).replace(hour=5, minute=0, second=0, microsecond=0)
    deadlines = [deadline for each in records if (deadline := each.posting.deadline) and deadline > now]
    until = min([morning, *(deadline - TIME_TO_APPLY for deadline in deadlines)])
    if until <= now:
        raise InputError("This job's deadline is too close for a snooze.")
    return until
