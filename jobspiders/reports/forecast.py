"""Forecasts of weekly counts. Each row of a matrix is one title's series, the oldest week first."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Series = NDArray[np.float64]

MIN_TREND_WEEKS = 8
WEEKS_FITTED = 12
WEEKS_TESTED = 8
SMOOTHING = 0.5


class Backtest(NamedTuple):
    """The mean absolute errors of past one-week forecasts, each made from the weeks before it."""

    forecasts: int
    error: float
    last_week_error: float  # of "the same as last week"


def predict(history: Series, weeks: int) -> Series:
    """Return the counts of the next weeks, from a linear trend or, for a short history, by exponential smoothing."""
    if history.shape[1] < MIN_TREND_WEEKS:
        level = history[:, 0]
        for week in history.T[1:]:
            level = SMOOTHING * week + (1 - SMOOTHING) * level
        return np.repeat(level[:, None], weeks, axis=1)
    recent = history[:, -WEEKS_FITTED:]
    slope, start = np.polyfit(np.arange(recent.shape[1]), recent.T, 1)
    trend: Series = start[:, None] + slope[:, None] * (recent.shape[1] + np.arange(weeks))
    return np.maximum(trend, 0.0)


def backtest(history: Series) -> Backtest | None:
    """Measure the forecasts of the latest weeks, for the titles seen by then. Return None with under three weeks."""
    errors, naive = [], []
    for week in range(max(2, history.shape[1] - WEEKS_TESTED), history.shape[1]):
        known = history[history[:, :week].any(axis=1)]
        if len(known):
            errors.append(abs(predict(known[:, :week], 1)[:, 0] - known[:, week]))
            naive.append(abs(known[:, week - 1] - known[:, week]))
    if not errors:
        return None
    ours, theirs = np.concatenate(errors), np.concatenate(naive)
    return Backtest(len(ours), round(float(ours.mean()), 3), round(float(theirs.mean()), 3))
