"""Demand for each canonical title, in this corpus: the owner's applications and, apart from them, new postings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from jobspiders.parsing.titles.words import canonical_title
from jobspiders.reports import forecast
from jobspiders.store import arrivals, ledger

__all__ = ["Demand", "Figures", "Outlook", "by_title", "canonical_title", "of_applications", "of_postings"]

WEEK = timedelta(days=7)
MONTH = timedelta(days=30)
WEEKS_KEPT = forecast.WEEKS_FITTED + forecast.WEEKS_TESTED
_SHORT_WORD = 3
_WEEKS_OF_A_MONTH = np.array([1, 1, 1, 1, 2 / 7])


class Figures(NamedTuple):
    demand_obs_7d: int = 0
    demand_obs_30d: int = 0
    demand_forecast_7d: float = 0.0
    demand_forecast_30d: float = 0.0


class Demand(NamedTuple):
    """`Demand()` is that of a title with none."""

    applications: Figures = Figures()  # from the ledger, and so never public
    postings: Figures = Figures()


@dataclass(frozen=True)
class Outlook:
    """One kind of demand. Weeks are spans of 7 days that end now; `weekly` has the whole ones, the oldest first."""

    figures: dict[str, Figures]
    weekly: dict[str, list[int]]
    weeks: int
    backtest: forecast.Backtest | None

    @property
    def method(self) -> str:
        return "a linear trend" if self.weeks >= forecast.WEEKS_FOR_A_TREND else "exponential smoothing"

    def busiest(self, words: list[str]) -> list[str]:
        """The titles that hold all these words, by their last 30 days."""
        # A short one must stand alone, or "ai" would find "retail".
        wanted = [f" {word} " if len(word) <= _SHORT_WORD else word for word in words]
        titles = (title for title in self.figures if all(word in f" {title} " for word in wanted))
        return sorted(titles, key=lambda title: (-self.figures[title].demand_obs_30d, title))


def by_title(db: Connection, now: datetime) -> dict[str, Demand]:
    """By canonical title, for those with any demand in the weeks kept."""
    applied, posted = of_applications(db, now).figures, of_postings(db, now).figures
    return {title: Demand(applied.get(title, Figures()), posted.get(title, Figures())) for title in applied | posted}


def of_applications(db: Connection, now: datetime) -> Outlook:
    """Those without a title or a date cannot be counted."""
    events = [(each.title, each.applied_at) for each in ledger.applications(db) if each.title and each.applied_at]
    # The ledger is complete from its first entry, so that entry's week counts as a whole one.
    return outlook(events, min((moment for _, moment in events), default=now) - WEEK, now)


def of_postings(db: Connection, now: datetime) -> Outlook:
    """Not those from a board's first read, an import or mail."""
    first_reads = arrivals.first_reads(db)
    events = arrivals.since(db, now - WEEKS_KEPT * WEEK, first_reads)
    return outlook(events, min(first_reads.values(), default=now), now)


def outlook(events: Iterable[tuple[str, datetime]], began: datetime, now: datetime) -> Outlook:
    """From each event's title and time. Nothing was counted before `began`, which is not the same as none."""
    weeks = min(max((now - began) // WEEK, 1), WEEKS_KEPT)
    by_week, in_month = defaultdict[str, Counter[int]](Counter), Counter[str]()
    for title, moment in events:
        if timedelta(0) <= (age := now - moment) < WEEKS_KEPT * WEEK:
            by_week[role := canonical_title(title)][age // WEEK] += 1
            in_month[role] += age < MONTH
    weekly = {role: [counts.get(ago, 0) for ago in reversed(range(weeks))] for role, counts in by_week.items()}
    if not weekly:
        return Outlook({}, {}, 0, None)
    history = np.array(list(weekly.values()), dtype=np.float64)
    coming = forecast.ahead(history, len(_WEEKS_OF_A_MONTH))
    forecasts = np.column_stack([coming[:, 0], coming @ _WEEKS_OF_A_MONTH]).round(2).tolist()
    figures = {
        role: Figures(weekly[role][-1], in_month[role], *each) for role, each in zip(weekly, forecasts, strict=True)
    }
    return Outlook(figures, weekly, weeks, forecast.backtest(history))
