"""Queries on which matches each channel has accepted, and which are still pending."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select

from jobspiders.items import MATCHES, Record, utc_now
from jobspiders.rules.clock import is_recent
from jobspiders.store.postings import in_order
from jobspiders.store.schema.crawl import BEST_FIRST, UNDECIDED, boards, postings
from jobspiders.store.schema.delivery import channels, deferred_mail, deliveries, sent_notices
from jobspiders.store.snoozes import is_snoozed
from jobspiders.store.statements import chunks, insert_new, upsert

QUICK_RETRIES, RETRY_PAUSE = 3, timedelta(minutes=5)
_UNSENT = UNDECIDED & postings.c.sent_at.is_(None)
_PENDING = _UNSENT & postings.c.verdict.in_(MATCHES)
_OF_POSTING = deliveries.c.posting_id == postings.c.id


class Sending(NamedTuple):
    """When a posting was sent, and to which channel."""

    sent_at: datetime
    channel: str


class Incident(NamedTuple):
    """One continuous fault of a board, a channel or scoring.

    `subject` names which, and `incident` tells its faults apart.
    """

    subject: str
    incident: str


class DeferredMail(NamedTuple):
    """A message that the mail server accepted for other recipients, and deferred for this one."""

    recipient: str
    message_id: str
    message: str
    deferred_at: datetime


class BoardProblem(NamedTuple):
    """The columns of a board that decide whether the user gets a notice about it."""

    id: int
    problem: str | None
    problem_seconds: int
    failing_since: datetime | None
    read_at: datetime

    @property
    def kind(self) -> str:
        return "failing" if self.failing_since else self.problem or "failing"


@dataclass
class ChannelStatus:
    """The last success and failure of a channel, or of the tracker."""

    name: str
    sent_at: datetime | None = None
    fingerprint: str | None = None
    failed_at: datetime | None = None
    failures: int = 0

    def sent_within(self, window: timedelta, now: datetime) -> bool:
        return is_recent(self.sent_at, window, now)

    def is_paused(self, now: datetime) -> bool:
        """Return whether to wait before the next retry. Providers lock an account that keeps failing to log in."""
        return self.failures >= QUICK_RETRIES and is_recent(self.failed_at, RETRY_PAUSE, now)


def channel_status(db: Connection, name: str) -> ChannelStatus:
    """Return a channel's status, which is blank if it was never used."""
    row = db.execute(select(channels).where(channels.c.name == name)).first()
    return ChannelStatus(*row) if row else ChannelStatus(name)


def channel_statuses(db: Connection) -> dict[str, ChannelStatus]:
    """Return the status of every known channel, by name."""
    return {row.name: ChannelStatus(*row) for row in db.execute(select(channels))}


def add_channels(db: Connection, names: Iterable[str]) -> None:
    """Record that these channels exist, so that matches stay pending for them."""
    insert_new(db, channels, [asdict(ChannelStatus(name)) for name in names])


def retire_if_idle(db: Connection, name: str, since: datetime) -> None:
    """Delete a channel that no process has tried since `since`, although older matches are pending for it."""
    last = channel_status(db, name)
    if any(moment and moment >= since for moment in (last.sent_at, last.failed_at)):
        return
    overdue = exists().where(_OF_POSTING, deliveries.c.sent_at < since)
    if db.scalar(select(postings.c.id).where(_PENDING, overdue, ~_was_sent_to(name), ~is_snoozed(utc_now())).limit(1)):
        db.execute(channels.delete().where(channels.c.name == name))


def succeeded(db: Connection, name: str, now: datetime, fingerprint: str | None = None) -> None:
    """Record a successful send, and reset the channel's count of failures."""
    upsert(db, channels, [asdict(ChannelStatus(name, now, fingerprint))])


def failed(db: Connection, name: str, now: datetime) -> None:
    """Count one more failure of the channel."""
    upsert(db, channels, [{"name": name, "failed_at": now, "failures": channel_status(db, name).failures + 1}])


def clear_failures(db: Connection, name: str) -> None:
    """Record that a channel works again, so that its unsent matches need not wait for the next retry."""
    db.execute(channels.update().where(channels.c.name == name).values(failures=0, failed_at=None))


def attempt(db: Connection, name: str, ids: Iterable[str], now: datetime) -> None:
    """Record a send as failed until it succeeds, and check that the store has room to record its success.

    Otherwise a full disk would make the same digest go out again and again.
    """
    with db.begin_nested() as dry_run:
        accepted(db, name, ids, (), now)
        dry_run.rollback()
    failed(db, name, now)


def unsent_to(db: Connection, channel: str, limit: int) -> list[Record]:
    """Return the matches that were not sent to this channel yet, best first. A snoozed one waits."""
    is_due = ~_was_sent_to(channel) & ~is_snoozed(utc_now())
    best = select(postings.c.id).where(_PENDING, is_due).order_by(*BEST_FIRST, postings.c.id).limit(limit)
    return in_order(db, db.scalars(best))  # sorting whole rows takes several times as long


