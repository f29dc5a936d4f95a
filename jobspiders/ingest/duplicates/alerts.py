"""Announces a job once when both an alert mail and a board bring it."""

from collections import defaultdict

from jobspiders.home import Home
from jobspiders.items import Kind, Record
from jobspiders.rules import lifecycle
from jobspiders.store import duplicates, postings


def share_announcements(home: Home) -> None:
    """Count a posting from mail and the same job on a board as announced if either one was.

    Their group may also hold the job in other places, or several openings in one place. Those remain news.
    """
    with home.store.read() as db:
        cluster_ids = duplicates.open_in_groups_with_mail(db)
        groups = defaultdict(list)
        for record in postings.by_ids(db, cluster_ids):
            groups[cluster_ids[record.id]].append(record)
    changed = {}
    for group in groups.values():
        for mail in (record for record in group if record.kind is Kind.MAIL):
            twins = [each for each in group if each.kind is not Kind.MAIL and _places(each) & _places(mail)]
            for record, twin in [(mail, twins[0]), (twins[0], mail)] if len(twins) == 1 else []:
                if (twin.shown_at and not record.shown_at) or (twin.sent_at and not record.sent_at):
                    lifecycle.inherit_announcements(record, twin)
                    changed[record.id] = record
    if changed:
        with home.store.write() as db:
            postings.save(db, changed.values(), "shown_at", "sent_at")


def _places(record: Record) -> set[tuple[str | None, str | None]]:
    return {(place.country, place.city or place.region or place.text) for place in record.facts.places}
