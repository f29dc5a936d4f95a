"""Keeps the gazetteer's indexes in the user's cache folder, since building them takes each process about a second."""

import os
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from jobspiders.parsing.places import city_table

T = TypeVar("T")


class _Encoded(Mapping[str, T]):
    """An index whose values are decoded when they are first asked for. A process needs few of them."""

    def __init__(self, body: bytes, value_type: type[T]) -> None:
        self._encoded = msgspec.msgpack.decode(body, type=dict[str, msgspec.Raw])
        self._decode, self._decoded = msgspec.msgpack.Decoder(value_type).decode, dict[str, T]()

    def __getitem__(self, key: str) -> T:
        if key not in self._decoded:
            self._decoded[key] = self._decode(self._encoded[key])
        return self._decoded[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._encoded)

    def __len__(self) -> int:
        return len(self._encoded)


def saved(name: str, value_type: type[T], build: Callable[[], Mapping[str, T]]) -> Mapping[str, T]:
    """Return the saved index of this name. If it is missing, damaged or outdated, build it and try to save it."""
    # Each installation has its own folder, so that two versions do not keep replacing each other's files.
    path = user_cache_path("jobspiders") / f"places-{zlib.crc32(os.fsencode(sys.prefix)):08x}" / name
    with suppress(OSError):
        content = path.read_bytes()
        if content[:4] == _checksum(body := content[4:]):
            return _Encoded(body, value_type)
    index = build()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            body, draft = msgspec.msgpack.encode(index), Path(folder, name)
            draft.write_bytes(_checksum(body) + body)
            draft.replace(path)
    return index


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body, _sources_checksum()).to_bytes(4)


@cache
def _sources_checksum() -> int:
    """Return a checksum of all that an index is built from: this package's code, and the releases of its data."""
    modules = sorted((each for each in files(__package__).iterdir() if each.is_file()), key=lambda each: each.name)
    parts = [version("pycountry").encode(), city_table.countries_json(), *(each.read_bytes() for each in modules)]
    return zlib.crc32(b"".join(parts))
