"""Puts a posting's facts and history into words, for `show` and the site."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from jobspiders.items import Record
from jobspiders.parsing.pay.money import format_pay
from jobspiders.store.ledger import Application

_DELISTED = {"closed": "closed", "removed": "its board was removed", "unchecked": "set aside: its board cannot be read"}
# The skill groups whose id is not their name.
SKILL_GROUP_NAMES = {
    "javascript": "JavaScript",
    "typescript": "TypeScript",
    "sql": "SQL",
    "ml": "Machine learning",
    "dataeng": "Data engineering",
    "ux": "UX",
    "project": "Project management",
    "comms": "Communication",
    "stakeholder": "Stakeholder management",
    "problem": "Problem solving",
    "devops": "DevOps",
}


class Detail(NamedTuple):
    """One labelled line, with the words of the posting that it was read from, or a note."""

    name: str
    value: str
    evidence: str | None = None


def facts_of(record: Record) -> list[Detail]:
    """Return the posting's facts. An unknown place, pay or sponsorship is stated; other unknowns are left out."""
    facts, posting, words = record.facts, record.posting, record.facts.evidence
    required = {True: "required", False: "not required", None: None}
    countries = ", ".join((*facts.countries, *["perhaps others"] * (facts.unplaced and bool(facts.countries))))
    details = (
        ("Countries", countries or "unknown", words.get("countries")),
        ("Workplace", facts.workplace, words.get("workplace")),
        ("Pay", format_pay(facts.pay) if facts.pay else "unknown", facts.pay.evidence if facts.pay else None),
        ("Internship", "yes" if facts.internship else None, words.get("internship")),
        ("Seniority", facts.seniority, words.get("seniority")),
        ("Season", record.season, words.get("season")),
        ("Employment", (facts.employment_type or "").replace("_", " "), words.get("employment_type")),
        ("Experience", None if facts.years is None else f"{facts.years}+ years", words.get("years")),
        ("Sponsorship", facts.sponsorship, words.get("sponsorship")),
        ("Citizenship", required[facts.citizenship], words.get("citizenship")),
        ("Clearance", required[facts.clearance], words.get("clearance")),
        ("Skills", _skills(record), None),
        ("Department", posting.department, None),
        ("Deadline", with_zone(posting.deadline) if posting.deadline else None, None),
        ("Source", ", ".join(filter(None, (record.source, facts.link and facts.link.link_class))), None),
    )
    return [Detail(name, value, evidence) for name, value, evidence in details if value]


def with_zone(moment: datetime) -> str:
    """Format a time in the employer's zone, and in the user's too if that differs."""
    local, stated = moment.astimezone(), f"{moment:%Y-%m-%d %H:%M %Z}"
    return stated if local.utcoffset() == moment.utcoffset() else f"{stated} ({local:%Y-%m-%d %H:%M %Z} here)"


def history_of(record: Record, application: Application | None) -> list[Detail]:
    """Return the posting's events in order, followed by those of its application."""
    is_in_ledger = application is not None and application.decision == record.decision
    ours = (
        (record.first_seen_at, "first seen"),
        (record.shown_at, "reported by `run`"),
        (record.sent_at, "sent in a digest"),
        (None if is_in_ledger else record.decided_at, f"marked {record.decision}"),
        (record.delisted_at, _DELISTED[record.delisted_reason or "closed"]),
    )
    events = [(record.posting.posted_at, "posted")] if record.posting.posted_at else []
    events += [(moment.astimezone(), what) for moment, what in ours if moment]
    details = [Detail(f"{moment:%Y-%m-%d}", what) for moment, what in sorted(events, key=lambda event: event[0])]
    return details + list(steps_of(application) if application else ())


def steps_of(application: Application) -> Iterator[Detail]:
    """Yield a line for each step of an application."""
    for place, step in enumerate(application.history):
        channel = f" through {application.channel}" if application.channel and place == 0 else ""
        yield Detail(f"{step.at:%Y-%m-%d}" if step.at else "undated", step.stage + channel, step.note)


def _skills(record: Record) -> str:
    groups = (SKILL_GROUP_NAMES.get(group, group.capitalize()) for group in record.facts.skills_base)
    names = (*groups, *record.facts.skills_extended, *record.skills_llm)
    return ", ".join({name.casefold(): name for name in names}.values())
