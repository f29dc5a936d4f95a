"""Reads the user's queue, in entries, for `review` and `triage`."""

import re
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple, get_args

from sqlalchemy import ColumnElement, Connection, Row, Select, Text, func, null, or_, select, true, type_coerce

from jobspiders.items import Record, Verdict, utc_now
from jobspiders.store import duplicates, learned_order
from jobspiders.store.postings import in_order
from jobspiders.store.schema.crawl import BEST_FIRST, FILTERED, IN_A_QUEUE, UNDECIDED, postings
from jobspiders.store.schema.duplicates import cluster_members
from jobspiders.store.snoozes import is_snoozed
from jobspiders.store.statements import chunks

AHEAD = 500  # entries are read this far past those that are wanted, so that a queue of usual length is counted
MAX_COUNTED = 1000
_SAMPLE_SIZE, _FEW = 500, 10
_MAX_COUNTRIES = 8  # with more, decoding the facts is as quick as searching them for each


@dataclass(frozen=True)
class Filters:
    """Which postings the user wants to see."""

    status: str = "queued"  # a verdict, a decision, "snoozed", "filtered" or "closed"
    company: str | None = None
    title: str | None = None
    place: str | None = None
    countries: frozenset[str] = frozenset()
    remote: bool = False
    season: str | None = None
    min_score: int | None = None
    since: datetime | None = None


class Size(NamedTuple):
    """The number of entries in a list, or the number at which counting stopped."""

    entries: int
    is_exact: bool

    def __str__(self) -> str:
        return f"{self.entries:,}" if self.is_exact else f"{self.entries:,}+"


class Queue(NamedTuple):
    """The start of a queue. `is_whole` is True if it has no further entries."""

    groups: list[list[str]]  # the ids of each entry, in the order in which to show them
    is_whole: bool

    @property
    def size(self) -> Size:
        return Size(len(self.groups), self.is_whole)


class _Keys(NamedTuple):
    id: str
    sibling_key: str | None
    cluster_id: str | None


def read(db: Connection, filters: Filters, wanted: int | None) -> Queue:
    """Return at least the first `wanted` entries that meet the filters, or all of them if `wanted` is None."""
    found, is_whole = _first(_keys_in_order(db, filters), None if wanted is None else wanted + AHEAD)
    return Queue(_grouped(found if is_whole else [*found, *_later_members(db, found, filters)]), is_whole)


def size(db: Connection, status: str) -> Size:
    """Count the entries that `read` gives for a status, up to MAX_COUNTED."""
    condition, order = _condition_and_order(status)
    columns = postings.c.id, postings.c.sibling_key, cluster_members.c.cluster_id
    query = select(*columns).outerjoin_from(postings, cluster_members).where(condition).order_by(*order)
    with db.execute(query.execution_options(yield_per=AHEAD)) as result:
        found, is_whole = _first((_Keys(*row) for rows in result.partitions() for row in rows), MAX_COUNTED)
    return Size(len(_grouped(found)), is_whole)


def siblings(db: Connection, record: Record) -> list[Record]:
    """Return the other open postings of this record's entry that pass the filters, the earliest first."""
    keys = _Keys(record.id, record.sibling_key, duplicates.ids_of(db, [record.id]).get(record.id))
    others = (
        each for each in in_order(db, sorted(_other_members(db, [keys]))) if not (each.filtered or each.closed_at)
    )
    return sorted(others, key=lambda each: each.first_seen_at)


def _first(matching: Generator[_Keys, None, None], limit: int | None) -> tuple[list[_Keys], bool]:
    """Return the keys up to the start of the entry after `limit`, and whether those are all."""
    found, entries = list[_Keys](), set[str]()
    with closing(matching):
        for keys in matching:
            entries.add(keys.cluster_id or keys.sibling_key or keys.id)
            if limit is not None and len(entries) > limit:
                return found, False
            found.append(keys)
    return found, True


def _keys_in_order(db: Connection, filters: Filters) -> Generator[_Keys, None, None]:
    query, condition = _query(filters)
    if filters.status in get_args(Verdict) and _few_fit(db, filters):
        # Reading a long queue in its order jumps about the file. Without IN_A_QUEUE it is read first, and then sorted.
        condition = UNDECIDED & (postings.c.verdict == filters.status) & ~is_snoozed(utc_now()) & _may_fit(filters)
    with db.execute(query.where(condition).execution_options(yield_per=AHEAD)) as result:
        rows = (row for rows in result.partitions() for row in rows if _meets_filters(row, filters))
        if filters.status in get_args(Verdict) and (decided := learned_order.decisions(db)):
            first = list(islice(rows, learned_order.MAX_REORDERED))
            yield from _keys(db, learned_order.reorder_rows(db, first, decided))
        yield from _keys(db, rows)


