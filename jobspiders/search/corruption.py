"""Tells a damaged index from any other failure, since a large one takes long to rebuild."""

import json
import mmap
import struct
import zlib
from pathlib import Path

_TRAILER = struct.Struct("<II")  # the length of the JSON footer before it, and a magic number


def may_be_damage(error: BaseException) -> bool:
    """Tantivy reports a bad file as a ValueError, or as a Rust panic, whose class cannot be imported."""
    return isinstance(error, ValueError) or type(error).__name__ == "PanicException"


def is_intact(folder: Path) -> bool:
    """Whether each committed file has the checksum that Tantivy wrote at its end. This reads them all."""
    try:
        segments = json.loads((folder / "meta.json").read_bytes())["segments"]
        files = (path for each in segments for path in folder.glob(each["segment_id"].replace("-", "") + ".*"))
        return all(map(_has_its_checksum, files))
    except FileNotFoundError:  # there is no index yet, or a writer has just merged that file away
        return True
    except (ValueError, LookupError, TypeError, struct.error):
        return False


def _has_its_checksum(path: Path) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        length, _ = _TRAILER.unpack(data[-_TRAILER.size :])
        end = len(data) - _TRAILER.size - length
        with memoryview(data)[:end] as body:
            return bool(json.loads(data[end : -_TRAILER.size])["crc"] == zlib.crc32(body))
