"""Keeps the tracker's pages in the user's git repository."""

from datetime import datetime

from jobspiders import __version__
from jobspiders.delivery.layout import Undelivered
from jobspiders.home import Home
from jobspiders.items import utc_now
from jobspiders.rules.identity import short_hash
from jobspiders.store import digests, ledger, tracked
from jobspiders.store.locking import LOCK_TIMEOUT

NAME = "tracker"


def update_tracker(home: Home, now: datetime | None = None, *, eager: bool = True) -> list[str]:
    """Push the pages if they changed, and return warnings.

    Only an `eager` call waits for the lock, or retries at once.
    """
    now = now or utc_now()
    if not home.config.tracker.repository or not _unpushed(home, now, eager):
        return []
    with home.task_lock(NAME, wait=LOCK_TIMEOUT if eager else 0) as is_locked:
        fingerprint = is_locked and _unpushed(
            home, now, eager
        )  # again, since the lock's last holder may have pushed it
        return _push(home, fingerprint, now) if fingerprint else []


def _unpushed(home: Home, now: datetime, eager: bool) -> str | None:
    """Return a hash of the data behind the pages, or None if that was pushed last or the next retry is not due."""
    with home.store.read() as db:
        status = digests.channel_status(db, NAME)
        if status.is_paused(now) and not eager:
            return None
        fingerprint = short_hash(__version__, home.config.tracker, tracked.raw(db), ledger.applications(db))
    return None if fingerprint == status.fingerprint else fingerprint


def _push(home: Home, fingerprint: str, now: datetime) -> list[str]:
    from jobspiders.delivery.git import publish
    from jobspiders.delivery.tracker_pages import pages

    with home.store.read() as db:
        texts = pages(db)
    try:
        publish(home.config.tracker, texts, home.path)
    except Undelivered as error:
        with home.store.write() as db:
            digests.failed(db, NAME, now)
        return [f"The tracker was not pushed, and will be tried again. {error}"]
    with home.store.write() as db:
        digests.succeeded(db, NAME, now, fingerprint)
    return []
