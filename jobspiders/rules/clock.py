"""Compare stored times with the present, allowing for a clock that ran ahead and was corrected.

An event cannot lie in the future. If it seems to, nobody knows how long ago it was, so whatever waits on it is due.
"""

from datetime import datetime, timedelta

MAX_CLOCK_SKEW = timedelta(minutes=1)  # between machines that share a store, or from a small correction


def is_in_future(event: datetime | None, now: datetime) -> bool:
    """Return whether the event was recorded by a clock that ran ahead."""
    return event is not None and event > now + MAX_CLOCK_SKEW


def is_recent(event: datetime | None, interval: timedelta, now: datetime) -> bool:
    """Return whether the event is known to have happened less than `interval` ago."""
    return event is not None and now - event < interval and not is_in_future(event, now)
