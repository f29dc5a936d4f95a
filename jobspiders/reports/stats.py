"""Computes a home's statistics: postings, decisions, spending, and how recently its boards were read."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal, get_args

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.items import READABLE, Board, Decision, Outcome, Verdict
from jobspiders.reports.scouting import ScoutingStatus, status
from jobspiders.rules.clock import is_in_future
from jobspiders.store import boards, counts, spend

Health = Literal["failing", "partial", "empty", "unread", "good"]  # worst first
SPEND_DAYS = 30


@dataclass(frozen=True)
class BoardHealth:
    """How one board's last read went."""

    company: str
    url: str
    source: str
    health: Health
    outcome: Outcome | None
    reason: str | None
    listed: int
    read_at: datetime | None
    good_at: datetime | None
    failing_since: datetime | None
    age_seconds: int | None  # of the last good read


@dataclass(frozen=True)
class Freshness:
    """How recently a group of boards was read. The ages cover only boards that have had a good read."""

    boards: int
    failing: int
    never_read: int
    median_seconds: int | None
    worst_seconds: int | None


@dataclass(frozen=True)
class Spend:
    """What Claude has cost, in US dollars. Days are in UTC."""

    today: float
    last_30_days: float
    daily_cap: float
    days: list[dict[str, object]]
    trouble: str | None


@dataclass(frozen=True)
class Stats:
    postings: dict[str, int]
    undecided: dict[str, int]  # listed postings that pass, by verdict
    decisions: dict[str, int]
    spend: Spend
    freshness: Freshness
    sources: dict[str, Freshness]
    boards: list[BoardHealth]  # worst first
    scouting: ScoutingStatus


def gather(home: Home, now: datetime) -> Stats:
    """Return all the statistics of a home."""
    with home.store.read() as db:
        stored, closed, passing = counts.stored(db), counts.closed(db), counts.passing(db)
        undecided, decisions = counts.undecided_by_verdict(db), counts.by_decision(db)
        watched = sorted((health_of(board, now) for board in boards.watched(db)), key=_worst_first)
        spent = _spend(db, home.config.claude.daily_cap, now)
    by_source = defaultdict(list)
    for board in watched:
        by_source[board.source].append(board)
    return Stats(
        postings={"stored": stored, "listed": stored - closed, "closed": closed, "passing": passing},
        undecided={verdict or "without_verdict": undecided[verdict] for verdict in (*get_args(Verdict), None)},
        decisions={decision: decisions.get(decision, 0) for decision in get_args(Decision)},
        spend=spent,
        freshness=_freshness(watched),
        sources={source: _freshness(by_source[source]) for source in sorted(by_source)},
        boards=watched,
        scouting=status(home, now),
    )


def health_of(board: Board, now: datetime) -> BoardHealth:
    """Return a board's health. A board whose last read lies in the future counts as unread."""
    if is_in_future(board.read_at, now):
        reason = "the clock was ahead at its last read, so it is due now"
        board = replace(board, outcome=None, reason=reason, read_at=None, good_at=None, failing_since=None)
    return BoardHealth(
        company=board.name,
        url=board.url,
        source=board.source,
        health=health_after(board.outcome, board.read_at, now),
        outcome=board.outcome,
        reason=board.reason,
        listed=board.listed,
        read_at=board.read_at,
        good_at=board.good_at,
        failing_since=board.failing_since,
        age_seconds=max(0, int((now - board.good_at).total_seconds())) if board.good_at else None,
    )


def health_after(outcome: Outcome | None, read_at: datetime | None, now: datetime) -> Health:
    """Return the health of a board whose last read had this outcome."""
    if outcome is None or is_in_future(read_at, now):
        return "unread"
    if outcome == "partial" or outcome == "empty":
        return outcome
    return "good" if outcome in READABLE else "failing"


def format_age(seconds: int | None) -> str:
    """Return an age in its largest useful unit, such as "3 h"."""
    if seconds is None:
        return "never"
    for unit, length in (("d", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length} {unit}"
    return f"{seconds} s"


def _worst_first(board: BoardHealth) -> tuple[int, bool, int, str]:
    return get_args(Health).index(board.health), not board.reason, -(board.age_seconds or 0), board.company.casefold()


def _freshness(group: list[BoardHealth]) -> Freshness:
    ages = [board.age_seconds for board in group if board.age_seconds is not None]
    failing = sum(board.health == "failing" for board in group)
    median = sorted(ages)[len(ages) // 2] if ages else None
    return Freshness(len(group), failing, len(group) - len(ages), median, max(ages, default=None))


def _spend(db: Connection, cap: float, now: datetime) -> Spend:
    today, trouble = spend.start_of_day(now), spend.current_fault(db)
    return Spend(
        today=round(spend.spent_since(db, today), 6),
        last_30_days=round(spend.spent_since(db, today - timedelta(days=SPEND_DAYS - 1)), 6),
        daily_cap=cap,
        days=[day._asdict() for day in spend.by_day(db, SPEND_DAYS)],
        trouble=trouble.message if trouble else None,
    )
