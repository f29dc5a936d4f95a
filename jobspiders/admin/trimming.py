"""Frees disk space for `gc`. No posting is deleted, so its dates, decision and note all stay."""

import re
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from jobspiders.errors import JobspidersError
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.patterns import lazy_compile
from jobspiders.store import digests, pending_facts, upkeep
from jobspiders.store.statements import chunks

DELETE_BATCH_SIZE = 100_000  # a run's writes wait for each batch
_LOG_DATE = lazy_compile(rb"^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", re.M)


@dataclass
class Trimmed:
    """How much `trim` removed."""

    postings: int = 0
    texts: int = 0
    robots_files: int = 0
    deliveries: int = 0
    bytes_freed: int = 0
    compacted: bool = False


def trim(home: Home, before: datetime, progress: Progress) -> Trimmed:
    """Delete the descriptions of postings that closed before `before`, and older logs and cached robots.txt files."""
    with home.store.read() as db:
        old = upkeep.with_old_text(db, before)
    trimmed, size = Trimmed(), _size(home)
    for chunk in chunks(old):
        pending_facts.save_for(home.store, chunk)  # while their descriptions are still there
        with home.store.write() as db:
            trimmed.postings += upkeep.detach_texts(db, chunk, before)
        progress("Trimming postings", trimmed.postings)
    deleted = DELETE_BATCH_SIZE
    while deleted == DELETE_BATCH_SIZE:
        progress("Deleting descriptions", trimmed.texts)
        with home.store.write() as db:
            deleted = upkeep.delete_unused_texts(db, DELETE_BATCH_SIZE)
        trimmed.texts += deleted
    with home.store.write() as db:
        upkeep.delete_unused_dictionaries(db)
        trimmed.robots_files, trimmed.deliveries = upkeep.forget_hosts(db, before), digests.trim(db, before)
    progress("Compacting the store", 0)
    trimmed.compacted = _compact(home, before)
    trimmed.bytes_freed = max(0, size - _size(home))
    return trimmed


def _compact(home: Home, before: datetime) -> bool:
    """Trim the logs and compact the store. Return False, and do neither, if a run is in progress.

    A run writes to the log, and cannot wait for a large store to be compacted.
    """
    with ExitStack() as stack:
        try:
            stack.enter_context(home.run_lock())
        except JobspidersError:
            return False
        for path in _logs(home):
            _trim_log(path, before)
        with home.store.read() as db:
            upkeep.compact(db)
    return True


def _trim_log(path: Path, before: datetime) -> None:
    lines, cutoff = path.read_bytes(), f"{before.astimezone():%Y-%m-%d %H:%M:%S}".encode()  # logs are in local time
    first_kept = next((date.start() for date in _LOG_DATE.finditer(lines) if date[0] >= cutoff), None)
    if first_kept is None:
        path.unlink()
    elif first_kept:
        path.write_bytes(lines[first_kept:])


def _logs(home: Home) -> list[Path]:
    return [home.log_path] * home.log_path.exists() + list(home.path.glob(f"{home.log_path.name}.[0-9]"))


def _size(home: Home) -> int:
    logs = sum(path.stat().st_size for path in _logs(home))
    if home.store.is_shared:
        with home.store.read() as db:
            return logs + upkeep.bytes_on_server(db)
    return logs + sum(path.stat().st_size for path in home.path.glob(f"{home.store_path.name}*"))
