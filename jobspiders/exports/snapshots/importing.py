"""Imports another home's snapshot. All of it is fetched and checked before any of it is stored."""

import gzip
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec

from jobspiders.errors import InputError
from jobspiders.exports.snapshots.download import Reader, reader_at
from jobspiders.exports.snapshots.manifest import (
    CLOSED,
    MANIFEST,
    MAX_MANIFEST_BYTES,
    SEEN,
    SHARDS,
    File,
    Manifest,
    read_dates,
)
from jobspiders.formatting import Progress, progress_counter
from jobspiders.home import Home
from jobspiders.ingest.files import BATCH, Imported
from jobspiders.ingest.snapshot_rows import Copy, checked_time
from jobspiders.ingest.snapshots import CopyImporter
from jobspiders.rules.sources import Sources
from jobspiders.store.statements import chunks

MAX_ROWS = 5_000_000
MAX_BYTES = 1_000_000_000
MAX_ROW_BYTES = 200_000
MAX_MEAN_ROW_BYTES = 5000  # unpacked; a usual one has about 500 bytes
MAX_ATTEMPTS = 3
_REQUIRED_FILES = (*SHARDS, SEEN, CLOSED)


class ImportedSnapshot(NamedTuple):
    manifest: Manifest
    postings: Imported
    closed: int


def import_snapshot(home: Home, place: Path | str, sources: Sources, progress: Progress) -> ImportedSnapshot:
    """Import the snapshot at a path or URL, and close the postings that it lists as closed."""
    # In the home, because the system's temporary folder may be memory.
    with tempfile.TemporaryDirectory(prefix="import-", dir=home.store.path.parent) as name:
        folder = Path(name)
        with reader_at(place) as read:
            manifest = _fetch(read, folder, progress)
        first_seen = dict.fromkeys((copy.id for copy in _rows(folder, manifest)), manifest.generated_at)
        first_seen.update(each for each in read_dates(folder / SEEN) if each[0] in first_seen)
        if len(first_seen) != manifest.rows or sum(1 for _ in read_dates(folder / CLOSED)) != manifest.closed:
            raise InputError(f"The snapshot does not hold the rows that its {MANIFEST} counts. Nothing was imported.")
        copies, result = CopyImporter(home, sources, manifest.generated_at), Imported(rows=manifest.rows)
        advance = progress_counter(progress, "Importing postings")
        for batch in chunks(_rows(folder, manifest), BATCH):
            taken = copies.take([(copy, first_seen[copy.id]) for copy in batch])
            result.count(taken.added, taken.changed)
            advance(len(batch))
        closed = sum(copies.close(dict(batch)) for batch in chunks(read_dates(folder / CLOSED), BATCH))
    return ImportedSnapshot(manifest, result, closed)


def _fetch(read: Reader, folder: Path, progress: Progress) -> Manifest:
    """Download the snapshot's files into `folder`, starting again if the publisher replaces them meanwhile."""
    advance = progress_counter(progress, "Fetching bytes")
    manifest = _manifest(read)
    for _ in range(MAX_ATTEMPTS):
        damaged = next((name for name in _REQUIRED_FILES if not _copy(read, folder / name, manifest, advance)), None)
        if damaged is None:
            return manifest
        earlier, manifest = manifest, _manifest(read)
        if manifest == earlier:
            break
    raise InputError(f"{damaged} does not match its checksum in {MANIFEST}, so nothing was imported. Fetch it again.")


def _manifest(read: Reader) -> Manifest:
    data = b""
    with closing(read(MANIFEST)) as blocks:
        for block in blocks:
            if len(data := data + block) > MAX_MANIFEST_BYTES:
                raise InputError(f"The {MANIFEST} has over {MAX_MANIFEST_BYTES:,} bytes, so this is no snapshot.")
    manifest = Manifest.parse(data, "That")
    if missing := next((name for name in _REQUIRED_FILES if name not in manifest.files), None):
        raise InputError(f"The {MANIFEST} has no checksum for {missing}, so nothing was imported.")
    if manifest.rows > MAX_ROWS or sum(manifest.files[name].bytes for name in _REQUIRED_FILES) > MAX_BYTES:
        raise InputError(f"The snapshot is past the limit of {MAX_ROWS:,} postings or {MAX_BYTES:,} bytes.")
    try:
        checked_time(manifest.generated_at)
    except ValueError as error:
        raise InputError(f"{MANIFEST}: {error}.") from None
    return manifest


def _copy(read: Reader, target: Path, manifest: Manifest, advance: Callable[[int], object]) -> bool:
    """Download one file, and return whether it matches the manifest. One that is too long is not read to its end."""
    wanted = manifest.files[target.name]
    with closing(read(target.name)) as blocks, target.open("wb") as file:
        for block in blocks:
            advance(file.write(block))
            if file.tell() > wanted.bytes:
                return False
    return File.at(target) == wanted


def _rows(folder: Path, manifest: Manifest) -> Iterator[Copy]:
    """Yield the validated rows of all shards."""
    decoder, rows, bytes_left = msgspec.json.Decoder(Copy), 0, MAX_ROW_BYTES + MAX_MEAN_ROW_BYTES * manifest.rows
    for name in SHARDS:
        with gzip.open(folder / name) as shard:
            number = 1
            try:
                while line := shard.readline(MAX_ROW_BYTES + 1):
                    rows, bytes_left = rows + 1, bytes_left - len(line)
                    if len(line) > MAX_ROW_BYTES or bytes_left < 0 or rows > manifest.rows:
                        raise ValueError(f"the rows are more than {MANIFEST} counts, or longer than postings are")
                    copy = decoder.decode(line)
                    copy.check()
                    yield copy
                    number += 1
            except (ValueError, RecursionError, EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise InputError(f"{name}, line {number}: {error}. Nothing was imported.") from None
