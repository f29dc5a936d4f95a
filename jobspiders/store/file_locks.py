"""Named locks among the processes that use one home. The system frees a lock when its holder dies."""

import fcntl
import hashlib
import os
from pathlib import Path

_PRESENCE = 0  # the byte that every process holds, shared, while it has the file open


class FileLocks:
    """Many named locks in one empty file. Each name has two bytes: its lock, and one that waiting processes share.

    A file for each name would leave thousands behind, and use up the 256 descriptors that macOS allows.
    """

    still_hold = True

    def __init__(self, path: Path) -> None:
        self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        fcntl.lockf(self._file, fcntl.LOCK_SH, 1, _PRESENCE)

    def take(self, name: str) -> bool:
        """Try to take a lock, and return whether it was free. If not, its holder can see that this process waits."""
        offset = _offset(name)
        taken = self._try_lock(offset)
        fcntl.lockf(self._file, fcntl.LOCK_UN if taken else fcntl.LOCK_SH, 1, offset + 1)
        return taken

    def release(self, name: str) -> None:
        fcntl.lockf(self._file, fcntl.LOCK_UN, 1, _offset(name))

    def is_wanted(self, name: str) -> bool:
        """Return whether another process waits for this lock."""
        offset = _offset(name) + 1
        is_free = self._try_lock(offset)
        fcntl.lockf(self._file, fcntl.LOCK_UN, 1, offset)
        return not is_free

    def has_other_users(self) -> bool:
        """Return whether another process has the lock file open."""
        is_alone = self._try_lock(_PRESENCE)
        fcntl.lockf(self._file, fcntl.LOCK_SH, 1, _PRESENCE)
        return not is_alone

    def close(self) -> None:
        os.close(self._file)

    def _try_lock(self, offset: int) -> bool:
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, offset)
        except (BlockingIOError, PermissionError):
            return False
        return True


def _offset(name: str) -> int:
    return 2 + 2 * int.from_bytes(hashlib.blake2b(name.encode(), digest_size=5).digest())
