"""Finds the dates that the user must not miss: follow-ups, interviews and deadlines."""

from datetime import date, datetime, time, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from jobspiders.items import Record
from jobspiders.rules.identity import short_hash
from jobspiders.store import ledger, postings
from jobspiders.store.ledger import Application, Step, job_name
from jobspiders.store.schema.crawl import postings as table

FOLLOW_UP_AFTER = timedelta(days=14)  # of silence. The suggestion lapses after as many days again
EventKind = Literal["next step", "follow-up", "stage", "deadline"]
_NOTICE_DAYS: dict[EventKind, int] = {"next step": 0, "follow-up": 0, "stage": 1, "deadline": 3}


class Event(NamedTuple):
    """Something to do or to attend on one day."""

    day: date
    kind: EventKind
    what: str
    job: str
    url: str | None
    key: str  # stays the same when the event moves to another day
    at: datetime | None = None  # if its time of day is known
    number: int | None = None  # of its application
    posting_id: str | None = None

    @property
    def notice_days(self) -> int:
        """How many days ahead the user is reminded."""
        return _NOTICE_DAYS[self.kind]

    def is_due(self, today: date) -> bool:
        return (self.day - today).days <= self.notice_days

    def when(self, today: date) -> str:
        """Return the day in words, such as "tomorrow at 14:30" or "3 Feb 2027"."""
        near = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get((self.day - today).days)
        return (near or f"{self.day.day} {self.day:%b %Y}") + (f" at {self.at:%H:%M}" if self.at else "")


def events(db: Connection, now: datetime) -> list[Event]:
    """Return the events of all applications, and the deadlines of starred and interesting postings, in order."""
    today = now.astimezone().date()
    wanted = table.c.decision.is_not(None) & table.c.decision.in_(("interested", "starred"))
    saved = postings.where(db, wanted, table.c.deadline.is_not(None))
    found = [each for record in saved if not record.closed_at and (each := _deadline(record)) and each.day >= today]
    found += [event for application in ledger.applications(db) for event in events_of(application, now)]
    return sorted(found, key=_order)


def events_of(application: Application, now: datetime) -> list[Event]:
    """Return what lies ahead for an application, in order. A next step stays until the user changes it."""
    if application.stage in ("rejected", "withdrawn"):
        return []

    def event(day: date, kind: EventKind, what: str, at: datetime | None = None, place: int = 0) -> Event:
        key = short_hash(application.id, application.company, kind, place)
        return Event(day, kind, what, application.name, application.url, key, at, application.id)

    today, found = now.astimezone().date(), []
    for place, step in enumerate(application.history):
        if step.at and _lies_ahead(step, step.at, now):
            at = local_time(step)
            what = {"applied": "Apply", "interviewing": "Interview"}.get(step.stage, step.stage.capitalize())
            found.append(event((at or step.at).date(), "stage", what, at, place))
    if application.deadline and application.deadline >= today:
        found.append(event(application.deadline, "deadline", "Deadline"))
    if application.next_step_on:
        found.append(event(application.next_step_on, "next step", application.next_step or "Follow up"))
    last = max((step.at.date() for step in application.steps if step.at), default=None)
    is_waiting = not found and application.stage != "offer"
    if is_waiting and last and today - last <= 2 * FOLLOW_UP_AFTER:
        found.append(event(last + FOLLOW_UP_AFTER, "follow-up", application.next_step or "Follow up"))
    return sorted(found, key=_order)


def local_time(step: Step) -> datetime | None:
    """Return a step's moment in the user's zone, or None if only its day is known.

    A time that was typed or imported without a zone is stored as UTC, and means the user's own clock.
    """
    if step.at is None or step.at.time() == time():
        return None
    return (step.at if step.at.utcoffset() else step.at.replace(tzinfo=None)).astimezone()


def _lies_ahead(step: Step, at: datetime, now: datetime) -> bool:
    """Return whether a step is still to come. An interview with no time of day is, until its day ends."""
    if moment := local_time(step):
        return moment > now
    days_left = (at.date() - now.astimezone().date()).days
    return days_left > 0 or (days_left == 0 and step.stage == "interviewing")


def _deadline(record: Record) -> Event | None:
    if (moment := record.posting.deadline) is None:
        return None
    at = None if moment.time() == time() else moment.astimezone()
    job = job_name(record.posting.title, record.posting.company)
    return Event(
        (at or moment).date(), "deadline", "Last day to apply", job, record.link, record.id, at, None, record.id
    )


def _order(event: Event) -> tuple[date, time]:
    return event.day, event.at.time() if event.at else time()
