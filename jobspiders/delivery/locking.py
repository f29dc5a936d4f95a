"""Keeps two processes from sending the same thing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LONGEST_WAIT = 120


@contextmanager
def turn(path: Path, *, wait: bool) -> Iterator[bool]:
    """Whether the lock is ours. The system releases it when its holder dies, however it does."""
    from filelock import FileLock, Timeout

    lock = FileLock(path, mode=0o600)
    try:
        lock.acquire(timeout=LONGEST_WAIT if wait else 0)
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()
