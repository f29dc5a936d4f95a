"""Keeps the latest counts of scouting, since counting a large directory takes longer than a page may."""

import time
from dataclasses import replace

from starlette.background import BackgroundTask

from jobspiders.home import Home
from jobspiders.reports.scouting import ScoutingStatus, status

MAX_AGE = 1.0  # seconds


class ScoutingProgress:
    """A page shows `latest`, and counts again once it has been sent. It then reloads that part of itself."""

    def __init__(self) -> None:
        self._status: ScoutingStatus | None = None
        self._counted_at = 0.0

    def latest(self, home: Home) -> ScoutingStatus:
        return replace(self._status or self._count(home), enabled=home.config.scouting.enabled)

    def recount_later(self, home: Home) -> BackgroundTask | None:
        """Return the task for a response's `background`, unless the counts are fresh."""
        return BackgroundTask(self._count, home) if time.monotonic() - self._counted_at > MAX_AGE else None

    def _count(self, home: Home) -> ScoutingStatus:
        self._counted_at = time.monotonic()
        self._status = status(home)
        return self._status
