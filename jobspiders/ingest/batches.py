"""Defers the changed rows of a very large board until its read ends, since a later batch may add places to them."""

from collections import defaultdict
from dataclasses import dataclass, field

from jobspiders.items import READABLE, Listing, Posting

MAX_DEFERRED_BYTES = 16 * 2**20  # for one board; further rows are stored as their batch has them
ROW_BYTES = 500  # roughly, without the description


@dataclass
class _Rows:
    by_id: dict[str, Posting] = field(default_factory=dict)
    size: int = 0


class DeferredRows:
    """The rows of known postings that differed in an earlier batch of a read that is still in progress."""

    def __init__(self) -> None:
        self._by_board = defaultdict[int, _Rows](_Rows)

    def defer(self, listing: Listing, row_id: str, row: Posting) -> bool:
        """Keep the row for the read's last batch, if there is room. Return whether it was kept."""
        if not listing.has_more:
            return False
        rows = self._by_board[listing.board.id]
        if rows.size >= MAX_DEFERRED_BYTES:
            return False
        rows.by_id[row_id] = row
        rows.size += ROW_BYTES + len(row.description_html or "")
        return True

    def add_deferred(self, listing: Listing, rows: dict[str, Posting]) -> dict[str, Posting]:
        """Return a batch's rows, with the deferred ones if it is the last. A row replaces its deferred version."""
        deferred = self._by_board.pop(listing.board.id, None)
        if deferred is None or not listing.earlier:  # a new read has begun
            return rows
        if not listing.has_more:
            return deferred.by_id | rows if listing.outcome in READABLE else rows
        for row_id in rows:
            deferred.by_id.pop(row_id, None)
        self._by_board[listing.board.id] = deferred
        return rows
