"""Fetches one posting's description because someone is looking at it.

Only one process may send requests, so that rate limits hold. The request therefore goes into the store, where a running
crawl finds it. A process is started only if no crawl is running.
"""

import subprocess
import sys
import threading
import time

from jobspiders.home import Home
from jobspiders.items import Record
from jobspiders.store import fetch_requests, postings

WAIT_TIMEOUT, POLL_INTERVAL = 6.0, 0.1
_starting = threading.Lock()


def fetch_text(home: Home, record: Record) -> bool:
    """Fetch the record's missing description, and return whether it arrived within a few seconds.

    The record is updated in place. A description that arrives later is still stored.
    """
    if not record.description_pending or record.closed_at or not home.config.enrichment.is_on:
        return False
    with home.store.write() as db:
        waiting = fetch_requests.add(db, record.id)
    deadline = time.monotonic() + WAIT_TIMEOUT
    while waiting and time.monotonic() < deadline:
        _start_crawl_if_needed(home)
        time.sleep(POLL_INTERVAL)
        with home.store.read() as db:
            waiting = record.id in fetch_requests.pending(db)
    with home.store.read() as db:
        (fresh,) = postings.with_text(db, postings.by_ids(db, [record.id]))
    record.posting, record.facts, record.text_id = fresh.posting, fresh.facts, fresh.text_id
    record.filtered, record.description_pending = fresh.filtered, fresh.description_pending
    return bool(record.text_id) and not record.description_pending


def _start_crawl_if_needed(home: Home) -> None:
    if home.is_fetching() or not _starting.acquire(blocking=False):
        return

    def run() -> None:
        try:
            command = [sys.executable, "-P", "-m", "jobspiders.runner.on_demand_spider", str(home.path)]
            subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        finally:
            _starting.release()

    threading.Thread(target=run, daemon=True).start()