def _was_sent_to(channel: str) -> ColumnElement[bool]:
    return exists().where(_OF_POSTING, deliveries.c.channel == channel)


def backlog_unscored(db: Connection) -> int:
    """Return the number of backlog postings that are still waiting for a score."""
    unscored = or_(postings.c.verdict.is_(None), postings.c.verdict == "waiting")
    return db.execute(select(func.count()).where(_UNSENT, unscored, postings.c.backlog.is_(True))).scalar_one()


def accepted(db: Connection, channel: str, ids: Iterable[str], incidents: Iterable[Incident], now: datetime) -> None:
    """Record that the channel accepted these postings, and the notices about these incidents."""
    insert_new(db, deliveries, [{"posting_id": each, "channel": channel, "sent_at": now} for each in ids])
    insert_new(db, sent_notices, [{"channel": channel, **incident._asdict()} for incident in incidents])


def refused(db: Connection, channel: str, ids: Iterable[str], now: datetime) -> None:
    """Record that the channel refused these postings, and accepted a notice that names them."""
    rows = [{"posting_id": each, "channel": channel, "sent_at": now, "refused": True} for each in ids]
    insert_new(db, deliveries, rows)


def stored_ids(db: Connection, ids: Iterable[str]) -> list[str]:
    """Return those of the ids that are stored. A store that was restored from a backup may lack some."""
    return [each for chunk in chunks(ids) for each in db.scalars(select(postings.c.id).where(postings.c.id.in_(chunk)))]


def defer(db: Connection, mails: Iterable[DeferredMail]) -> None:
    """Keep these messages for a later retry."""
    insert_new(db, deferred_mail, [mail._asdict() for mail in mails])


def deferred_since(db: Connection) -> dict[str, datetime]:
    """Return, for each recipient who has mail waiting, when the oldest message was deferred."""
    query = select(deferred_mail.c.recipient, func.min(deferred_mail.c.deferred_at))
    return {row[0]: row[1] for row in db.execute(query.group_by(deferred_mail.c.recipient))}


def oldest_deferred(db: Connection, recipient: str) -> DeferredMail | None:
    query = select(deferred_mail).where(deferred_mail.c.recipient == recipient).order_by(deferred_mail.c.deferred_at)
    row = db.execute(query.limit(1)).first()
    return DeferredMail(*row) if row else None


def remove_deferred(db: Connection, mail: DeferredMail) -> None:
    """Delete a deferred message that needs no more retries."""
    its_row = (deferred_mail.c.recipient == mail.recipient) & (deferred_mail.c.message_id == mail.message_id)
    db.execute(deferred_mail.delete().where(its_row))


def drop_deferred(db: Connection, recipient: str) -> None:
    """Delete all deferred messages of one recipient."""
    db.execute(deferred_mail.delete().where(deferred_mail.c.recipient == recipient))


def mark_sent(db: Connection, names: Collection[str], now: datetime) -> None:
    """Set `sent_at` on the matches that every one of these channels has had."""
    channel_count = select(func.count()).where(_OF_POSTING, deliveries.c.channel.in_(names)).scalar_subquery()
    db.execute(postings.update().where(_PENDING, channel_count == len(names)).values(sent_at=now))


def sent_in(db: Connection, posting_id: str) -> list[Sending]:
    """Return each delivery of a posting, oldest first."""
    query = select(deliveries).where(deliveries.c.posting_id == posting_id)
    return [
        Sending(row.sent_at, f"{row.channel}, which refused it and took only a notice" if row.refused else row.channel)
        for row in db.execute(query.order_by(deliveries.c.sent_at, deliveries.c.channel))
    ]


def trim(db: Connection, before: datetime) -> int:
    """Delete the deliveries of postings that closed before then, and count them.

    `sent_at` keeps those from repeating.
    """
    done = exists().where(_OF_POSTING, postings.c.closed_at < before, postings.c.sent_at.is_not(None))
    return db.execute(deliveries.delete().where(done)).rowcount


def board_problems(db: Connection) -> list[BoardProblem]:
    """Return the watched boards that fail, are read in part or have gone empty.

    One that was always empty is healthy.
    """
    emptied = (boards.c.problem == "vacant") & boards.c.had_postings.is_(True)
    unhealthy = or_(boards.c.failing_since.is_not(None), boards.c.problem == "partial", emptied)
    query = select(*(boards.c[name] for name in BoardProblem._fields)).where(
        boards.c.watched, ~boards.c.paused, unhealthy
    )
    return [BoardProblem(*row) for row in db.execute(query)]


def reported_incidents(db: Connection, channel: str) -> set[Incident]:
    """Return the incidents that this channel has had a notice about."""
    query = select(sent_notices.c.subject, sent_notices.c.incident)
    return {Incident(*row) for row in db.execute(query.where(sent_notices.c.channel == channel))}


def forget(db: Connection, subjects: Iterable[str]) -> None:
    """Delete the reported incidents of these subjects, so that a new fault is reported again."""
    for chunk in chunks(subjects):
        db.execute(sent_notices.delete().where(sent_notices.c.subject.in_(chunk)))
