"""What a crawl came to, board by board."""

from dataclasses import dataclass, replace
from typing import Self

from jobspiders.ingest.listings import Update
from jobspiders.items import Outcome


@dataclass
class BoardReport:
    url: str
    source: str
    company: str
    outcome: Outcome
    reason: str | None
    listed: int
    new: int = 0
    passed: int = 0  # of the new ones
    changed: int = 0
    closed: int = 0
    enriched: int = 0
    enrichment_failed: int = 0
    enrichment_truncated: int = 0
    resting: bool = False  # left out for its source's terms, which is no failure

    @classmethod
    def of(cls, update: Update, instalments: Self | None = None) -> Self:
        board = update.board
        so_far = instalments or cls(board.url, board.source, board.name, update.listing.outcome, None, 0)
        return replace(
            so_far,
            outcome=update.listing.outcome,
            reason=board.reason,
            listed=board.listed,
            new=so_far.new + len(update.added),
            passed=so_far.passed + sum(record.filtered is None for record in update.added),
            changed=so_far.changed + len(update.revised),
            closed=so_far.closed + update.closed,
        )
