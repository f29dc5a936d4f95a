"""A lock file that keeps two processes from doing the same work."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

LOCK_TIMEOUT = 120  # seconds that a user at a terminal is kept waiting


@contextmanager
def file_lock(path: Path, wait: float | None) -> Iterator[bool]:
    """Hold a lock file, and yield whether it was taken within `wait` seconds. It is freed if its holder dies."""
    from filelock import FileLock, Timeout  # slow to import, for commands that take no lock

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(path, mode=0o600)
    with suppress(Timeout):
        lock.acquire(timeout=-1 if wait is None else wait)
    try:
        yield lock.is_locked
    finally:
        lock.release()
