"""Queries on what each channel is owed, and what it has had."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select

from jobspiders.items import MATCHES, Record
from jobspiders.rules.clock import is_recent
from jobspiders.store.postings import where
from jobspiders.store.schema.crawl import BEST_FIRST, UNDECIDED, boards, postings
from jobspiders.store.schema.delivery import channels, deferred_mail, deliveries, told
from jobspiders.store.statements import chunks, insert_new, upsert

QUICK_RETRIES, RETRY_PAUSE = 3, timedelta(minutes=5)
_UNSENT = UNDECIDED & postings.c.sent_at.is_(None)
_OWED = _UNSENT & postings.c.verdict.in_(MATCHES)
_ITS_DELIVERIES = deliveries.c.posting_id == postings.c.id


class Sending(NamedTuple):
    sent_at: datetime
    channel: str


class Spell(NamedTuple):
    """One stretch of trouble with a board, a channel or scoring."""

    subject: str
    spell: str


class DeferredMail(NamedTuple):
    """A message that the mail server accepted for other recipients, and put off for this one."""

    recipient: str
    message_id: str
    message: str
    deferred_at: datetime


class Ailment(NamedTuple):
    """As much of a board as tells whether its trouble is news."""

    id: int
    trouble: str | None
    trouble_seconds: int
    failing_since: datetime | None
    read_at: datetime


@dataclass
class Standing:
    """How a channel, or the tracker, last fared."""

    name: str
    sent_at: datetime | None = None
    fingerprint: str | None = None
    failed_at: datetime | None = None
    failures: int = 0

    def sent_within(self, window: timedelta, now: datetime) -> bool:
        return is_recent(self.sent_at, window, now)

    def is_resting(self, now: datetime) -> bool:
        """Providers lock an account that keeps failing to log in, so only the first retries come at once."""
        return self.failures >= QUICK_RETRIES and is_recent(self.failed_at, RETRY_PAUSE, now)


def standing(db: Connection, name: str) -> Standing:
    row = db.execute(select(channels).where(channels.c.name == name)).first()
    return Standing(*row) if row else Standing(name)


def standings(db: Connection) -> dict[str, Standing]:
    return {row.name: Standing(*row) for row in db.execute(select(channels))}


def enrol(db: Connection, names: Iterable[str]) -> None:
    insert_new(db, channels, [asdict(Standing(name)) for name in names])


def retire_if_idle(db: Connection, name: str, since: datetime) -> None:
    """Forget a channel that nothing has tried since then, though it was already owed what another had had."""
    last = standing(db, name)
    if any(moment and moment >= since for moment in (last.sent_at, last.failed_at)):
        return
    overdue = exists().where(_ITS_DELIVERIES, deliveries.c.sent_at < since)
    if db.scalar(select(postings.c.id).where(_OWED, overdue, ~_had_by(name)).limit(1)):
        db.execute(channels.delete().where(channels.c.name == name))


def succeeded(db: Connection, name: str, now: datetime, fingerprint: str | None = None) -> None:
    upsert(db, channels, [asdict(Standing(name, now, fingerprint))])


def failed(db: Connection, name: str, now: datetime) -> None:
    upsert(db, channels, [{"name": name, "failed_at": now, "failures": standing(db, name).failures + 1}])


def attempt(db: Connection, name: str, ids: Iterable[str], now: datetime) -> None:
    """Counts as failed until it succeeds. A digest that a full disk could not record would be sent again and again."""
    with db.begin_nested() as rehearsal:
        accepted(db, name, ids, (), now)
        rehearsal.rollback()
    failed(db, name, now)


def owed_to(db: Connection, channel: str, limit: int) -> list[Record]:
    """The matches that this channel has not had, best first."""
    return where(db, _OWED, ~_had_by(channel), order_by=(*BEST_FIRST, postings.c.id), limit=limit)


def _had_by(channel: str) -> ColumnElement[bool]:
    return exists().where(_ITS_DELIVERIES, deliveries.c.channel == channel)


def backlog_unscored(db: Connection) -> int:
    unscored = or_(postings.c.verdict.is_(None), postings.c.verdict == "waiting")
    return db.execute(select(func.count()).where(_UNSENT, unscored, postings.c.backlog.is_(True))).scalar_one()


def accepted(db: Connection, channel: str, ids: Iterable[str], spells: Iterable[Spell], now: datetime) -> None:
    insert_new(db, deliveries, [{"posting_id": each, "channel": channel, "sent_at": now} for each in ids])
    insert_new(db, told, [{"channel": channel, **spell._asdict()} for spell in spells])


def refused(db: Connection, channel: str, ids: Iterable[str], now: datetime) -> None:
    """Record that the channel refused these postings, and accepted a notice that names them."""
    rows = [{"posting_id": each, "channel": channel, "sent_at": now, "refused": True} for each in ids]
    insert_new(db, deliveries, rows)


def stored_ids(db: Connection, ids: Iterable[str]) -> list[str]:
    """Return those of the ids that the store has. One that was restored from a backup may lack some."""
    return [each for chunk in chunks(ids) for each in db.scalars(select(postings.c.id).where(postings.c.id.in_(chunk)))]


def defer(db: Connection, mails: Iterable[DeferredMail]) -> None:
    insert_new(db, deferred_mail, [mail._asdict() for mail in mails])


def deferred_since(db: Connection) -> dict[str, datetime]:
    """Return, for each recipient who has mail waiting, when the oldest of it was put off."""
    query = select(deferred_mail.c.recipient, func.min(deferred_mail.c.deferred_at))
    return {row[0]: row[1] for row in db.execute(query.group_by(deferred_mail.c.recipient))}


def oldest_deferred(db: Connection, recipient: str) -> DeferredMail | None:
    query = select(deferred_mail).where(deferred_mail.c.recipient == recipient).order_by(deferred_mail.c.deferred_at)
    row = db.execute(query.limit(1)).first()
    return DeferredMail(*row) if row else None


def settle(db: Connection, mail: DeferredMail) -> None:
    its_row = (deferred_mail.c.recipient == mail.recipient) & (deferred_mail.c.message_id == mail.message_id)
    db.execute(deferred_mail.delete().where(its_row))


def drop_deferred(db: Connection, recipient: str) -> None:
    db.execute(deferred_mail.delete().where(deferred_mail.c.recipient == recipient))


def mark_sent(db: Connection, names: Collection[str], now: datetime) -> None:
    """Set `sent_at` on the matches that every one of these channels has had."""
    had_by = select(func.count()).where(_ITS_DELIVERIES, deliveries.c.channel.in_(names)).scalar_subquery()
    db.execute(postings.update().where(_OWED, had_by == len(names)).values(sent_at=now))


def sent_in(db: Connection, posting_id: str) -> list[Sending]:
    query = select(deliveries).where(deliveries.c.posting_id == posting_id)
    return [
        Sending(row.sent_at, f"{row.channel}, which refused it and took only a notice" if row.refused else row.channel)
        for row in db.execute(query.order_by(deliveries.c.sent_at, deliveries.c.channel))
    ]


def trim(db: Connection, before: datetime) -> int:
    """Forget which channel had the postings that closed before then. Their own `sent_at` keeps them from repeating."""
    done = exists().where(_ITS_DELIVERIES, postings.c.closed_at < before, postings.c.sent_at.is_not(None))
    return db.execute(deliveries.delete().where(done)).rowcount


def ailments(db: Connection) -> list[Ailment]:
    """Of the watched boards. One that has always been empty is not ailing."""
    emptied = (boards.c.trouble == "vacant") & boards.c.had_postings.is_(True)
    ailing = or_(boards.c.failing_since.is_not(None), boards.c.trouble == "partial", emptied)
    query = select(*(boards.c[name] for name in Ailment._fields)).where(boards.c.watched.is_(True), ailing)
    return [Ailment(*row) for row in db.execute(query)]


def told_to(db: Connection, channel: str) -> set[Spell]:
    return {Spell(*row) for row in db.execute(select(told.c.subject, told.c.spell).where(told.c.channel == channel))}


def forget(db: Connection, subjects: Iterable[str]) -> None:
    for chunk in chunks(subjects):
        db.execute(told.delete().where(told.c.subject.in_(chunk)))
