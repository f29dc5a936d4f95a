"""Builds cards: what a digest or the tracker says about one match, in any format."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from urllib.parse import quote

from sqlalchemy import Connection

from jobspiders.items import Kind, Record
from jobspiders.parsing.text import strip_control_chars
from jobspiders.parsing.urls import is_web_link
from jobspiders.rules.credits import credited_name
from jobspiders.rules.entries import MAX_PLACES_SHOWN, Entry, Opening
from jobspiders.rules.identity import company_key
from jobspiders.store import ledger
from jobspiders.store.entries import entries
from jobspiders.store.statements import chunks

MAX_SIBLINGS = 100  # in one card, so that a card always fits in a mail


class Anchor(NamedTuple):
    """A link with its label."""

    label: str
    target: str
    note: str = ""  # the pay and deadline that hold for this link, and not for the whole card

    @property
    def url(self) -> str | None:
        """The target if it is a web link, escaped so that nothing in it ends a link in HTML, Markdown or text."""
        return quote(self.target, safe="%/:?#&=+,;$!") if is_web_link(self.target) else None


@dataclass(frozen=True)
class Card:
    """The texts and links of one match. Every text is one line, and is not escaped yet."""

    ids: list[str]
    score: int | None
    fit: int
    title: str
    company: str
    places: str
    pay: str
    date: str
    deadline: str
    role_tag: str
    season: str
    reason: str
    to_check: str
    flags: list[str]
    links: list[Anchor]
    credits: list[Anchor]
    is_backlog: bool
    page_url: str = ""  # on the owner's site. It holds no secret, and opening it changes nothing

    @property
    def name(self) -> str:
        return " at ".join(filter(None, (self.title, self.company)))


def cards(db: Connection, records: list[Record], *, personal: bool = False) -> list[Card]:
    """Return a card for each entry, in order. `personal` allows links from alert mail, which only the user may see."""
    applied_at = {company_key(each.company) for each in ledger.applications(db) if each.company} if records else set()
    return [
        card(Entry(siblings, entry.applied_earlier), applied_at, personal=personal)
        for entry in entries(db, records)
        for siblings in chunks(entry.records, MAX_SIBLINGS)
    ]


def card(entry: Entry, applied_at: set[str], *, personal: bool = False) -> Card:
    """Return the card of one entry. `applied_at` holds the keys of the companies that the user has applied to."""
    lead, records = entry.lead, entry.records
    known_employer = bool(lead.posting.company) and company_key(lead.posting.company or "") in applied_at
    pay, deadlines = entry.common_pay, {_deadline(record.posting.deadline) for record in records}
    deadline = deadlines.pop() if len(deadlines) == 1 else ""

    def link(opening: Opening) -> Anchor:
        own = (None if pay else opening.pay, None if deadline else _deadline(opening.record.posting.deadline))
        label = one_line(opening.label) if len(records) > 1 else "Apply"
        return Anchor(label, one_line(_url(opening.record, personal=personal)), ", ".join(filter(None, own)))

    return Card(
        ids=[record.id for record in records],
        score=lead.assessment.score,
        fit=int(lead.priority),
        title=one_line(lead.posting.title),
        company=one_line(lead.posting.company),
        places=one_line(entry.first_places(MAX_PLACES_SHOWN if len(records) > 1 else None)),
        pay=pay or "",
        date=entry.date,
        deadline=deadline,
        role_tag=one_line(lead.role_tag),
        season=one_line(lead.season),
        reason=one_line(lead.assessment.reasoning),
        to_check=one_line(" · ".join(lead.assessment.to_check)),
        flags=[*filter(None, [lead.decision]), *entry.flags, *["you applied here before"] * known_employer],
        links=[each for each in map(link, entry.openings) if each.target],
        credits=[_credit(record) for record in records if record.kind is Kind.WINDOW],
        is_backlog=all(record.backlog for record in records),
    )


def by_season(ranked: Iterable[Card]) -> dict[str, list[Card]]:
    """Group cards under season headings, best match first. If no card has a season, the one heading is empty."""
    groups: dict[str, list[Card]] = {}
    for each in ranked:
        groups.setdefault(each.season, []).append(each)
    return {season or ("Any season" if len(groups) > 1 else ""): group for season, group in groups.items()}


def one_line(text: str | None) -> str:
    """Collapse whitespace and remove control characters."""
    return strip_control_chars(" ".join((text or "").split()))


def _url(record: Record, *, personal: bool) -> str:
    """Return the job's plain link. A personal link can log the user in, so it is used only if there is no plain one."""
    has_plain_link = record.link != record.posting.url
    return (personal and not has_plain_link and record.posting.personal_url) or record.link


def _credit(record: Record) -> Anchor:
    return Anchor(credited_name(record.source), one_line(record.posting.url))


def _deadline(moment: datetime | None) -> str:
    """Format a deadline with its time and zone, since elsewhere it can fall on another day."""
    return f"apply by {moment:%Y-%m-%d %H:%M} UTC{moment.isoformat()[-6:].removeprefix('+00:00')}" if moment else ""
