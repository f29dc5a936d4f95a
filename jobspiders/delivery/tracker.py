"""Keeps the tracker's pages in the user's git repository."""

from datetime import datetime

from jobspiders.delivery.locking import turn
from jobspiders.delivery.pages import pages
from jobspiders.delivery.parts import Undelivered
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.rules.identity import digest
from jobspiders.store import digests

NAME = "tracker"


def update_tracker(home: Home, now: datetime | None = None, *, eager: bool = True) -> list[str]:
    """Push the pages if they have changed. Only an `eager` call waits its turn, or retries a failing push at once."""
    now = now or utc_now()
    if not home.config.tracker.repository or not _unpushed(home, now, eager):
        return []
    with turn(home.path / "tracker.lock", wait=eager) as ours:
        texts = ours and _unpushed(home, now, eager)  # again, so that older pages never follow newer ones
        return _push(home, texts, now) if texts else []


def _unpushed(home: Home, now: datetime, eager: bool) -> dict[str, str] | None:
    with home.store.read() as db:
        standing = digests.standing(db, NAME)
        if standing.is_resting(now) and not eager:
            return None
        texts = pages(db)
    return None if standing.fingerprint == digest(home.config.tracker, texts) else texts


def _push(home: Home, texts: dict[str, str], now: datetime) -> list[str]:
    from jobspiders.delivery.git import publish

    try:
        publish(home.config.tracker, texts, home.path)
    except Undelivered as error:
        with home.store.write() as db:
            digests.failed(db, NAME, now)
        return [f"The tracker was not pushed, and will be tried again. {error}"]
    with home.store.write() as db:
        digests.succeeded(db, NAME, now, digest(home.config.tracker, texts))
    return []
