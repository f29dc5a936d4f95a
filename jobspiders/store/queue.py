"""Queries behind `review` and `triage`."""

from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, get_args

from sqlalchemy import ColumnElement, Connection, Row, Select, null, select

from jobspiders.items import Record, Verdict
from jobspiders.store import duplicates
from jobspiders.store.postings import in_order
from jobspiders.store.schema.crawl import BEST_FIRST, FILTERED, IN_A_QUEUE, postings
from jobspiders.store.statements import chunks

AHEAD = 500  # entries are read this far past those that are wanted, so that a queue of usual length is counted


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


class Queue(NamedTuple):
    groups: list[list[str]]  # the ids of each entry, in the order in which to show them
    is_whole: bool


class _Keys(NamedTuple):
    id: str
    sibling_key: str | None
    cluster_id: str | None


def read(db: Connection, filters: Filters, wanted: int | None) -> Queue:
    """At least the first `wanted` entries that fit, or with None all of them."""
    found, entries = list[_Keys](), set[str]()
    with closing(_from_the_start(db, filters)) as fitting:
        for keys in fitting:
            if wanted is not None and len(entries) >= wanted + AHEAD:
                return Queue(_grouped([*found, *_later_mates(db, found, filters)]), is_whole=False)
            found.append(keys)
            entries.add(keys.cluster_id or keys.sibling_key or keys.id)
    return Queue(_grouped(found), is_whole=True)


def siblings(db: Connection, record: Record) -> list[Record]:
    """The others of its entry that are listed and pass, the earliest first."""
    keys = _Keys(record.id, record.sibling_key, duplicates.ids_of(db, [record.id]).get(record.id))
    others = (each for each in in_order(db, sorted(_mates(db, [keys]))) if not (each.filtered or each.closed_at))
    return sorted(others, key=lambda each: each.first_seen_at)


def _from_the_start(db: Connection, filters: Filters) -> Generator[_Keys, None, None]:
    query, condition = _query(filters)
    with db.execute(query.where(condition).execution_options(yield_per=AHEAD)) as result:
        yield from _fitting(db, result, filters)


def _later_mates(db: Connection, found: list[_Keys], filters: Filters) -> Iterator[_Keys]:
    query, condition = _query(filters)
    # As a column, the condition cannot lead the planner away from the primary key.
    query = query.add_columns(condition.label("is_in"))
    rows = (row for chunk in chunks(_mates(db, found)) for row in db.execute(query.where(postings.c.id.in_(chunk))))
    return _fitting(db, (row for row in rows if row.is_in), filters)


def _mates(db: Connection, found: Collection[_Keys]) -> set[str]:
    """The ids of the other postings that share an entry with one of these."""
    ids = duplicates.postings_in(db, {each.cluster_id for each in found if each.cluster_id})
    listed = select(postings.c.id).where(postings.c.closed_at.is_(None))
    for chunk in chunks({each.sibling_key for each in found if each.sibling_key}):
        ids.update(db.scalars(listed.where(postings.c.sibling_key.in_(chunk))))
    return ids - {each.id for each in found}


def _grouped(found: list[_Keys]) -> list[list[str]]:
    groups = dict[str, list[str]]()
    for posting_id, key in duplicates.group_keys(found).items():
        groups.setdefault(key, []).append(posting_id)
    return list(groups.values())


def _query(filters: Filters) -> tuple[Select[*tuple[Any, ...]], ColumnElement[bool]]:
    condition, order = _having(filters.status)
    if filters.min_score is not None:
        condition &= postings.c.score >= filters.min_score
    if filters.since:
        condition &= postings.c.first_seen_at >= filters.since
    facts = postings.c.facts if filters.countries or filters.remote or filters.season else null().label("facts")
    columns = (postings.c[name] for name in ("id", "sibling_key", "company", "title", "claude_season"))
    return select(*columns, facts).order_by(*order), condition


def _having(status: str) -> tuple[ColumnElement[bool], tuple[Any, ...]]:
    if status in get_args(Verdict):
        return IN_A_QUEUE & (postings.c.verdict == status), BEST_FIRST
    if status == "filtered":
        return FILTERED, (postings.c.first_seen_at.desc(),)
    if status == "closed":
        return postings.c.filtered.is_(None) & postings.c.closed_at.is_not(None), (postings.c.closed_at.desc(),)
    return postings.c.decision.is_not(None) & (postings.c.decision == status), (postings.c.decided_at.desc(),)


def _fitting(db: Connection, rows: Iterable[Row[*tuple[Any, ...]]], filters: Filters) -> Iterator[_Keys]:
    for chunk in chunks((row for row in rows if _fits(row, filters)), AHEAD // 2):
        cluster_ids = duplicates.ids_of(db, (row.id for row in chunk))
        yield from (_Keys(row.id, row.sibling_key, cluster_ids.get(row.id)) for row in chunk)


def _fits(row: Row[*tuple[Any, ...]], filters: Filters) -> bool:
    _, _, company, title, claude_season, facts, *_ = row
    return (
        _holds(company, filters.company)
        and _holds(title, filters.title)
        and (not filters.countries or not filters.countries.isdisjoint(facts.countries))
        and (not filters.remote or bool(facts.remote))
        and (not filters.season or _holds(facts.season or claude_season, filters.season))
    )


def _holds(text: str | None, words: str | None) -> bool:
    # Not LIKE: SQLite folds the case of ASCII letters only.
    return not words or words.casefold() in (text or "").casefold()
