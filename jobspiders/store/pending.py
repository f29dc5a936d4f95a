"""Queries on the work that postings are owed: their text, a verdict, a place in the user's queue."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, func, not_, select

from jobspiders.items import MATCHES, Decision, Record, Verdict, utc_now
from jobspiders.rules.clock import MAX_CLOCK_SKEW
from jobspiders.store.postings import where
from jobspiders.store.schema.crawl import BEST_FIRST, PASSES, UNDECIDED, postings
from jobspiders.store.statements import chunks

MAX_TEXT_WAIT = timedelta(hours=1)  # after a failed detail request, before a posting is scored without its text

_UNSHOWN = UNDECIDED & postings.c.verdict.in_(MATCHES) & postings.c.shown_at.is_(None)
_OWING_TEXT = PASSES & postings.c.text_owed.is_(True)


def owing_text(db: Connection, board_id: int) -> list[Record]:
    order = postings.c.text_failures, postings.c.first_seen_at.desc(), postings.c.posted_at.desc().nulls_last()
    return where(db, _OWING_TEXT, postings.c.board_id == board_id, order_by=order)


def text_debts(db: Connection) -> dict[int, int]:
    """How many postings of each board still lack their text."""
    query = select(postings.c.board_id, func.count()).where(_OWING_TEXT).group_by(postings.c.board_id)
    return dict(db.execute(query).all())


def unweighed(db: Connection, limit: int, *, wait_for_text: bool) -> list[Record]:
    ready = [not_(_awaits_text(utc_now()))] if wait_for_text else []
    return where(db, PASSES, postings.c.verdict.is_(None), *ready, limit=limit)


def stop_waiting(db: Connection) -> None:
    """Have what waits for Claude weighed again."""
    db.execute(postings.update().where(PASSES, postings.c.verdict == "waiting").values(verdict=None))


def count_with_verdict(db: Connection, verdict: Verdict | None) -> int:
    return db.execute(select(func.count()).where(_undecided(verdict))).scalar_one()


def with_decision(db: Connection, decisions: Iterable[Decision], limit: int | None = None) -> list[Record]:
    """Latest decision first."""
    decided = postings.c.decision.is_not(None) & postings.c.decision.in_(decisions)
    return where(db, decided, order_by=[postings.c.decided_at.desc()], limit=limit)


def unshown(db: Connection, limit: int) -> list[Record]:
    """The matches that no run has shown, best first."""
    return where(db, _UNSHOWN, order_by=BEST_FIRST, limit=limit)


def count_unshown(db: Connection) -> int:
    return db.execute(select(func.count()).where(_UNSHOWN)).scalar_one()


def mark_all_shown(db: Connection, now: datetime) -> None:
    db.execute(postings.update().where(_UNSHOWN).values(shown_at=now))


def mark_shown(db: Connection, ids: Iterable[str], now: datetime) -> None:
    for chunk in chunks(ids):
        db.execute(postings.update().where(postings.c.id.in_(chunk)).values(shown_at=now))


def _awaits_text(now: datetime) -> ColumnElement[bool]:
    """The description is still to be requested, or its request began to fail only a short while ago."""
    failed_at = postings.c.text_failed_at
    just_failed = failed_at.is_not(None) & failed_at.between(now - MAX_TEXT_WAIT, now + MAX_CLOCK_SKEW)
    return postings.c.text_owed.is_(True) & ((postings.c.text_failures == 0) | just_failed)


def _undecided(verdict: Verdict | None) -> ColumnElement[bool]:
    return UNDECIDED & (postings.c.verdict == verdict)
