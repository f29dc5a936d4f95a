"""The names and formats of a snapshot's files, and the manifest that holds their checksums."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta

from jobspiders.errors import InputError
from jobspiders.ingest.snapshot_rows import Time, checked_time

MANIFEST, SEEN, CLOSED, LICENCE = "MANIFEST", "SEEN", "CLOSED", "LICENCE"
DICTIONARY = "DICTIONARY.md"
SHARDS = tuple(f"jobs-{number}.jsonl.gz" for number in range(8))
MAX_MANIFEST_BYTES = 1_000_000
_MAX_DATED_LINE_LENGTH = 100

# A plain name: nothing that leads out of the folder, and nothing hidden.
FileName = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9][A-Za-z0-9._-]{0,80}\Z")]
Count = Annotated[int, Meta(ge=0)]


class File(msgspec.Struct):
    """The size and checksum of one file."""

    bytes: Count
    sha256: str

    @classmethod
    def at(cls, path: Path) -> Self:
        with path.open("rb") as file:
            return cls(path.stat().st_size, hashlib.file_digest(file, "sha256").hexdigest())


class Manifest(msgspec.Struct):
    """The description of a snapshot: its date, licence, row counts and files."""

    format: Literal["jobspiders-snapshot"]
    version: Literal[1]
    generated_at: Time
    licence: str | None
    rows: Count
    closed: Count
    sources: dict[str, Count]  # listed rows
    files: dict[FileName, File]

    @classmethod
    def parse(cls, data: bytes, where: object) -> Self:
        try:
            return msgspec.json.decode(data, type=cls)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{where} is not a snapshot that this version can read: {MANIFEST}: {error}.") from None


def is_snapshot(path: Path) -> bool:
    """Return whether `path` is a snapshot's folder or its manifest, even if the snapshot is incomplete."""
    return path.name == MANIFEST or (path / MANIFEST).exists() or (path / SHARDS[0]).exists()


def shard_of(posting_id: str) -> int:
    """Return the number of the shard that holds this posting."""
    return hashlib.sha256(posting_id.encode()).digest()[0] % len(SHARDS)


def dated_line(posting_id: str, moment: datetime) -> str:
    """Return one line of the SEEN or CLOSED file."""
    return f"{posting_id}\t{moment.astimezone(UTC).isoformat()[:19]}Z\n"


def read_dates(path: Path) -> Iterator[tuple[str, datetime]]:
    """Yield the id and time on each line of a SEEN or CLOSED file."""
    with path.open(encoding="ascii", errors="replace") as file:
        lines: Iterable[str] = iter(lambda: file.readline(_MAX_DATED_LINE_LENGTH), "")
        for number, line in enumerate(lines, 1):
            try:
                posting_id, moment = line.split()
                yield posting_id, checked_time(datetime.fromisoformat(moment))
            except ValueError:
                raise InputError(f"{path.name}, line {number}: it is not an id and a time.") from None
