"""Distinguishes a damaged index from other failures, since a large index takes long to rebuild.

Tantivy's Python binding cannot verify an index, so we record a checksum of each file. A segment's files never change.
"""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

_CHECKSUMS = "checksums.json"
_BLOCK_BYTES = 1 << 20


def may_be_damage(error: BaseException) -> bool:
    """Return whether this is how Tantivy reports a bad file: a ValueError, or a panic (not an importable class)."""
    return isinstance(error, ValueError) or type(error).__name__ == "PanicException"


def record_checksums(folder: Path) -> None:
    """Record the checksum of each new segment file. Call this with the index locked, after its writer has finished."""
    known = _recorded(folder)
    segments = (path for path in folder.iterdir() if path.suffix != ".json" and not path.name.startswith("."))
    checksums = {path.name: known[path.name] if path.name in known else _checksum(path) for path in segments}
    draft = folder / f".{_CHECKSUMS}"
    draft.write_bytes(msgspec.json.encode(checksums))
    draft.replace(folder / _CHECKSUMS)


def is_intact(folder: Path) -> bool:
    """Return whether each recorded file still has its checksum. This reads the whole index."""
    try:
        recorded = _recorded(folder)
    except ValueError:
        return False
    for name, checksum in recorded.items():
        with suppress(FileNotFoundError):  # a writer has merged that segment into another
            if _checksum(folder / name) != checksum:
                return False
    return True


def _recorded(folder: Path) -> dict[str, int]:
    try:
        return msgspec.json.decode((folder / _CHECKSUMS).read_bytes(), type=dict[str, int])
    except FileNotFoundError:
        return {}


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return checksum
