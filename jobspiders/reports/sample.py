"""Loads the postings that a report counts into NumPy arrays, grouped by country, region and source."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from jobspiders.parsing.places.regions import group_of
from jobspiders.store import summaries

Numbers = NDArray[np.float64]  # NaN is unknown
Mask = NDArray[np.bool_]

DAY = 86400
UNKNOWN = "unknown"


@dataclass(frozen=True)
class Group:
    """A group of postings. Each array has one value per posting, and times are seconds since 1970."""

    by: str  # "all", "country", "region" or "source"
    name: str
    now: float
    role_names: list[str]
    skills: Counter[str]  # of the listed postings
    posted_at: Numbers
    first_seen_at: Numbers
    closed_at: Numbers
    yearly_pay: Numbers
    states_pay: Numbers
    seen_again: Numbers
    has_text: Numbers
    role: Numbers

    @property
    def listed(self) -> Mask:
        return np.isnan(self.closed_at)

    @property
    def posted_age(self) -> Numbers:
        return np.where(self.listed, days(self.posted_at, self.now), np.nan)

    @property
    def seen_age(self) -> Numbers:
        return np.where(self.listed, days(self.first_seen_at, self.now), np.nan)


def days(start: Numbers, end: Numbers | float) -> Numbers:
    """Return the days from `start` to `end`.

    A start up to a day after the end is due to time zones, and gives 0. A later one is a wrong date, and gives NaN.
    """
    span = (end - start) / DAY
    return np.where(span >= -1, np.maximum(span, 0), np.nan)


def groups(db: Connection, now: datetime, *, public: bool) -> Iterator[Group]:
    """Yield all postings, and then each country, region and source, largest first.

    A posting is in each place it names.
    """
    cells, roles = defaultdict[tuple[str, str], int](count().__next__), defaultdict[str, int](count().__next__)
    skills, parts = defaultdict[int, list[str]](list), []
    for rows in summaries.for_report(db, now - timedelta(days=7), public=public):
        sources, countries, titles, named, *numbers = zip(*rows, strict=True)
        in_cells = list(map(cells.__getitem__, zip(sources, countries, strict=True)))
        for cell, names in zip(in_cells, named, strict=True):
            if names:
                skills[cell].append(names)
        has_text = [names is not None for names in named]
        parts.append(np.array([*numbers, has_text, list(map(roles.__getitem__, titles)), in_cells], dtype=np.float64))
    if not parts:
        return
    *columns, cell_column = np.concatenate(parts, axis=1)
    cell_of, role_names = cell_column.astype(np.intp), list(roles)
    sizes = np.bincount(cell_of)
    rows_of = np.split(np.argsort(cell_of, kind="stable"), sizes.cumsum())
    counted = {cell: _count(names) for cell, names in skills.items()}
    for (by, name), own in sorted(
        _cells_by_group(cells).items(), key=lambda each: (each[0][0], -sizes[each[1]].sum(), each[0])
    ):
        chosen, total = np.concatenate([rows_of[cell] for cell in own]), Counter[str]()
        for cell in own:
            total.update(counted.get(cell, ()))
        yield Group(by, name, now.timestamp(), role_names, total, *(column[chosen] for column in columns))


def _cells_by_group(cells: dict[tuple[str, str], int]) -> dict[tuple[str, str], list[int]]:
    """Return the cells of each group. A cell is the set of postings with one source and the same countries."""
    found = defaultdict(list)
    for (source, countries), cell in cells.items():
        for group in (
            ("all", "all"),
            *map(group_of, countries.split() or [UNKNOWN]),
            ("source", source),
        ):
            found[group].append(cell)
    return found


def _count(skills: list[str]) -> Counter[str]:
    counts = Counter[str]()
    for start in range(0, len(skills), 2000):
        counts.update("".join(skills[start : start + 2000]).split("\t")[:-1])
    return counts
