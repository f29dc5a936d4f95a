"""Parses Workday's requisition ids, the order of its rows, and the facets that split a capped board."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from jobspiders.parsing.dates import parse_age
from jobspiders.parsing.markup import listed
from jobspiders.parsing.rows import dig, pick

# These divide a board's jobs without overlap. Location facets overlap, and leave jobs out.
PARTITIONS = ("jobFamilyGroup", "workerSubType", "timeType")
Applied = dict[str, list[str]]


class Facets:
    """The facets by which one search, with `applied`, can still be narrowed. Their counts are not capped."""

    def __init__(self, stated: Any, applied: Applied) -> None:
        self.applied = applied
        self.counts = {name: ids for name, ids in _counts(stated) if name not in applied}

    @property
    def size(self) -> int:
        """Return how many jobs the search really has."""
        sums = {name: sum(ids.values()) for name, ids in self.counts.items()}
        return max((sums[name] for name in PARTITIONS if name in sums), default=min(sums.values(), default=0))

    def exceed(self, total: int) -> bool:
        """Return whether the facets prove that the search has more jobs than its stated `total`."""
        sums = [sum(ids.values()) for name, ids in self.counts.items() if "location" not in name.lower()]
        return bool(sums) and total not in sums and total < min(self.size, max(sums))

    def slices(self) -> list[Applied]:
        """Return narrower searches that cover this one, or none if no facet splits it."""
        name = min((name for name, ids in self.counts.items() if len(ids) > 1), key=self._misfit, default=None)
        return [self.applied | {name: [value]} for value, count in self.counts[name].items() if count] if name else []

    def _misfit(self, name: str) -> tuple[int, int]:
        """Rank a facet, lowest first: best is one that covers the search exactly, in the smallest slices.

        A facet whose values overlap still covers the search.
        """
        counts = self.counts[name].values()
        return abs(sum(counts) - self.size), max(counts)


def requisition(segment: str, bullets: list[str] | None = None) -> str:
    """Return the requisition id.

    `Analyst_R-20417-1` is a further posting of R-20417; `R-20417` and `2027-12` are whole ids.
    """
    whole = segment.partition("_")[2] or segment
    stem = re.sub(r"-\d{1,2}$", "", whole)
    if bullets and (whole in bullets or stem in bullets):
        return whole if whole in bullets else stem
    return stem if re.search(r"\d{3}[A-Za-z]*$", stem) and not re.fullmatch(r"\D*20[123]\d", stem) else whole


def dates_descend(rows: Sequence[Any], now: datetime) -> bool:
    ages = [parse_age(str(dig(row, "postedOn")), now) for row in rows if dig(row, "externalPath")]
    dates = [date for posted_at, before in ages if (date := posted_at or before)]
    return len(dates) == len(ages) and all(later <= earlier + timedelta(days=1) for earlier, later in pairwise(dates))


def _counts(facets: Any) -> Iterator[tuple[str, dict[str, int]]]:
    """Yield each facet's counts by id. A value may itself be a facet."""
    for facet in listed(facets):
        name, values = dig(facet, "facetParameter"), listed(dig(facet, "values"))
        yield from _counts(values)
        pairs = (pick(value, "id", "count") for value in values)
        if name and (counts := {value: count for value, count in pairs if value and isinstance(count, int)}):
            yield name, counts
