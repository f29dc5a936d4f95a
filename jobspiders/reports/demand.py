"""Counts and forecasts demand for each canonical title, from new postings and from the owner's applications."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from jobspiders.ingest.duplicates.summaries import RULES_VERSION
from jobspiders.parsing.titles.canonical import canonical_title
from jobspiders.reports import forecast
from jobspiders.store import arrivals, ledger, summaries

__all__ = ["Demand", "Figures", "Outlook", "by_title", "canonical_title", "of_applications", "of_postings"]

WEEK = timedelta(days=7)
MONTH = timedelta(days=30)
WEEKS_KEPT = forecast.WEEKS_FITTED + forecast.WEEKS_TESTED
_MAX_SHORT_WORD_LENGTH = 3
_MONTH_WEIGHTS = np.array([1, 1, 1, 1, 2 / 7])


class Figures(NamedTuple):
    """The observed and forecast counts of one title, for 7 and 30 days."""

    demand_obs_7d: int = 0
    demand_obs_30d: int = 0
    demand_forecast_7d: float = 0.0
    demand_forecast_30d: float = 0.0


class Demand(NamedTuple):
    """Both kinds of demand for one title. The default value is that of a title with no demand."""

    applications: Figures = Figures()  # from the ledger, and so never public
    postings: Figures = Figures()


@dataclass(frozen=True)
class Outlook:
    """One kind of demand for all titles.

    Weeks are spans of 7 days counted back from now. `weekly` has the counts of the whole weeks, oldest first.
    """

    figures: dict[str, Figures]
    weekly: dict[str, list[int]]
    weeks: int
    backtest: forecast.Backtest | None

    @property
    def method(self) -> str:
        """Return the name of the forecasting method that was used."""
        return "a linear trend" if self.weeks >= forecast.MIN_TREND_WEEKS else "exponential smoothing"

    def busiest(self, words: list[str]) -> list[str]:
        """Return the titles that contain all these words, those with most demand in the last 30 days first."""
        # A short one must stand alone, or "ai" would find "retail".
        wanted = [f" {word} " if len(word) <= _MAX_SHORT_WORD_LENGTH else word for word in words]
        titles = (title for title in self.figures if all(word in f" {title} " for word in wanted))
        return sorted(titles, key=lambda title: (-self.figures[title].demand_obs_30d, title))


def by_title(db: Connection, now: datetime) -> dict[str, Demand]:
    """Return the demand for each canonical title that had any in the last `WEEKS_KEPT` weeks."""
    applied, posted = of_applications(db, now).figures, of_postings(db, now).figures
    return {title: Demand(applied.get(title, Figures()), posted.get(title, Figures())) for title in applied | posted}


def of_applications(db: Connection, now: datetime) -> Outlook:
    """Return the demand measured by the owner's applications. Those without a title or a date are left out."""
    events = [
        (canonical_title(each.title), each.applied_at)
        for each in ledger.applications(db)
        if each.title and each.applied_at
    ]
    # The ledger is complete from its first entry, so that entry's week counts as a whole one.
    return outlook(events, min((moment for _, moment in events), default=now) - WEEK, now)


def of_postings(db: Connection, now: datetime) -> Outlook:
    """Return the demand measured by new postings. Those from a board's first read, an import or mail are left out."""
    first_reads = arrivals.first_reads(db)
    arrived = arrivals.since(db, now - WEEKS_KEPT * WEEK, first_reads, summaries.revision(db, RULES_VERSION))
    role_of = cache(canonical_title)  # its own cache is too small for a large store
    events = ((role or role_of(title), seen_at) for title, role, seen_at in arrived)
    return outlook(events, min(first_reads.values(), default=now), now)


def outlook(events: Iterable[tuple[str, datetime]], began: datetime, now: datetime) -> Outlook:
    """Count and forecast events, each a canonical title and a time. Weeks before `began` are unknown, not zero."""
    weeks = min(max((now - began) // WEEK, 1), WEEKS_KEPT)
    by_week, in_month = defaultdict[str, Counter[int]](Counter), Counter[str]()
    for role, moment in events:
        if timedelta(0) <= (age := now - moment) < WEEKS_KEPT * WEEK:
            by_week[role][age // WEEK] += 1
            in_month[role] += age < MONTH
    weekly = {role: [counts.get(ago, 0) for ago in reversed(range(weeks))] for role, counts in by_week.items()}
    if not weekly:
        return Outlook({}, {}, 0, None)
    history = np.array(list(weekly.values()), dtype=np.float64)
    coming = forecast.predict(history, len(_MONTH_WEIGHTS))
    forecasts = np.column_stack([coming[:, 0], coming @ _MONTH_WEIGHTS]).round(2).tolist()
    figures = {
        role: Figures(weekly[role][-1], in_month[role], *each) for role, each in zip(weekly, forecasts, strict=True)
    }
    return Outlook(figures, weekly, weeks, forecast.backtest(history))
