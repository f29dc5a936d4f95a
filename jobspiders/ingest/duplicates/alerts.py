"""Announces a job once when a board brings it, and so does an alert mail or a job site."""

from collections import defaultdict

from jobspiders.home import Home
from jobspiders.items import Record
from jobspiders.rules import lifecycle
from jobspiders.store import duplicates, postings


def share_announcements(home: Home) -> None:
    """Count a posting from mail or a job site and the same job on a board as announced if either one was.

    Their group may also hold the job in other places, or several openings in one place. Those remain news.
    """
    with home.store.read() as db:
        cluster_ids = duplicates.open_in_groups_with_aggregators(db)
        groups = defaultdict(list)
        for record in postings.by_ids(db, cluster_ids):
            groups[cluster_ids[record.id]].append(record)
    changed = {}
    for group in groups.values():
        for copy in (record for record in group if record.kind.shows_latest_only):
            twins = [each for each in group if _may_be_original(each, copy) and _places(each) & _places(copy)]
            for record, twin in [(copy, twins[0]), (twins[0], copy)] if len(twins) == 1 else []:
                if (twin.shown_at and not record.shown_at) or (twin.sent_at and not record.sent_at):
                    lifecycle.inherit_announcements(record, twin)
                    changed[record.id] = record
    if changed:
        with home.store.write() as db:
            postings.save(db, changed.values(), "shown_at", "sent_at")


def _may_be_original(record: Record, copy: Record) -> bool:
    return not record.kind.shows_latest_only or record.kind.outranks(copy.kind)


def _places(record: Record) -> set[tuple[str | None, str | None]]:
    return {(place.country, place.city or place.region or place.text) for place in record.facts.places}
