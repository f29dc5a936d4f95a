"""Queries on the postings that still need something: a description, a verdict, or to be shown to the user."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, bindparam, func, not_, select

from jobspiders.items import MATCHES, Decision, Record, Verdict, utc_now
from jobspiders.rules.clock import MAX_CLOCK_SKEW
from jobspiders.store.postings import load, query, where
from jobspiders.store.schema.crawl import BEST_FIRST, PASSES, SCOPE_PENDING, UNDECIDED, postings
from jobspiders.store.statements import chunks

MAX_TEXT_WAIT = timedelta(hours=1)  # after a failed detail request, before a posting is scored without its text

_UNSHOWN = UNDECIDED & postings.c.verdict.in_(MATCHES) & postings.c.shown_at.is_(None)
_TEXT_PENDING = PASSES & postings.c.description_pending.is_(True), SCOPE_PENDING  # each has its own index
_MISSING_DESCRIPTIONS = [
    query(kind, postings.c.board_id == bindparam("board_id")).order_by(
        postings.c.text_failures, postings.c.first_seen_at.desc(), postings.c.posted_at.desc().nulls_last()
    )
    for kind in _TEXT_PENDING
]


def missing_descriptions(db: Connection, board_id: int) -> list[Record]:
    """Return a board's postings whose description is pending: those with the fewest failures first, then the newest."""
    return [each for statement in _MISSING_DESCRIPTIONS for each in load(db, statement, board_id=board_id)]


def count_missing_descriptions(db: Connection) -> dict[int, int]:
    """Count by board id the postings whose description is pending."""
    counts = select(postings.c.board_id, func.count()).group_by(postings.c.board_id)
    return sum((Counter(dict(db.execute(counts.where(kind)).all())) for kind in _TEXT_PENDING), Counter[int]())


def without_verdict(db: Connection, limit: int, *, wait_for_text: bool) -> list[Record]:
    """Return postings that pass the filters and have no verdict.

    `wait_for_text` skips those that await a description.
    """
    ready = [not_(_awaits_text(utc_now()))] if wait_for_text else []
    return where(db, PASSES, postings.c.verdict.is_(None), *ready, limit=limit)


def stop_waiting(db: Connection) -> None:
    """Clear the verdict of the postings that wait for Claude, so that they get their local score."""
    db.execute(postings.update().where(PASSES, postings.c.verdict == "waiting").values(verdict=None))


def count_with_verdict(db: Connection, verdict: Verdict | None) -> int:
    """Return the number of undecided postings that have this verdict."""
    return db.execute(select(func.count()).where(_undecided(verdict))).scalar_one()


def best_with_verdict(db: Connection, verdict: Verdict, limit: int) -> list[Record]:
    """Return the undecided postings that have this verdict, best first."""
    return where(db, _undecided(verdict), order_by=BEST_FIRST, limit=limit)


def with_decision(db: Connection, decisions: Iterable[Decision], limit: int | None = None) -> list[Record]:
    """Return the postings with one of these decisions, the latest decision first."""
    decided = postings.c.decision.is_not(None) & postings.c.decision.in_(decisions)
    return where(db, decided, order_by=[postings.c.decided_at.desc()], limit=limit)


def unshown(db: Connection, limit: int) -> list[Record]:
    """Return the matches that no run has shown, best first."""
    return where(db, _UNSHOWN, order_by=BEST_FIRST, limit=limit)


def count_unshown(db: Connection) -> int:
    return db.execute(select(func.count()).where(_UNSHOWN)).scalar_one()


def mark_all_shown(db: Connection, now: datetime) -> None:
    db.execute(postings.update().where(_UNSHOWN).values(shown_at=now))


def mark_shown(db: Connection, ids: Iterable[str], now: datetime) -> None:
    for chunk in chunks(ids):
        db.execute(postings.update().where(postings.c.id.in_(chunk)).values(shown_at=now))


def _awaits_text(now: datetime) -> ColumnElement[bool]:
    """Select postings whose description has not been requested yet, or whose request began to fail only recently."""
    failed_at = postings.c.text_failed_at
    just_failed = failed_at.is_not(None) & failed_at.between(now - MAX_TEXT_WAIT, now + MAX_CLOCK_SKEW)
    return postings.c.description_pending.is_(True) & ((postings.c.text_failures == 0) | just_failed)


def _undecided(verdict: Verdict | None) -> ColumnElement[bool]:
    return UNDECIDED & (postings.c.verdict == verdict)
