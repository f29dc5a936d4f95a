"""Does the work that a crawl leaves undone for the postings that it rejects by title: their facts and groups.

A record that is loaded from the store always has its facts. Only a query across all postings, as for a search, an
export or a report, has to call `catch_up` first.
"""

from collections.abc import Callable

from jobspiders.formatting import Progress, no_progress
from jobspiders.home import Home
from jobspiders.store import duplicates, pending_facts

STEP_SIZE = 100


def catch_up(home: Home, progress: Progress = no_progress, stop: Callable[[], bool] = lambda: False) -> None:
    """Save all pending facts, or as many as there is time for until `stop` returns true, and group those postings."""
    saved = save_facts(home, progress, stop)
    with home.store.read() as db:
        is_ungrouped = saved or duplicates.pending(db, 1)
    if is_ungrouped:
        from jobspiders.ingest.duplicates import groups  # slow to import

        groups.catch_up(home, progress)


def save_facts(home: Home, progress: Progress = no_progress, stop: Callable[[], bool] = lambda: False) -> int:
    """Extract and save pending facts until none are left or `stop` returns true. Return the number of postings."""
    with home.store.read() as db:
        total, done = pending_facts.count(db), 0
    while done < total and (size := pending_facts.save_next(home.store)):
        done += size
        progress("Reading filtered postings", done, max(0, total - done))
        if stop():
            break
    return done


def step(home: Home) -> bool:
    """Save the pending facts of a few postings and group them. Return whether there were any."""
    if saved := pending_facts.save_next(home.store, STEP_SIZE):
        from jobspiders.ingest.duplicates import groups  # slow to import

        groups.step(home)
    return bool(saved)