def _few_fit(db: Connection, filters: Filters) -> bool:
    """Return whether hardly any posting at the start of a long queue fits the filters."""
    if filters == Filters(filters.status):
        return False
    condition, order = _condition_and_order(filters.status)
    fits = db.scalars(
        select(_may_fit(filters)).select_from(postings).where(condition).order_by(*order).limit(_SAMPLE_SIZE)
    ).all()
    return len(fits) == _SAMPLE_SIZE and sum(map(bool, fits)) < _FEW


def _later_members(db: Connection, found: list[_Keys], filters: Filters) -> Iterator[_Keys]:
    query, condition = _query(filters)
    # As a column, the condition cannot lead the planner away from the primary key.
    query = query.add_columns(condition.label("is_in"))
    rows = (
        row for chunk in chunks(_other_members(db, found)) for row in db.execute(query.where(postings.c.id.in_(chunk)))
    )
    return _keys(db, (row for row in rows if row.is_in and _meets_filters(row, filters)))


def _other_members(db: Connection, found: Collection[_Keys]) -> set[str]:
    """Return the ids of the other postings that share an entry with one of these."""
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
    condition, order = _condition_and_order(filters.status)
    facts = postings.c.facts if filters.countries or filters.remote or filters.season else null().label("facts")
    columns = (postings.c[name] for name in ("id", "sibling_key", "company", "title", "location", "claude_season"))
    query = select(*columns, facts, postings.c.revision, postings.c.priority).order_by(*order)
    return query, condition & _may_fit(filters)


def _may_fit(filters: Filters) -> ColumnElement[bool]:
    """Select the postings that may meet the filters. `_meets_filters` decides."""
    condition: ColumnElement[bool] = true()
    if filters.min_score is not None:
        condition &= postings.c.score >= filters.min_score
    if filters.since:
        condition &= postings.c.first_seen_at >= filters.since
    for name, words in (("company", filters.company), ("title", filters.title), ("location", filters.place)):
        # The database rules out most rows by a part that it can fold. That leaves out "s", since "ß" folds to "ss".
        if part := max(re.findall(r"[a-rt-z0-9 ]+", (words or "").casefold()), key=len, default=""):
            condition &= postings.c[name].icontains(part)
    facts = type_coerce(postings.c.facts, Text)  # looking into the JSON text costs far less than decoding it
    if filters.remote:
        condition &= facts.contains('"remote":true')
    if 0 < len(filters.countries) <= _MAX_COUNTRIES:
        condition &= or_(*(facts.contains(f'"{code}"') for code in sorted(filters.countries)))
    if filters.season:
        condition &= facts.contains('"season":') | postings.c.claude_season.is_not(None)
    return condition


def _condition_and_order(status: str) -> tuple[ColumnElement[bool], tuple[Any, ...]]:
    if status in get_args(Verdict):
        return IN_A_QUEUE & (postings.c.verdict == status) & ~is_snoozed(utc_now()), BEST_FIRST
    if status == "snoozed":
        is_undecided = func.coalesce(postings.c.decision, postings.c.filtered).is_(None)  # no index applies to this
        return is_snoozed(utc_now()) & is_undecided & postings.c.closed_at.is_(None), BEST_FIRST
    if status == "filtered":
        return FILTERED, (postings.c.first_seen_at.desc(),)
    if status == "closed":
        return postings.c.filtered.is_(None) & postings.c.closed_at.is_not(None), (postings.c.closed_at.desc(),)
    return postings.c.decision.is_not(None) & (postings.c.decision == status), (postings.c.decided_at.desc(),)


def _keys(db: Connection, rows: Iterable[Row[*tuple[Any, ...]]]) -> Iterator[_Keys]:
    for chunk in chunks(rows, AHEAD // 2):
        cluster_ids = duplicates.ids_of(db, (row.id for row in chunk))
        yield from (_Keys(row.id, row.sibling_key, cluster_ids.get(row.id)) for row in chunk)


def _meets_filters(row: Row[*tuple[Any, ...]], filters: Filters) -> bool:
    _, _, company, title, location, claude_season, facts, *_ = row
    return (
        _contains(company, filters.company)
        and _contains(title, filters.title)
        and _contains(location, filters.place)
        and (not filters.countries or not filters.countries.isdisjoint(facts.countries))
        and (not filters.remote or bool(facts.remote))
        and (not filters.season or _contains(facts.season or claude_season, filters.season))
    )


def _contains(text: str | None, words: str | None) -> bool:
    # LIKE is not enough: SQLite folds the case of ASCII letters only.
    return not words or words.casefold() in (text or "").casefold()
