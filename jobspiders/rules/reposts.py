"""Decide whether a row with a new id is a stored posting: the same job after a move or renumbering, or a repost."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from jobspiders.items import Board, Record, Sighting
from jobspiders.rules.identity import normalise

# After a longer gap, a posting with the same title and place is taken for a new opening.
MAX_GAP_OF_A_MOVE = timedelta(days=60)
MAX_GAP_OF_A_RENUMBERING = timedelta(days=14)
MIN_RENUMBERED, MIN_RENUMBERED_WITH_THEIR_DATES = 3, 2
MIN_RENUMBERED_FOR_EACH_KEPT_ID = 4
MIN_MOVED = 3  # where a single job with the same title and place would more likely be a new opening


class Pair(NamedTuple):
    """A new row, and the stored posting that it continues."""

    new: Record
    old: Record


def repost_of(candidates: Iterable[Record], absent: Collection[str]) -> str | None:
    """Return the id of the latest of `candidates` that is closed, or that its board has stopped listing."""
    ended = [old for old in candidates if old.closed_at or old.id in absent]
    return sorted(ended, key=lambda old: old.first_seen_at)[-1].id if ended else None


def pair_up(rows: Iterable[Record], stored: Iterable[Record]) -> list[Pair]:
    """Pair rows one to one with stored postings of the same title and place, the most alike first."""
    new, old = {row.id: row for row in rows}, {record.id: record for record in stored}
    pairs = []
    for key in _KEYS:
        waiting = defaultdict[Hashable, deque[Record]](deque)
        for record in old.values():
            waiting[normalise(record.posting.title), key(record)].append(record)
        for row in list(new.values()):
            if candidates := waiting.get((normalise(row.posting.title), key(row))):
                pairs.append(Pair(new.pop(row.id), old.pop(candidates.popleft().id)))
    return pairs


def is_renumbering(pairs: Collection[Pair], *, new: int, absent: int, kept: int, is_complete: bool) -> bool:
    """Tell a board that changed its ids from one that reposted some jobs.

    `new` rows have an unknown id, `kept` rows a known one, and `absent` postings are missing from the listing.
    """
    jobs = len({pair.new.content_key for pair in pairs})  # a chain reposts one job many times over
    if not is_complete:  # the missing postings may only be on the pages that were not read
        return not kept and jobs >= MIN_RENUMBERED and 2 * len(pairs) >= new
    keep_dates = all(row.posting.posted_at and row.posting.posted_at == old.posting.posted_at for row, old in pairs)
    return (
        jobs >= (MIN_RENUMBERED_WITH_THEIR_DATES if keep_dates else MIN_RENUMBERED)
        and len(pairs) >= MIN_RENUMBERED_FOR_EACH_KEPT_ID * kept
        and 2 * len(pairs) >= min(new, absent)
    )


def is_abandoned(board: Board) -> bool:
    """Return whether the user has removed the board, or it is empty or gone."""
    return not board.watched or board.problem == "vacant"


def is_new(board: Board) -> bool:
    """Return whether the board may still hold postings that none of its reads has reached."""
    return not board.had_postings or board.problem == "partial"


def was_dropped(sighting: Sighting) -> bool:
    """Return whether the board stopped listing this posting while it still listed others."""
    return sighting.lost and bool(sighting.misses or sighting.missing_since)


def last_listed(record: Record, board: Board, now: datetime) -> datetime:
    """Return the latest time at which `board` can have listed the posting."""
    emptied_at = now - timedelta(seconds=board.problem_seconds) if board.problem == "vacant" else None
    return min(filter(None, (now, record.delisted_at, board.good_at, emptied_at)))


def _label(record: Record) -> Hashable:
    return frozenset(map(normalise, (record.posting.location or "").split(";")))


def _places(record: Record) -> Hashable:
    """Each ATS has its own way to write a place, such as "Tulsa, OK" and "Tulsa, Oklahoma, United States"."""
    places = record.facts.places
    return frozenset(
        (each.country, each.region, each.city) if each.country else normalise(each.text) for each in places
    )


_KEYS: tuple[Callable[[Record], Hashable], ...] = (
    lambda record: (_places(record), record.sibling_key, record.posting.posted_at),
    lambda record: (_places(record), record.sibling_key),
    lambda record: (_places(record), record.posting.posted_at),
    _label,
    _places,
)
