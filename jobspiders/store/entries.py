"""Groups stored postings into the entries that users see."""

from collections.abc import Collection

from sqlalchemy import Connection

from jobspiders.items import APPLIED, Record
from jobspiders.rules.applied_jobs import AppliedJobs
from jobspiders.rules.entries import Entry
from jobspiders.store import duplicates, ledger, postings

_MAX_REPOST_CHAIN = 20


def entries(db: Connection, records: list[Record], *, public: bool = False) -> list[Entry]:
    """Return one entry for each duplicate group, in the order of `records`. With `public`, the ledger is ignored.

    The canonical record leads its entry; among equals, the one that comes first in `records` does.
    """
    applied = set() if public else applied_earlier(db, records)
    cluster_ids = duplicates.ids_of(db, (record.id for record in records))
    keys = duplicates.group_keys((record.id, record.sibling_key, cluster_ids.get(record.id)) for record in records)
    groups = dict[str, list[Record]]()
    for record in records:
        groups.setdefault(keys[record.id], []).append(record)
    shared = [group for group in groups.values() if len(group) > 1]
    members = duplicates.members(db, (record.id for group in shared for record in group))
    for group in shared:
        group.sort(key=lambda record: duplicates.precedence(members[record.id], public=public))
    return [Entry(group, any(record.id in applied for record in group)) for group in groups.values()]


def applied_earlier(db: Connection, records: Collection[Record]) -> set[str]:
    """Return the ids of the records that the user has applied to elsewhere.

    Such a record has the company and title of an application, or reposts, directly or not, a posting that has one.
    """
    jobs = AppliedJobs(ledger.jobs(db) if records else ())
    applied = {record.id for record in records if jobs.has_another_like(record)}
    earlier = {record.id: record.repost_of for record in records if record.repost_of}
    for _ in range(_MAX_REPOST_CHAIN):
        olds = {old.id: old for old in postings.by_ids(db, set(earlier.values()))}
        applied |= {new for new, old in earlier.items() if olds[old].decision in APPLIED}
        earlier = {new: older for new, old in earlier.items() if (older := olds[old].repost_of)}
    return applied
