"""Update a board's health from the outcome of a read, and decide when to read the board again."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from jobspiders.items import READABLE, Board, Kind, Listing
from jobspiders.rules.clock import is_in_future

SHORT_INTERVAL, DEFAULT_INTERVAL, MAX_INTERVAL = timedelta(minutes=2), timedelta(minutes=10), timedelta(days=1)
SEARCH_INTERVAL = timedelta(minutes=30)  # a profile makes several searches on one host
BACKOFF_THRESHOLD = timedelta(hours=1)  # a board that has failed for less than this is read as often as usual
INTERVAL_PER_REQUEST = timedelta(seconds=6)  # so that a board of many pages cannot take up its host
MONITORED_FIELDS = ("location", "description_html", "posted_at")
MIN_ROWS_FOR_FILL_RATE = 5


def after_read(board: Board, listing: Listing, min_interval: int) -> Board:
    """Return a copy of the board with the listing's outcome, and the time at which it is next due."""
    now, readable = listing.read_at, listing.outcome in READABLE
    listed = len(listing.postings) + len(listing.earlier)
    if is_in_future(board.read_at, now):
        board, listing = _without_future_times(board, listing)
    board = replace(
        board,
        outcome=listing.outcome,
        reason=listing.reason,
        cursor=listing.cursor or board.cursor,
        validator=listing.validator if readable else board.validator,
        listed=listed if listing.outcome in ("ok", "partial", "empty") else board.listed,
        had_postings=board.had_postings or bool(listing.postings),
        read_at=now,
        good_at=now if readable and not listing.has_more else board.good_at,
        failing_since=None if readable else board.failing_since or now,
        problem=board.problem if _is_inconclusive(board, listing) else _problem(listing),
        problem_seconds=_problem_seconds(board, listing),
    )
    _check_fill_rates(board, listing)
    _count_shortfall(board, listing)
    board.due_at = now + max(_interval(board, listing), timedelta(seconds=min_interval))
    return board


def is_paused(board: Board, now: datetime, min_interval: int) -> bool:
    """Return whether even a manual run skips the board, because it keeps failing or its source limits reads."""
    if board.due_at is None or board.due_at <= now or is_in_future(board.read_at, now):
        return False
    return _failing_for(board) >= BACKOFF_THRESHOLD or bool(
        board.good_at and now - board.good_at < timedelta(seconds=min_interval)
    )


def _without_future_times(board: Board, listing: Listing) -> tuple[Board, Listing]:
    """Correct what a clock that ran ahead has stored. The old validator goes, since it would expire too late."""
    now = listing.read_at
    corrected = replace(
        board,
        validator=None,
        good_at=board.good_at and min(board.good_at, now),
        failing_since=board.failing_since and min(board.failing_since, now),
    )
    return corrected, replace(listing, validator=None) if listing.validator == board.validator else listing


def _problem(listing: Listing) -> Literal["vacant", "partial", "failing"] | None:
    if listing.outcome == "empty" and _is_search(listing.board):
        return None
    if listing.outcome == "empty" or (listing.outcome == "not_run" and listing.status in (404, 410)):
        return "vacant"
    if listing.outcome == "partial":
        return "partial"
    return None if listing.outcome in READABLE else "failing"


def _is_search(board: Board) -> bool:
    """Return whether the board is one search on a job site, which may well find nothing, and not its whole list."""
    return board.kind is Kind.WINDOW and board.slug != board.source


def _is_inconclusive(board: Board, listing: Listing) -> bool:
    """Return whether this read leaves the board's problem, and how long that has lasted, unchanged.

    That holds for an excused failure, and for an error on a board that is already vacant or partial.
    """
    return listing.excused or (board.problem in ("vacant", "partial") and _problem(listing) == "failing")


def _problem_seconds(board: Board, listing: Listing) -> int:
    if _is_inconclusive(board, listing):
        return board.problem_seconds
    if board.read_at is None or board.problem is None or board.problem != _problem(listing):
        return 0
    # A gap longer than the maximum interval means that the program was not running.
    return board.problem_seconds + int(
        min(max(listing.read_at - board.read_at, timedelta()), MAX_INTERVAL).total_seconds()
    )


def _failing_for(board: Board) -> timedelta:
    """Return how long the board has been failing, not counting time in which no reads were attempted."""
    watched = timedelta(seconds=board.problem_seconds)
    return min(watched, board.read_at - board.failing_since) if board.read_at and board.failing_since else timedelta()


def _interval(board: Board, listing: Listing) -> timedelta:
    """Return how long to wait before the next read."""
    if _failing_for(board) >= BACKOFF_THRESHOLD and not listing.excused:
        return min(_failing_for(board) / 4, MAX_INTERVAL)
    if listing.outcome not in READABLE and board.failing_since == listing.read_at and listing.status != 429:
        return SHORT_INTERVAL  # most failures are brief
    if _is_search(board) and not board.starred:
        return SEARCH_INTERVAL
    supports_304 = listing.validator and (listing.validator.etag or listing.validator.last_modified)
    usual = SHORT_INTERVAL if board.starred or (supports_304 and listing.outcome in READABLE) else DEFAULT_INTERVAL
    return usual if listing.validator else max(usual, listing.requests * INTERVAL_PER_REQUEST)


def _count_shortfall(board: Board, listing: Listing) -> None:
    """Count the reads in a row that lack the same number of declared rows. A read that failed changes nothing."""
    if listing.shortfall or listing.outcome in ("ok", "empty"):
        is_same = listing.shortfall == board.shortfall
        board.shortfall_reads = (board.shortfall_reads + 1 if is_same else 1) if listing.shortfall else 0
        board.shortfall = listing.shortfall


def _check_fill_rates(board: Board, listing: Listing) -> None:
    """Warn when a field that most rows had is suddenly on none: the source has probably changed its format."""
    if len(listing.postings) < MIN_ROWS_FOR_FILL_RATE or not board.kind.is_read_repeatedly:
        return
    rates = {
        name: round(sum(bool(getattr(posting, name)) for posting in listing.postings) / len(listing.postings), 2)
        for name in MONITORED_FIELDS
    }
    vanished = {name: rate for name, rate in board.fill_rates.items() if rate >= 0.8 and rates.get(name) == 0}
    board.fill_rates = rates | vanished
    if vanished:
        warning = f"no row gives {' or '.join(vanished)} any more; the source may have changed its format"
        board.reason = "; ".join(filter(None, (board.reason, warning)))
