"""A match as people read it, in a terminal or a digest: one entry for a posting and its duplicates."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from jobspiders.items import Record
from jobspiders.parsing.pay.money import format_pay
from jobspiders.parsing.places import country_name
from jobspiders.parsing.titles.canonical import territories
from jobspiders.rules.credits import credited_name
from jobspiders.rules.identity import join_places

MAX_PLACES_SHOWN, MAX_FIGURES_SHOWN = 3, 3

# Only a board that was read can show that a posting has closed. For a group, the first reason that applies is shown.
DELISTED_FLAGS = {"unchecked": "its board cannot be checked", "removed": "its board was removed", "closed": "closed"}


class Opening(NamedTuple):
    """One posting of an entry, with its own pay and a label that tells it from the entry's other postings."""

    record: Record
    label: str
    pay: str | None


@dataclass
class Entry:
    """Postings that are shown together. It is only a display: pay, places and links belong to each posting."""

    records: list[Record]
    applied_earlier: bool

    @property
    def lead(self) -> Record:
        return self.records[0]

    @property
    def judged(self) -> Record:
        """Return the posting whose score stands for the entry: the first that passes the filters, if any does."""
        return next((record for record in self.records if not record.filtered), self.lead)

    @cached_property
    def own_places(self) -> list[str]:
        """Return each record's location, with any territory that its title names, since only one title is shown."""
        stated = [(record.posting.title, record.posting.location or "") for record in self.records]
        return [
            f"{location} ({territory})" if location and territory else location or territory
            for (_, location), territory in zip(stated, territories(stated), strict=True)
        ]

    @cached_property
    def openings(self) -> list[Opening]:
        labels = [_with_workplace(*pair) for pair in zip(self.own_places, self.records, strict=True)]
        for detail in _DETAILS:
            labels = _told_apart(labels, self.records, detail)
        return [
            Opening(record, label, format_pay(record.facts.pay) if record.facts.pay else None)
            for record, label in zip(self.records, numbered(labels), strict=True)
        ]

    @property
    def places(self) -> str:
        return self.first_places(limit=None)

    def first_places(self, limit: int | None) -> str:
        """Join the distinct places, up to the limit. A workplace that all share is named once."""
        places, is_shared = self.own_places, len({record.facts.workplace for record in self.records}) == 1
        if not is_shared:
            places = list(map(_with_workplace, places, self.records))
        parts = (join_places(part for place in places for part in place.split("; ")) or "").split("; ")
        joined = folded(parts, limit or len(parts))
        return _with_workplace(joined, self.lead) if is_shared else joined

    @property
    def common_pay(self) -> str | None:
        """Return the pay, if every posting states the same."""
        figures = {format_pay(record.facts.pay) if record.facts.pay else None for record in self.records}
        return figures.pop() if len(figures) == 1 else None

    @property
    def pay_by_place(self) -> list[str]:
        """Return the common pay or else the first few figures, each after the places that it is for."""
        if common := self.common_pay:
            return [common]
        if not any(record.facts.pay for record in self.records):
            return []
        labels: dict[str, list[str]] = {}
        for opening in self.openings:
            if opening.pay:
                labels.setdefault(opening.pay, []).append(opening.label)
        figures = [f"{folded(places, MAX_PLACES_SHOWN)}: {pay}" for pay, places in labels.items()]
        return figures[:MAX_FIGURES_SHOWN] + ["other pay elsewhere"] * (len(figures) > MAX_FIGURES_SHOWN)

    @property
    def pay(self) -> str | None:
        return " · ".join(self.pay_by_place) or None

    @property
    def date(self) -> str:
        posting = self.lead.posting
        if posting.posted_at:
            return f"posted {posting.posted_at:%Y-%m-%d}"
        if posting.posted_before:
            return f"posted before {posting.posted_before:%Y-%m-%d}"
        return f"first seen {self.lead.first_seen_at:%Y-%m-%d}"

    @property
    def flags(self) -> list[str]:
        flags = {
            "repost": any(record.repost_of for record in self.records),
            "you applied to an earlier listing": self.applied_earlier,
            "its text was not read": any(record.text_is_unread for record in self.records),
        }
        if all(record.closed_at for record in self.records):
            reasons = {record.delisted_reason or "closed" for record in self.records}
            flags[next(flag for reason, flag in DELISTED_FLAGS.items() if reason in reasons)] = True
        return [flag for flag, holds in flags.items() if holds]


def folded(places: Sequence[str], limit: int) -> str:
    """Join the first places, and count the rest."""
    rest = len(places) - limit
    return "; ".join(places[:limit]) + f" and {rest:,} more" if rest > 1 else "; ".join(places)


def numbered(labels: Sequence[str]) -> list[str]:
    """Number the labels that repeat, as when an employer lists one job twice in one place."""
    seen, result = Counter[str](), []
    for label in labels:
        seen[label] += 1
        result.append(f"{label}, posting {seen[label]}" if seen[label] > 1 else label)
    return result


def _with_workplace(place: str | None, record: Record) -> str:
    workplace = record.facts.workplace
    if workplace in ("remote", "hybrid") and workplace not in (place or "").lower():
        return f"{place} ({workplace})" if place else workplace.capitalize()
    return place or "place unknown"


# What is added, in this order, to labels that are still the same.
_DETAILS: tuple[Callable[[Record], str | None], ...] = (
    lambda record: folded(sorted(map(country_name, record.facts.countries)), MAX_PLACES_SHOWN),
    lambda record: f"on {credited_name(record.source)}",
    lambda record: record.posting.department,
    lambda record: f"posted {record.posting.posted_at:%Y-%m-%d}" if record.posting.posted_at else None,
)


def _told_apart(labels: list[str], records: list[Record], detail: Callable[[Record], str | None]) -> list[str]:
    """Add a detail to each label that several postings share, if they differ in that detail."""
    shared = Counter(labels)
    pairs = [(label, shared[label] > 1 and detail(record)) for label, record in zip(labels, records, strict=True)]
    variants = Counter(label for label, _ in set(pairs))
    return [f"{label}, {more}" if more and variants[label] > 1 else label for label, more in pairs]
