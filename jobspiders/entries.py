"""A match as people read it, in a terminal or a digest: one entry for a posting and its duplicates."""

from dataclasses import dataclass

from sqlalchemy import Connection

from jobspiders.exports import applied_earlier
from jobspiders.items import Record
from jobspiders.parsing.money import format_pay
from jobspiders.parsing.title_words import territories
from jobspiders.rules.identity import join_places
from jobspiders.store import clusters


@dataclass
class Entry:
    records: list[Record]
    applied_earlier: bool

    @property
    def lead(self) -> Record:
        return self.records[0]

    @property
    def own_places(self) -> list[str]:
        """Each record's location, with any territory that only its title names: the lead's title alone is shown."""
        stated = [(record.posting.title, record.posting.location or "") for record in self.records]
        return [
            f"{location} ({territory})" if location and territory else location or territory
            for (_, location), territory in zip(stated, territories(stated), strict=True)
        ]

    @property
    def places(self) -> str:
        places = join_places(part for place in self.own_places for part in place.split("; "))
        workplace = self.lead.facts.workplace
        if workplace in ("remote", "hybrid") and workplace not in (places or "").lower():
            return f"{places} ({workplace})" if places else workplace.capitalize()
        return places or "place unknown"

    @property
    def pay(self) -> str | None:
        return next((format_pay(record.facts.pay) for record in self.records if record.facts.pay), None)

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
            "closed": all(record.closed_at for record in self.records),
        }
        return [flag for flag, holds in flags.items() if holds]


def entries(db: Connection, records: list[Record], *, public: bool = False) -> list[Entry]:
    """One for each cluster, in the order of their first records. With `public`, the ledger plays no part.

    The most canonical of an entry's records leads it, and among equals the one that came first in `records`.
    """
    applied = set() if public else applied_earlier(db, records)
    cluster_ids = clusters.ids_of(db, (record.id for record in records))
    keys = clusters.group_keys((record.id, record.sibling_key, cluster_ids.get(record.id)) for record in records)
    groups = dict[str, list[Record]]()
    for record in records:
        groups.setdefault(keys[record.id], []).append(record)
    shared = [group for group in groups.values() if len(group) > 1]
    members = clusters.members(db, (record.id for group in shared for record in group))
    for group in shared:
        group.sort(key=lambda record: clusters.precedence(members[record.id], public=public))
    return [Entry(group, any(record.id in applied for record in group)) for group in groups.values()]
