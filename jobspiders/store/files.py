"""Creates, checks and copies the SQLite file of a home."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from jobspiders.errors import DamagedStoreError
from jobspiders.store import Store
from jobspiders.store.locking import file_lock

MIN_FILE_SIZE = 512  # SQLite's smallest page


def create(path: Path) -> None:
    """Create an empty store, unless there is one. It appears whole, so a file without tables is always damaged."""
    with file_lock(path.with_name("create.lock"), wait=None), TemporaryDirectory(dir=path.parent) as folder:
        if not path.exists():
            draft = Path(folder, path.name)
            Store(draft).close()
            for suffix in ("-wal", "-shm"):  # SQLite would apply those of a deleted store to the new one
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            draft.rename(path)


def check_size(path: Path) -> None:
    """Refuse a truncated file before SQLite opens it, takes it for a new one and deletes its write-ahead log."""
    if path.stat().st_size < MIN_FILE_SIZE:
        raise DamagedStoreError(
            f"The store {path} is empty: it has been truncated. Restore a backup. "
            "To start anew instead, delete the file and run `jobspiders init`."
        )


def copy_read_only(path: Path, copy: Path) -> None:
    """Copy a store from a folder that cannot be written to."""
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as source:
            source.execute("SELECT 1 FROM sqlite_master")
            with closing(sqlite3.connect(copy)) as target:
                source.backup(target)
    except sqlite3.Error:
        # SQLite reads a store in WAL mode only if its -shm file exists or can be made. Without one, nobody is writing.
        shutil.copyfile(path, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
