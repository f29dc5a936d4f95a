"""When a board has lost a posting, and when a posting has closed. Absence counts only where it is proven."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from jobspiders.items import Board, Decision, Kind, Listing

MISSES_TO_LOSE = 3
PATIENCE = timedelta(days=3)  # with a board that stays empty, gone or partial
WINDOW_AGE = timedelta(days=30)
UNDER_WAY: frozenset[Decision] = frozenset({"applied", "interviewing", "offer"})


@dataclass(frozen=True, slots=True)
class Sighting:
    """That one board lists, or listed, one posting."""

    board_id: int
    row_id: str  # the id that the board's row comes to: the posting's own, unless they met through an alias
    posting_id: str
    kind: Kind
    fingerprint: str
    misses: int = 0
    missing_since: datetime | None = None
    lost: bool = False


def count_down(absent: Iterable[Sighting], listing: Listing, board: Board, expired: Collection[str]) -> list[Sighting]:
    """The sightings that change because `listing` lacks them. `board` already reflects the listing."""
    now, changed = listing.read_at, []
    for sighting in absent:
        if sighting.row_id in expired or has_outlasted(board, "vacant"):
            after = replace(sighting, lost=True)
        elif board.kind in (Kind.WINDOW, Kind.MAIL):
            after = _age(sighting, now) if listing.outcome in ("ok", "empty", "partial") else sighting
        elif listing.outcome == "ok" and board.kind is not Kind.FILE:
            after = replace(sighting, misses=sighting.misses + 1, lost=sighting.misses + 1 >= MISSES_TO_LOSE)
        else:
            after = sighting
        if after != sighting:
            changed.append(after)
    return changed


def has_outlasted(board: Board, trouble: str) -> bool:
    return board.trouble == trouble and board.trouble_seconds >= PATIENCE.total_seconds()


def keeper(sightings: Collection[Sighting]) -> Sighting | None:
    """A board that keeps the posting listed. Only the highest kind that ever had it has a say."""
    highest = max(sighting.kind for sighting in sightings)
    return next((sighting for sighting in sightings if sighting.kind is highest and not sighting.lost), None)


def _age(sighting: Sighting, now: datetime) -> Sighting:
    """Leaving a rolling window proves nothing, so the posting is given the time that postings usually last."""
    since = sighting.missing_since or now
    return replace(sighting, missing_since=since, lost=now - since >= WINDOW_AGE)
