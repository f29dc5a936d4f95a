"""Describes each application as it stands today, and counts how often employers answer."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

from sqlalchemy import Connection

from jobspiders.items import Record
from jobspiders.parsing.titles.words import fold
from jobspiders.store import agenda, ledger, postings
from jobspiders.store.agenda import Event
from jobspiders.store.ledger import Application
from jobspiders.triage.decisions import STAGES

Order = Literal["date", "company", "stage", "next"]
NO_CHANNEL = "not recorded"


@dataclass(frozen=True)
class Standing:
    """An application with its stored posting, if there is one, and what comes next."""

    application: Application
    record: Record | None
    events: list[Event]  # the earliest first

    @property
    def latest_note(self) -> str | None:
        """The posting's note if that was written apart from the steps, and otherwise that of the latest step."""
        notes = [step.note for step in self.application.history if step.note]
        if self.record and self.record.note and self.record.note not in notes:
            return self.record.note
        return notes[-1] if notes else None

    @property
    def is_taken_down(self) -> bool:
        """Whether its board no longer lists the job. A board that is not being read shows nothing either way."""
        return bool(self.record and self.record.delisted_at and self.record.delisted_reason in ("closed", None))


@dataclass(frozen=True)
class Funnel:
    """How far the applications through one channel have got."""

    channel: str
    applied: int
    answered: int  # with an interview, an offer or a rejection
    interviews: int
    offers: int

    @property
    def response_rate(self) -> float:
        return self.answered / self.applied


def standings(db: Connection, now: datetime, applications: list[Application] | None = None) -> list[Standing]:
    """Return the standing of these applications, or of all, the latest first."""
    applications = ledger.applications(db) if applications is None else applications
    records = {each.id: each for each in postings.by_ids(db, [a.posting_id for a in applications if a.posting_id])}
    return [Standing(each, records.get(each.posting_id or ""), agenda.events_of(each, now)) for each in applications]


def selected(standings: list[Standing], stage: str, words: str, order: Order) -> list[Standing]:
    """Return the applications at a stage, or at any, that have all the words somewhere in what the user wrote."""
    wanted = fold(words).split()
    found = [each for each in standings if stage in ("", each.application.stage)]
    found = [each for each in found if not wanted or all(word in _all_text(each) for word in wanted)]
    return sorted(found, key=_ORDERS[order])


def _all_text(standing: Standing) -> str:
    each = standing.application
    texts = (each.name, each.channel, each.contacts, each.next_step, each.cv_version, standing.latest_note)
    return fold(" ".join(filter(None, (*texts, *each.extra.values(), *(step.note for step in each.history)))))


_ORDERS: dict[Order, Callable[[Standing], Any]] = {
    "date": lambda each: 0,  # as the ledger gives them
    "company": lambda each: fold(each.application.company or ""),
    "stage": lambda each: STAGES.index(each.application.stage),
    "next": lambda each: each.events[0].day if each.events else date.max,
}


def funnel(applications: list[Application]) -> list[Funnel]:
    """Return a funnel for each channel, the most used first, and one for all channels if there are several."""
    by_channel: dict[str, list[Application]] = defaultdict(list)
    for each in applications:
        by_channel[(each.channel or NO_CHANNEL).casefold()].append(each)
    funnels = [_funnel(group[0].channel or NO_CHANNEL, group) for group in by_channel.values()]
    funnels.sort(key=lambda each: (-each.applied, each.channel))
    return [*funnels, _funnel("All", applications)] if len(funnels) > 1 else funnels


def _funnel(channel: str, applications: list[Application]) -> Funnel:
    reached = [{step.stage for step in each.steps} for each in applications]

    def count(*stages: str) -> int:
        return sum(not each.isdisjoint(stages) for each in reached)

    interviews = count("interviewing", "offer")
    return Funnel(channel, len(reached), count("interviewing", "offer", "rejected"), interviews, count("offer"))
