"""The files of a snapshot, and the manifest that vouches for them."""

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
SHARDS = tuple(f"jobs-{number}.jsonl.gz" for number in range(8))
LARGEST_MANIFEST = 1_000_000
_LONGEST_DATED_LINE = 100

# A plain name: nothing that leads out of the folder, and nothing hidden.
FileName = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9][A-Za-z0-9._-]{0,80}\Z")]
Count = Annotated[int, Meta(ge=0)]


class File(msgspec.Struct):
    bytes: Count
    sha256: str

    @classmethod
    def at(cls, path: Path) -> Self:
        with path.open("rb") as file:
            return cls(path.stat().st_size, hashlib.file_digest(file, "sha256").hexdigest())


class Manifest(msgspec.Struct):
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
    """Whether `path` is a snapshot's folder or its manifest, whole or not."""
    return path.name == MANIFEST or (path / MANIFEST).exists() or (path / SHARDS[0]).exists()


def shard_of(posting_id: str) -> int:
    return hashlib.sha256(posting_id.encode()).digest()[0] % len(SHARDS)


def dated_line(posting_id: str, moment: datetime) -> str:
    """A line of SEEN or CLOSED."""
    return f"{posting_id}\t{moment.astimezone(UTC).isoformat()[:19]}Z\n"


def read_dates(path: Path) -> Iterator[tuple[str, datetime]]:
    with path.open(encoding="ascii", errors="replace") as file:
        lines: Iterable[str] = iter(lambda: file.readline(_LONGEST_DATED_LINE), "")
        for number, line in enumerate(lines, 1):
            try:
                posting_id, moment = line.split()
                yield posting_id, checked_time(datetime.fromisoformat(moment))
            except ValueError:
                raise InputError(f"{path.name}, line {number}: it is not an id and a time.") from None
