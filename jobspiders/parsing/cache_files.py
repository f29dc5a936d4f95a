"""Keeps the parsers' indexes in the user's cache folder, since building them takes each process about a second."""

import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path


def cached_file(name: str, sources: int, build: Callable[[], bytes]) -> bytes:
    """Return the content of this file. If it is missing, damaged or outdated, build it and try to save it.

    `sources` is a checksum of all that the content is built from.
    """
    # Each installation has its own folder, so that two versions do not keep replacing each other's files.
    path = user_cache_path("jobspiders") / f"indexes-{zlib.crc32(os.fsencode(sys.prefix)):08x}" / name
    with suppress(OSError):
        content = path.read_bytes()
        if content[:4] == zlib.crc32(body := content[4:], sources).to_bytes(4):
            return body
    body = build()
    try_to_save(path, zlib.crc32(body, sources).to_bytes(4) + body)
    return body


def try_to_save(path: Path, content: bytes) -> None:
    """Save a file in the cache if its folder is writable. Other processes never see it half written."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.write_bytes(content)
            draft.replace(path)


def checksum_of(package: str, *data: bytes) -> int:
    """Return a checksum of a package's code and of the data that it reads."""
    modules = sorted((each for each in files(package).iterdir() if each.is_file()), key=lambda each: each.name)
    return zlib.crc32(b"".join([*data, *(each.read_bytes() for each in modules)]))
