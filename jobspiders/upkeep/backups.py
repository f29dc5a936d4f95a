"""Copies a home, even while a run is writing to it. The copy is itself a home, with its store in SQLite."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.store import moving

# Backups travel to other disks, so the secrets stay. The rest is made again as needed.
LEFT_OUT = ("secrets.env", "*.lock", "*.log", "*.log.[0-9]", ".tracker-clone", "digest-preview.html")


def back_up(home: Home, destination: Path | None, now: datetime, advance: Callable[[int, int], object]) -> Path:
    """Returns the copy's folder, which appears only once it is whole."""
    store, target = home.store, _target(home, destination, now)
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as scratch:
        copy = Path(scratch, "home")
        # The files go first: whatever in them is derived from the store can then be behind it, but never ahead.
        _copy_folder(home.path, copy, (*LEFT_OUT, f"{home.store_path.name}*", home.moved_path.name))
        moving.to_file(store, copy / home.store_path.name, advance)
        copy.rename(target)
    return target


def _target(home: Home, destination: Path | None, now: datetime) -> Path:
    target = (destination or home.path.parent).expanduser().resolve()
    if target.is_relative_to(home.path.resolve()):
        raise InputError(f"{target} is inside the home. Name a folder elsewhere, best on another disk.")
    if target.is_dir() and not (target / home.store_path.name).exists():
        target /= f"jobspiders-backup-{now:%Y%m%d-%H%M%S}"
    if target.exists():
        raise InputError(f"{target} is there already, and is not overwritten. Name a new folder.")
    return target


def _copy_folder(folder: Path, copy: Path, left_out: tuple[str, ...] = ()) -> None:
    """A linked file is copied as its content, so that the backup does not depend on what it links to."""
    copy.mkdir(mode=0o700)
    for path in folder.iterdir():
        with suppress(FileNotFoundError):  # a run may have removed it since
            if any(map(path.match, left_out)):
                continue
            if path.is_file():
                shutil.copyfile(path, copy / path.name)
                (copy / path.name).chmod(path.stat().st_mode & 0o700 | 0o600)
            elif path.is_symlink():
                (copy / path.name).symlink_to(path.resolve())
            elif path.is_dir():
                _copy_folder(path, copy / path.name)
