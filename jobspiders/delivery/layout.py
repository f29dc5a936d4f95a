"""Lays a digest out, and divides it into as many messages as a channel needs. Nothing is left out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, Protocol, Self

from jobspiders.delivery.cards import Card, by_season
from jobspiders.delivery.notices import Notice
from jobspiders.errors import JobspidersError
from jobspiders.formatting import count
from jobspiders.store.digests import Incident
from jobspiders.store.statements import chunks

MAX_BACKLOG_ROWS = 20
MAX_ATTACHED = 5000  # a few MB; most mail servers and Discord take 10


class Undelivered(JobspidersError):
    """A channel did not accept a message. The error says why, and holds no secret."""


class Refused(Undelivered):
    """A channel does not accept this message, perhaps for its size or for something in it."""


class Postponed(Refused):
    """A channel will not accept this message for now. A content filter may say so of one message for ever."""


class Section(NamedTuple):
    """A heading in a digest, with an optional note below it."""

    heading: str
    note: str = ""


class Row(NamedTuple):
    """A card, and the section that it is in."""

    section: Section
    card: Card


@dataclass(frozen=True)
class Digest:
    """All that is to be sent to one channel: notices, new matches, and matches that were already listed."""

    notices: list[Notice]
    news: list[Card]
    backlog: list[Card]
    unscored: int  # postings that may yet join the backlog
    has_more: bool = False
    maybes: int = 0  # the doubtful fits, which are only counted
    site: str = ""  # the address of the user's own site, if they use it

    @property
    def ids(self) -> set[str]:
        return {each for card in self.news + self.backlog for each in card.ids}

    @property
    def headline(self) -> str:
        news = self.news and count(len(self.news), "new match", "new matches")
        backlog = self.backlog and count(len(self.backlog), "match", "matches") + " already listed"
        more = self.has_more and "more in the next digest"
        other = "Something needs a look" if any(each.is_fault for each in self.notices) else "Your applications"
        return ", ".join(phrase for phrase in (news, backlog, more) if phrase) or other

    @property
    def subject(self) -> str:
        matches = [self.headline] if self.news or self.backlog else []
        return " · ".join([notice.heading for notice in self.notices] + matches)


@dataclass
class Part:
    """One message of a digest."""

    digest: Digest
    notices: list[Notice] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    attached: list[Card] = field(default_factory=list)
    numbering: str = ""
    is_last: bool = False
    refused: set[str] = field(default_factory=set)  # the ids of refused postings, which its notice names

    @classmethod
    def of(cls, digest: Digest, items: list[Notice | Row]) -> Self:
        notices = [item for item in items if isinstance(item, Notice)]
        return cls(digest, notices, [item for item in items if isinstance(item, Row)])

    @property
    def subject(self) -> str:
        return f"{self.digest.subject} ({self.numbering})" if self.numbering else self.digest.subject

    @property
    def maybes(self) -> str:
        """The sentence that counts the maybes at the foot of the digest, or nothing in an earlier part."""
        number = self.digest.maybes if self.is_last else 0
        return f"Also {count(number, 'maybe')}, where the fit is doubtful." if number else ""

    @property
    def sections(self) -> list[tuple[Section, list[Card]]]:
        return [(section, [row.card for row in rows]) for section, rows in groupby(self.rows, lambda row: row.section)]

    @property
    def ids(self) -> set[str]:
        return {each for card in [row.card for row in self.rows] + self.attached for each in card.ids}

    @property
    def incidents(self) -> list[Incident]:
        return [incident for notice in self.notices for incident in notice.incidents]


class Channel(Protocol):
    """Where a digest goes: mail, or a notification service."""

    max_items_size: int  # for the notices and rows of one message, in the unit of `size`
    attaches: bool  # whether it delivers an attached HTML page
    attaches_to_text: bool  # whether the page can share a message with rows

    def size(self, item: Notice | Row) -> int: ...

    def post(self, part: Part) -> None:
        """Send one message, or raise Undelivered."""


def divide(digest: Digest, max_size: float, size: Callable[[Notice | Row], int], *, attach: bool) -> list[Part]:
    """Divide a digest into parts of at most `max_size`. With `attach`, only the best of a long backlog are rows."""
    attach = attach and len(digest.backlog) > MAX_BACKLOG_ROWS
    backlog = Section("Already listed" if digest.news else "", _backlog_note(digest, attach))
    rows = seasonal_rows(digest.news)
    rows += [Row(backlog, card) for card in digest.backlog[: MAX_BACKLOG_ROWS if attach else None]]
    messages: list[list[Notice | Row]] = [[]]
    items: list[Notice | Row] = [*digest.notices, *rows]
    used = 0
    for item in items:
        needed = size(item)
        if used and used + needed > max_size:
            messages.append([])
            used = 0
        used += needed
        messages[-1].append(item)
    parts = [Part.of(digest, message) for message in messages]
    if attach:
        parts[-1].attached, *more = chunks(digest.backlog, MAX_ATTACHED)
        parts += [Part(digest, attached=page) for page in more]
    for number, part in enumerate(parts, 1):
        part.numbering = f"part {number} of {len(parts)}" if len(parts) > 1 else ""
    parts[-1].is_last = True
    return parts


def seasonal_rows(cards: list[Card]) -> list[Row]:
    """Return the cards as rows, in one section for each season."""
    return [Row(Section(season), card) for season, group in by_season(cards).items() for card in group]


def _backlog_note(digest: Digest, attach: bool) -> str:
    note = f"{count(len(digest.backlog), 'match', 'matches')} from a board's first read or a wider profile."
    if attach:
        note += f" Here are the best {MAX_BACKLOG_ROWS}; the attached page has them all."
    if digest.unscored:
        note += f" {count(digest.unscored, 'more posting is', 'more postings are')} still being scored."
    return note
