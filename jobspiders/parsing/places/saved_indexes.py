"""Keeps the gazetteer's indexes in the user's cache folder, since building them takes each process about a second."""

import os
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from platformdirs import user_cache_path

from jobspiders.parsing.places import city_table
from jobspiders.parsing.places.packed_index import PackedIndex, pack

T = TypeVar("T")


def saved(name: str, value_type: type[T], build: Callable[[], Mapping[str, T]]) -> PackedIndex[T]:
    """Return the saved index of this name. If it is missing, damaged or outdated, build it and try to save it."""
    # Each installation has its own folder, so that two versions do not keep replacing each other's files.
    path = user_cache_path("jobspiders") / f"places-{zlib.crc32(os.fsencode(sys.prefix)):08x}" / name
    with suppress(OSError):
        content = path.read_bytes()
        if content[:4] == _checksum(body := content[4:]):
            return PackedIndex(body, value_type)
    body = pack(build())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, name)
            draft.write_bytes(_checksum(body) + body)
            draft.replace(path)
    return PackedIndex(body, value_type)


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body, _sources_checksum()).to_bytes(4)


@cache
def _sources_checksum() -> int:
    """Return a checksum of all that an index is built from: this package's code, and the releases of its data."""
    modules = sorted((each for each in files(__package__).iterdir() if each.is_file()), key=lambda each: each.name)
    parts = [version("pycountry").encode(), city_table.countries_json(), *(each.read_bytes() for each in modules)]
    return zlib.crc32(b"".join(parts))
