"""The result of one board's read, as it is shown to the user."""

from dataclasses import dataclass, replace
from typing import Self

from jobspiders.items import Listing, Outcome

# The fields of a report that can be added up over boards.
COUNTS = ("new", "passed", "changed", "closed", "enriched", "enrichment_failed", "enrichment_truncated")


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
    resting: bool = False  # skipped because of its source's terms, which is not a failure

    @classmethod
    def of(cls, listing: Listing, earlier_batches: Self | None = None) -> Self:
        """Return the report of a stored listing, with the counts of its earlier batches added."""
        changes, board = listing.changes, listing.changes.board
        so_far = earlier_batches or cls(board.url, board.source, board.name, listing.outcome, None, 0)
        return replace(
            so_far,
            outcome=listing.outcome,
            reason=board.reason,
            listed=board.listed,
            new=so_far.new + len(changes.added),
            passed=so_far.passed + sum(record.filtered is None for record in changes.added),
            changed=so_far.changed + len(changes.revised),
            closed=so_far.closed + changes.closed,
        )
