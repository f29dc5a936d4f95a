"""Publishes the listed public postings, with only their listing fields, as a dated folder of files."""

import gzip
from collections import Counter
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

import msgspec
from sqlalchemy import Connection

from jobspiders.errors import InputError, JobspidersError
from jobspiders.exports import dictionary, require_public_index
from jobspiders.exports.formats import json_line, write_csv
from jobspiders.exports.snapshots import folders
from jobspiders.exports.snapshots.manifest import (
    CLOSED,
    DICTIONARY,
    LICENCE,
    MANIFEST,
    SEEN,
    SHARDS,
    File,
    Manifest,
    dated_line,
    read_dates,
    shard_of,
)
from jobspiders.formatting import Progress, progress_counter
from jobspiders.home import Home
from jobspiders.ingest import deferred
from jobspiders.ingest.duplicates import groups
from jobspiders.ingest.snapshot_rows import published_row
from jobspiders.reports import report
from jobspiders.rules.public_links import with_public_links
from jobspiders.rules.visibility import is_public
from jobspiders.store import boards, duplicates, published
from jobspiders.store.posting_json import board_fields
from jobspiders.store.statements import chunks

NO_LICENCE = "The publisher has stated no licence."
GZIP_LEVEL = 8  # gzip's 9 is a sixth slower, and no smaller
BATCH_SIZE = 200
Dates = dict[str, datetime]


def publish(home: Home, folder: Path, now: datetime, progress: Progress) -> Manifest:
    """Write a snapshot of the home to `folder`, atomically replacing the one there, and return its manifest."""
    require_public_index(home)
    folder, licence = folder.resolve(), home.config.snapshot.licence
    if home.path.resolve().is_relative_to(folder):
        raise InputError(f"{folder} holds your home, which is private. Name a folder of its own for the snapshot.")
    with folders.draft_folder(folder) as draft:
        old = folders.manifest_in(folder)
        seen, closed = (_earlier_dates(folder / name) if old else {} for name in (SEEN, CLOSED))
        deferred.save_facts(home, progress)
        groups.catch_up(home, progress)
        with home.store.view() as db:
            tables = report.compute_tables(db, now, public=True)
            sources = _write_shards(db, draft, progress)
            _carry_forward(db, seen, closed, now)
        if not sources:
            raise JobspidersError(f"No listed posting may be published, so {folder} is left as it was.")
        _write_dates(draft / SEEN, seen)
        _write_dates(draft / CLOSED, closed)
        _write_report(draft, tables)
        (draft / LICENCE).write_text(f"{(licence or NO_LICENCE).strip()}\n", "utf-8")
        (draft / DICTIONARY).write_text(dictionary.of_snapshot(), "utf-8")
        files = {path.name: File.at(path) for path in sorted(draft.iterdir())}
        rows = dict(sorted(sources.items()))
        manifest = Manifest("jobspiders-snapshot", 1, now, licence, sources.total(), len(closed), rows, files)
        _write_json(draft / MANIFEST, manifest)
        folders.replace(folder, draft, [*old.files, MANIFEST] if old else [])
    return manifest


def _write_shards(db: Connection, draft: Path, progress: Progress) -> Counter[str]:
    """Write the postings, and return the number from each source. The same postings always give the same bytes."""
    advance = progress_counter(progress, "Publishing postings")
    sources = Counter[str]()
    with ExitStack() as stack:
        shards = [stack.enter_context(gzip.GzipFile(draft / name, "wb", GZIP_LEVEL, mtime=0)) for name in SHARDS]
        public = (record for record in published.listed(db) if is_public(record))
        for records in chunks(public, BATCH_SIZE):
            lines: list[list[bytes]] = [[] for _ in shards]
            cluster_ids = duplicates.ids_of(db, [record.id for record in records])
            by_id = boards.by_ids(db, {record.board_id for record in records})
            for record in records:
                board = board_fields(by_id[record.board_id], public=True)["board"]
                row = published_row(with_public_links(record), cluster_ids.get(record.id, record.id), board)
                lines[shard_of(record.id)].append(json_line(row))
            for shard, own in zip(shards, lines, strict=True):
                shard.write(b"".join(own))
            sources.update(record.source for record in records)
            advance(len(records))
    return sources


def _earlier_dates(path: Path) -> Dates:
    return dict(read_dates(path)) if path.exists() else {}


def _carry_forward(db: Connection, seen: Dates, closed: Dates, now: datetime) -> None:
    """Bring the last snapshot's dates up to date. They outlive the store, which may have been made anew."""
    for record in published.dated(db):
        if is_public(record):
            seen[record.id] = min(record.first_seen_at, seen.get(record.id, record.first_seen_at))
            if record.delisted_at:
                closed[record.id] = record.delisted_at
            else:
                closed.pop(record.id, None)
    # Those who imported an earlier snapshot would else list such a posting for ever.
    for posting_id in published.withheld_ids(db):
        if posting_id in seen:
            closed.setdefault(posting_id, now)


def _write_dates(path: Path, dates: Dates) -> None:
    with path.open("w", encoding="ascii") as file:
        file.writelines(dated_line(posting_id, dates[posting_id]) for posting_id in sorted(dates))


def _write_report(draft: Path, tables: list[report.Table]) -> None:
    _write_json(draft / "report.json", {"scope": report.SCOPE, "tables": tables})
    for table in tables:
        with (draft / f"report-{table.name}.csv").open("wb") as file:
            write_csv(file, ("date", *table.columns), ((table.date, *row) for row in table.rows))


def _write_json(path: Path, value: object) -> None:
    path.write_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")
