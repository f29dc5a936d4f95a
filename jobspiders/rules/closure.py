"""Decide whether a posting is still listed, and if not, why. Absence counts only where a listing proves it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from jobspiders.items import READABLE, Board, Decision, DelistedReason, Kind, Listing, Record, Sighting, Suspension

MAX_MISSES = 3
MAX_PROBLEM_DURATION = timedelta(days=3)  # with a board that stays empty, gone or partial
MAX_TIME_OUTSIDE_WINDOW = timedelta(days=30)
MAX_UNCHECKED = timedelta(days=14)
ACTIVE_DECISIONS: frozenset[Decision] = frozenset({"applied", "interviewing", "offer"})


def record_absences(
    absent: Iterable[Sighting], listing: Listing, board: Board, expired: Collection[str]
) -> list[Sighting]:
    """Return the updated sightings of postings that `listing` lacks. `board` already reflects the listing."""
    now, changed = listing.read_at, []
    for sighting in absent:
        if sighting.row_id in expired or has_lasting_problem(board, "vacant"):
            after = replace(sighting, lost=True, suspended=None)
        elif board.kind.shows_latest_only:
            after = _age(sighting, now) if listing.outcome in ("ok", "empty", "partial") else sighting
        elif listing.outcome == "ok" and board.kind is not Kind.FILE:
            lost = sighting.misses + 1 >= MAX_MISSES
            after = replace(
                sighting, misses=sighting.misses + 1, lost=lost, suspended=None if lost else sighting.suspended
            )
        else:
            after = sighting
        if after.is_active and _failed_for_too_long(listing, board):
            after = suspend(after, "unchecked", board)
        if after != sighting:
            changed.append(after)
    return changed


def has_lasting_problem(board: Board, problem: str) -> bool:
    """Return whether the board has had this problem for so long that it no longer counts as temporary."""
    return board.problem == problem and board.problem_seconds >= MAX_PROBLEM_DURATION.total_seconds()


def is_unchecked(board: Board, now: datetime) -> bool:
    """Return whether the board's last good read is too old to count. Files and mail are only ever read once."""
    return board.kind.is_read_repeatedly and board.good_at is not None and now - board.good_at >= MAX_UNCHECKED


def suspend(sighting: Sighting, why: Suspension, board: Board) -> Sighting:
    """Return the sighting of a board that is no longer read, dated with that board's last good read."""
    return replace(sighting, suspended=why, missing_since=sighting.missing_since or board.good_at)


def resume(sighting: Sighting, board: Board) -> Sighting:
    """Return a suspended sighting as it was at the board's last good read."""
    was_listed = not sighting.misses and sighting.missing_since == board.good_at
    return replace(sighting, suspended=None, missing_since=None if was_listed else sighting.missing_since)


def active_sighting(sightings: Collection[Sighting]) -> Sighting | None:
    """Return a sighting that keeps the posting listed, if there is one."""
    return next((sighting for sighting in deciding_sightings(sightings) if sighting.is_active), None)


def deciding_sightings(sightings: Collection[Sighting]) -> list[Sighting]:
    """Return the sightings that decide whether a posting is listed: those of the highest kind of board that had it.

    A suspended sighting gives way to any board that is still read, but not to a file, which nobody reads again.
    """
    checked = [each for each in sightings if not each.suspended and each.kind is not Kind.FILE] or sightings
    highest = max(sighting.kind for sighting in checked)
    return [sighting for sighting in checked if sighting.kind is highest]


def why_delisted(sightings: Collection[Sighting]) -> DelistedReason | None:
    """Return why a posting with these sightings is not listed, or None if it is."""
    if active_sighting(sightings):
        return None
    suspensions = {sighting.suspended for sighting in deciding_sightings(sightings)}
    return "unchecked" if "unchecked" in suspensions else "removed" if "removed" in suspensions else "closed"


def set_listed(record: Record, reason: DelistedReason | None, now: datetime) -> bool:
    """Mark the record as delisted for `reason`, or as listed if that is None. Return whether anything changed.

    A delisted posting leaves the user's lists too (`closed_at`), unless their application for it is under way.
    """
    before = record.delisted_at, record.delisted_reason, record.closed_at
    if reason != record.delisted_reason:
        record.delisted_at, record.delisted_reason = now if reason else None, reason
    record.closed_at = None if record.decision in ACTIVE_DECISIONS else record.delisted_at
    return before != (record.delisted_at, record.delisted_reason, record.closed_at)


def _failed_for_too_long(listing: Listing, board: Board) -> bool:
    is_our_fault = listing.excused and listing.status is None  # no network, or no room in the store
    return listing.outcome not in READABLE and not is_our_fault and is_unchecked(board, listing.read_at)


def _age(sighting: Sighting, now: datetime) -> Sighting:
    """Mark a sighting as lost once it has been missing for as long as postings usually stay open.

    A board that shows only its latest postings drops older ones while they are still open.
    """
    since = sighting.missing_since or now
    return replace(sighting, missing_since=since, lost=now - since >= MAX_TIME_OUTSIDE_WINDOW, suspended=None)
