"""Decide whether a row with a new id is a stored posting: the same job after a move or renumbering, or a repost."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from jobspiders.items import Board, Record, Sighting

# After a longer gap, a posting with the same title and place is taken for a new opening.
MAX_GAP_OF_A_MOVE = timedelta(days=60)
MAX_GAP_OF_A_RENUMBERING = timedelta(days=14)
MIN_RENUMBERED, MIN_RENUMBERED_WITH_THEIR_DATES = 3, 2
MIN_RENUMBERED_FOR_EACH_KEPT_ID = 4
MIN_RENUMBERED_AMONG_KEPT_IDS = 5  # fewer jobs that change their ids together are taken for reposts
MIN_MOVED = 3  # where a single job with the same title and place would more likely be a new opening


class Pair(NamedTuple):
    """A new row, and the stored posting that it continues."""

    new: Record
    old: Record
    has_same_text: bool = False  # False if a description is missing


def repost_of(candidates: Iterable[Record], absent: Collection[str]) -> str | None:
    """Return the id of the latest of `candidates` that is closed, or that its board has stopped listing."""
    ended = [old for old in candidates if old.closed_at or old.id in absent]
    return sorted(ended, key=lambda old: old.first_seen_at)[-1].id if ended else None


def keeps_its_date(pair: Pair) -> bool:
    """Return whether the row states the same posting time as the stored posting. A repost gets a new one."""
    return pair.new.posting.posted_at is not None and pair.new.posting.posted_at == pair.old.posting.posted_at


def partly_renumbered(pairs: Collection[Pair]) -> list[Pair]:
    """Return the pairs that only changed their ids, on a board whose other postings kept theirs."""
    undated = [pair for pair in pairs if not (pair.new.posting.posted_at and pair.old.posting.posted_at)]
    dated = [pair for pair in pairs if keeps_its_date(pair)]
    if len({pair.new.content_key for pair in dated + undated}) >= MIN_RENUMBERED_AMONG_KEPT_IDS:
        return dated + undated
    if len(dated) >= MIN_RENUMBERED:
        return dated
    return [pair for pair in dated if pair.has_same_text and _has_time_of_day(pair.new.posting.posted_at)]


def _has_time_of_day(moment: datetime | None) -> bool:
    """Return whether a date has a time. A bare day can be the same for a repost and the posting that it replaces."""
    return moment is not None and bool(moment.minute or moment.second)


def is_renumbering(pairs: Collection[Pair], *, new: int, absent: int, kept: int, is_complete: bool) -> bool:
    """Tell a board that changed its ids from one that reposted some jobs.

    `new` rows have an unknown id, `kept` rows a known one, and `absent` postings are missing from the listing.
    """
    jobs = len({pair.new.content_key for pair in pairs})  # a chain reposts one job many times over
    if not is_complete:  # the missing postings may only be on the pages that were not read
        return not kept and jobs >= MIN_RENUMBERED and 2 * len(pairs) >= new
    keep_dates = all(map(keeps_its_date, pairs))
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
