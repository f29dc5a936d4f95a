"""Queries on summaries: the small copy of each posting that duplicate detection and the report read."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Integer, Row, and_, case, func, or_, select, tuple_, type_coerce
from sqlalchemy.types import NullType

from jobspiders.items import Kind
from jobspiders.rules.credits import NOT_REPUBLISHABLE
from jobspiders.store.schema.crawl import IS_WITHHELD, boards, postings, sightings
from jobspiders.store.schema.duplicates import state, summaries
from jobspiders.store.statements import upsert

BATCH_SIZE = 2000


class Summary(NamedTuple):
    """One row of the summaries table, which describes the columns."""

    posting_id: str
    block: int | None
    comparison_hash: int
    board_id: int
    source: str
    kind: int
    countries: str
    role: str
    posted_at: int | None
    first_seen_at: int
    closed_at: int | None
    states_pay: bool
    yearly_pay: float | None
    skills: str | None


def revision(db: Connection, rules: int) -> int:
    """Return the revision up to which postings have been summarised by this version of the rules."""
    return db.scalar(select(state.c.revision).where(state.c.rules == rules)) or 0


def set_revision(db: Connection, reached: int, rules: int) -> None:
    upsert(db, state, [{"id": 1, "revision": reached, "rules": rules}])


def next_revision(db: Connection, after: int) -> int:
    """Return the revision that ends the next batch. Postings that were saved together stay in one batch."""
    waiting = select(postings.c.revision).where(postings.c.revision > after).order_by(postings.c.revision)
    return int(db.scalar(select(func.max(waiting.limit(BATCH_SIZE).subquery().c.revision))) or 0)


def revised(db: Connection, after: int, up_to: int) -> Sequence[Row[*tuple[Any, ...]]]:
    """Return the raw columns of the postings that changed between two revisions, followed by their old summary's
    hashes.
    """
    names = ("id", "board_id", "source", "kind", "company", "title", "location", "url", "sibling_key", "text_id")
    columns = [postings.c[name] for name in (*names, "facts", "posted_at", "first_seen_at", "delisted_at")]
    query = select(
        *(type_coerce(column, NullType) for column in columns), summaries.c.block, summaries.c.comparison_hash
    )
    query = query.select_from(postings.outerjoin(summaries))
    query = query.where(postings.c.facts_pending.is_(False))  # saving its facts will revise such a posting
    return db.execute(query.where(postings.c.revision > after, postings.c.revision <= up_to)).all()


def save(db: Connection, made: Sequence[Summary]) -> None:
    upsert(db, summaries, [each._asdict() for each in made])


def for_report(db: Connection, since: datetime, *, public: bool) -> Iterator[Sequence[Row[*tuple[Any, ...]]]]:
    """Yield batches of rows: source, countries, role and skills, then numbers, and `_seen_again` last."""
    names = ("source", "countries", "role", "skills", "posted_at", "first_seen_at", "closed_at", "yearly_pay")
    numbers = type_coerce(summaries.c.states_pay, Integer), _seen_again(since)
    query = select(*(summaries.c[name] for name in names), *numbers).join(boards, boards.c.id == summaries.c.board_id)
    # A posting whose board is no longer read is neither listed nor known to have closed.
    suspended = select(sightings.c.posting_id).where(sightings.c.suspended.is_not(None))
    query = query.where(summaries.c.closed_at.is_(None) | summaries.c.posting_id.not_in(suspended))
    if public:
        query = query.where(summaries.c.kind != Kind.MAIL, summaries.c.source.not_in(NOT_REPUBLISHABLE))
    query = query.where(summaries.c.posting_id.not_in(select(postings.c.id).where(IS_WITHHELD)))
    return db.execute(query.execution_options(yield_per=BATCH_SIZE)).partitions()


def _seen_again(since: datetime) -> ColumnElement[Any]:
    """Select 1 if a later read of the board, from `since` on, had the posting, 0 if not, and null if unknown."""
    lacking = select(sightings.c.posting_id, sightings.c.board_id).where(
        or_(sightings.c.misses > 0, sightings.c.missing_since.is_not(None), sightings.c.lost)
    )
    was_there = and_(
        boards.c.problem.is_distinct_from("vacant"),
        # The cheaper form of NOT IN: for pairs, SQLite scans the whole list after each miss, in search of nulls.
        case((tuple_(summaries.c.posting_id, summaries.c.board_id).in_(lacking), 1), else_=0) == 0,
    )
    cannot_tell = or_(summaries.c.closed_at.is_not(None), summaries.c.kind == Kind.FILE, boards.c.problem == "partial")
    was_read_again = and_(boards.c.good_at >= since, boards.c.good_at > summaries.c.first_seen_at)
    return case((cannot_tell, None), (was_read_again, case((was_there, 1), else_=0)), else_=None)
