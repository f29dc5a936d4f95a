"""Queries behind `review` and `triage`."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, get_args

from sqlalchemy import ColumnElement, Connection, func, null, select

from jobspiders.items import Facts, Record, Verdict
from jobspiders.store import clusters
from jobspiders.store.owed import BEST_FIRST
from jobspiders.store.postings import where
from jobspiders.store.schema.clusters import cluster_members
from jobspiders.store.schema.crawl import PASSES, UNDECIDED, postings


@dataclass(frozen=True)
class Filters:
    status: str = "queued"  # a verdict, a decision, "filtered" or "closed"
    company: str | None = None
    title: str | None = None
    countries: frozenset[str] = frozenset()
    remote: bool = False
    season: str | None = None
    min_score: int | None = None
    since: datetime | None = None


def groups(db: Connection, filters: Filters) -> list[list[str]]:
    """The ids of the postings that fit, duplicates together, in the order in which to show them."""
    condition, order = _having(filters.status)
    conditions = [condition]
    if filters.min_score is not None:
        conditions.append(postings.c.score >= filters.min_score)
    if filters.since:
        conditions.append(postings.c.first_seen_at >= filters.since)
    facts = postings.c.facts if filters.countries or filters.remote or filters.season else null().label("facts")
    columns = (postings.c[name] for name in ("id", "sibling_key", "company", "title", "claude_season"))
    fitting = {}
    query = select(*columns, facts).where(*conditions).order_by(*order)
    for row in db.execute(query):
        is_named = _holds(row.company, filters.company) and _holds(row.title, filters.title)
        if is_named and (row.facts is None or _fits(row.facts, row.claude_season, filters)):
            fitting[row.id] = row.sibling_key
    cluster_ids, found = clusters.ids_of(db, fitting), dict[str, list[str]]()
    for posting_id, key in clusters.group_keys((*each, cluster_ids.get(each[0])) for each in fitting.items()).items():
        found.setdefault(key, []).append(posting_id)
    return list(found.values())


def siblings(db: Connection, record: Record) -> list[Record]:
    """The others of its entry that are listed and pass, the earliest first."""
    found = where(db, PASSES, postings.c.sibling_key == record.sibling_key) if record.sibling_key else []
    if cluster_id := clusters.ids_of(db, [record.id]).get(record.id):
        mates = select(cluster_members.c.posting_id).where(cluster_members.c.cluster_id == cluster_id)
        found += where(db, PASSES, postings.c.id.in_(mates))
    others = {each.id: each for each in found if each.id != record.id}
    return sorted(others.values(), key=lambda each: each.first_seen_at)


def _having(status: str) -> tuple[ColumnElement[bool], tuple[Any, ...]]:
    if status in get_args(Verdict):
        return UNDECIDED & (postings.c.verdict == status), BEST_FIRST
    if status == "filtered":
        newest = func.coalesce(postings.c.posted_at, postings.c.first_seen_at).desc()
        return postings.c.filtered.is_not(None) & postings.c.closed_at.is_(None), (newest,)
    if status == "closed":
        return postings.c.filtered.is_(None) & postings.c.closed_at.is_not(None), (postings.c.closed_at.desc(),)
    return postings.c.decision.is_not(None) & (postings.c.decision == status), (postings.c.decided_at.desc(),)


def _holds(text: str | None, words: str | None) -> bool:
    # Not LIKE: SQLite folds the case of ASCII letters only.
    return not words or words.casefold() in (text or "").casefold()


def _fits(facts: Facts, claude_season: str | None, filters: Filters) -> bool:
    return (
        (not filters.countries or not filters.countries.isdisjoint(facts.countries))
        and (not filters.remote or bool(facts.remote))
        and _holds(facts.season or claude_season, filters.season)
    )
