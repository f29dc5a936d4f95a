"""Moves a home's store from its SQLite file to PostgreSQL."""

from contextlib import closing
from typing import NamedTuple

from jobspiders.errors import InputError
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.store import Store, files, moving


class Moved(NamedTuple):
    database: str
    rows: dict[str, int]


def move(home: Home, url: str, progress: Progress) -> Moved:
    """Copy the SQLite store to the empty database at `url`. The file is only read, and must not be in use."""
    if not home.store_path.exists():
        raise InputError(f"There is no {home.store_path} to move. A new home needs no move: just set the URL.")
    if home.moved_path.exists():
        raise InputError(
            f"{home.store_path} has been moved already, and may be out of date. To move it again, "
            f"delete {home.moved_path}. To copy one PostgreSQL database to another, use pg_dump."
        )
    files.check_size(home.store_path)
    with (
        closing(Store(home.store_path, may_be_new=False)) as store,
        Home(home.path, store=store).run_lock(),
        closing(Store(home.store_path, url)) as target,
        store.exclusive() as source,
    ):
        with target.write() as db:
            rows = moving.copy(source, db, progress)
        home.record_move(target)
    return Moved(target.name, rows)
