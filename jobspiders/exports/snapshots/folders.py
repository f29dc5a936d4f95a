"""Replaces a snapshot's files all at once, in a folder that may hold others.

No system renames several files in one step, but Linux and macOS exchange two folders in one. So a draft folder, with
the new files and a link to each of the others, takes the real one's place while that is brought up to date. Then the
real one returns, since a shell or a container may have it open. At every moment the path leads to one whole snapshot.
"""

import ctypes
import fcntl
import os
import re
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jobspiders.errors import InputError
from jobspiders.exports.snapshots.manifest import MANIFEST, MAX_MANIFEST_BYTES, Manifest
from jobspiders.patterns import lazy_compile

_NEW_REPOSITORY_FILE = lazy_compile(r"\..*|(?:readme|license)(?:\.\w+)?|cname|index\.html|robots\.txt", re.I)
_AT_FDCWD, _EXCHANGE = -100, 2


def manifest_in(folder: Path) -> Manifest | None:
    """Return the manifest of the snapshot in `folder`, if any. Refuse a folder that is used for something else."""
    if (folder / MANIFEST).is_file():
        with (folder / MANIFEST).open("rb") as file:
            return Manifest.parse(file.read(MAX_MANIFEST_BYTES), folder)
    names = sorted(path.name for path in folder.iterdir()) if folder.exists() else []
    if other := next((name for name in names if not _NEW_REPOSITORY_FILE.fullmatch(name)), None):
        raise InputError(
            f"{folder} is not a snapshot, and holds {other}. Name a new folder, such as {folder / 'jobs'}."
        )
    return None


@contextmanager
def draft_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty folder next to `folder`, holding a lock. A draft left by a killed publisher is removed first."""
    for parent in reversed(folder.parents):
        if not parent.exists():
            parent.mkdir()
            parent.chmod(0o755)
    if os.path.ismount(folder) or not os.access(folder.parent, os.W_OK):
        raise InputError(f"{folder} cannot be replaced as a whole. Name a folder inside it, such as {folder / 'jobs'}.")
    draft = folder.with_name(f".{folder.name}.jobspiders-draft")
    with _opened(folder.parent) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        if draft.exists():
            shutil.rmtree(draft)
        draft.mkdir(mode=0o700)
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def replace(folder: Path, draft: Path, old_names: Collection[str]) -> None:
    """Atomically replace the named files of `folder` with the files of `draft`. Its other files are kept."""
    new_names = {path.name for path in draft.iterdir()}
    for name in new_names:
        (draft / name).chmod(0o644)  # a web server runs as another user
        _flush(draft / name)
    if not folder.exists():
        draft.chmod(0o755)
        _flush(draft)
        draft.rename(folder)
        return
    old_names = {name for name in old_names if not (folder / name).is_dir()}
    if taken := sorted(name for name in new_names - old_names if os.path.lexists(folder / name)):
        raise InputError(f"{folder / taken[0]} is not part of the snapshot, and would be overwritten. Move it away.")
    _link_other_files(folder, draft, old_names)
    _exchange(folder, draft)
    for name in old_names:
        (draft / name).unlink(missing_ok=True)
    for name in new_names:
        _link(folder / name, draft / name)
    _flush(draft)
    _exchange(folder, draft)


def _link_other_files(folder: Path, draft: Path, ours: Collection[str]) -> None:
    """Link everything in `folder` except the snapshot's own files into `draft`."""

    def left_out(parent: str, _names: list[str]) -> Collection[str]:
        if os.path.ismount(parent):
            raise InputError(f"{parent} is another file system. Publish to a folder that has none inside it.")
        return ours if Path(parent) == folder else ()

    shutil.copytree(folder, draft, symlinks=True, ignore=left_out, copy_function=_link, dirs_exist_ok=True)
    with suppress(PermissionError):
        os.chown(draft, folder.stat().st_uid, folder.stat().st_gid)
    _flush(draft)


def _link(source: Path | str, target: Path | str) -> None:
    try:
        os.link(source, target)
    except OSError:  # Linux allows no link to another user's file
        shutil.copy2(source, target)


def _exchange(first: Path, second: Path) -> None:
    """Swap two folders in one atomic step."""
    libc, one, other = ctypes.CDLL(None, use_errno=True), os.fsencode(first), os.fsencode(second)
    if sys.platform == "darwin":
        failed = libc.renamex_np(one, other, _EXCHANGE)
    else:
        failed = libc.renameat2(_AT_FDCWD, one, _AT_FDCWD, other, _EXCHANGE)
    if failed:
        raise InputError(
            f"{first} cannot be replaced in one step: {os.strerror(ctypes.get_errno())}. "
            "Publish to a folder on a local disk, and copy it from there."
        )


def _flush(path: Path) -> None:
    with _opened(path) as descriptor:
        os.fsync(descriptor)


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
