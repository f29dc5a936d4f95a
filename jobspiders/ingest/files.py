"""Imports postings from a user's table, through the same steps as a crawl."""

import re
import unicodedata
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from jobspiders.errors import InputError
from jobspiders.formatting import Progress, progress_counter
from jobspiders.home import Home
from jobspiders.ingest.file_rows import COLUMNS, content_of, posting_in
from jobspiders.ingest.listings import Intake
from jobspiders.ingest.snapshot_rows import ID, Exported
from jobspiders.ingest.snapshots import CopyImporter
from jobspiders.items import Board, Kind, Listing, Posting, Record
from jobspiders.parsing.tables import Columns, Row, Usage, read_table
from jobspiders.parsing.tables.dates import DateColumn, Order
from jobspiders.parsing.text import strip_control_chars
from jobspiders.parsing.urls import address, is_landing_page
from jobspiders.patterns import lazy_compile
from jobspiders.rules.identity import short_hash
from jobspiders.rules.sources import Sources
from jobspiders.store import boards
from jobspiders.store.statements import chunks

_FIELDS = {each.name: each for each in msgspec.structs.fields(Exported)}
_ALL_COLUMNS: Columns = {**dict.fromkeys(_FIELDS, ()), **COLUMNS}
_EXPORT_COLUMNS = {"id", "source", "first_seen_at"}
_TIMES = ("posted_at", "posted_before", "first_seen_at", "closed_at", "delisted_at")
_LISTS, _OBJECTS = ("countries", "skills_base", "skills_extended"), ("pay", "places", "evidence")
_CHOICES = ("source", "seniority", "workplace", "employment_type", "sponsorship", "decision", "delisted_reason")
_FORMULA_ESCAPE = lazy_compile(r"\A'(?=\s*[=+@-])")
BATCH = 5000  # large, because each commit rewrites most pages of the indexes
MAX_PROBLEMS_KEPT = 10


@dataclass
class Imported:
    """The counts and problems of one import."""

    rows: int = 0
    new: int = 0
    passed: int = 0
    changed: int = 0
    skipped: int = 0
    problems: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # sentences that name the columns and sheets that were ignored

    def add_problem(self, problem: str) -> None:
        if len(self.problems) < MAX_PROBLEMS_KEPT:
            self.problems.append(problem)

    def count(self, added: list[Record], changed: int) -> None:
        self.new += len(added)
        self.passed += sum(record.filtered is None for record in added)
        self.changed += changed


def import_postings(home: Home, path: Path, sources: Sources, order: Order | None, progress: Progress) -> Imported:
    """Store the postings in a CSV, xlsx or JSON Lines file.

    A row that jobspiders exported keeps its id, dates, facts and decision. Any other row is treated like a posting from
    a board.
    """
    advance = progress_counter(progress, "Importing postings")
    # The whole column is read first, so that an ambiguous date stops the import before anything is stored.
    usage, export_usage = Usage(), Usage()
    rows = read_table(path, COLUMNS, ["title"], usage=usage)
    cells = ((row.where, row.values.get(name)) for row in rows if not row.problem for name in ("posted_at", "deadline"))
    dates, intake, result = DateColumn(cells, order, path), Intake(home, sources), Imported()
    deque(cells, maxlen=0)  # With an `order`, DateColumn reads no cells, but `usage` needs a full pass.
    copies = cache(lambda: CopyImporter(home, sources))
    with home.store.write() as db:
        board = boards.stored(db, Board("import", "files", "", kind=Kind.FILE, watched=False))
    for batch in chunks(_postings(read_table(path, _ALL_COLUMNS, ["title"], usage=export_usage), dates, result), BATCH):
        if stated := [row for row in batch if isinstance(row, Posting)]:
            update = intake.ingest(Listing(board, "partial", postings=stated))
            result.count(update.added, len(update.revised))
        if exported := [row for row in batch if isinstance(row, Exported)]:
            copied = copies().take([(row, row.first_seen_at) for row in exported])
            result.count(copied.added, copied.changed)
        advance(len(batch))
    is_export = any(names >= _EXPORT_COLUMNS for names in export_usage.found.values())
    result.unused = [] if is_export else usage.describe_unused()
    return result


def _postings(rows: Iterator[Row], dates: DateColumn, result: Imported) -> Iterator[Posting | Exported]:
    """Yield a posting for each usable row, and record the skipped rows in `result`."""
    repeats: Counter[str] = Counter()
    for row in rows:
        result.rows += 1
        try:
            if row.problem:
                raise ValueError(row.problem)
            if row.values.keys() >= _EXPORT_COLUMNS and re.fullmatch(ID, str(row.values["id"])):
                yield _exported(row, dates, result)
                continue
            posting = posting_in(row)
            posting.posted_at = _in_utc(_date(row, "posted_at", dates, result))
            posting.deadline = _date(row, "deadline", dates, result)
        except ValueError as error:
            result.skipped += 1
            result.add_problem(f"Skipped {row.where}: {error}")
            continue
        if (at := address(posting.url)) and "://" not in posting.url:
            posting.url = f"https://{posting.url}"
        if at and not is_landing_page(at):
            posting.source_id = posting.url
        else:
            # Equal rows without a URL stay separate postings, but importing the file again must add nothing.
            content = short_hash(*content_of(row))
            repeats[content] += 1
            posting.source_id = f"{content}-{repeats[content]}"
        yield posting


def _date(row: Row, name: str, dates: DateColumn, result: Imported) -> datetime | None:
    try:
        return dates.read(row.values.get(name), row.where)
    except InputError as error:
        result.add_problem(f"{error} The row is read without that date.")
        return None


def _in_utc(moment: datetime | None) -> datetime | None:
    return moment and moment.astimezone(UTC)


def _exported(row: Row, dates: DateColumn, result: Imported) -> Exported:
    """Parse a row that jobspiders exported. An invalid optional cell is dropped, so that the posting is kept."""
    values: dict[str, Any] = {"url": ""}
    for name, cell in row.values.items():
        if name not in _FIELDS:
            continue
        try:
            value = _in_utc(dates.read(cell, row.where)) if name in _TIMES else _from_cell(name, cell)
            values[name] = msgspec.convert(value, _FIELDS[name].type, strict=False)
        except (ValueError, RecursionError, InputError) as error:
            if _FIELDS[name].required:
                raise ValueError(f"{name}: {error}") from None
            result.add_problem(f"Skipped the {name} on {row.where}: {error}")
    exported = Exported(**values)
    exported.check()
    return exported


def _from_cell(name: str, cell: object) -> object:
    """Convert a cell to its field's type. A CSV export stores lists and objects as text."""
    if not isinstance(cell, str):
        return cell
    cell = _FORMULA_ESCAPE.sub("", strip_control_chars(cell))
    if name in _LISTS:
        return cell.split("; ")
    if name in _CHOICES:
        return unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
    return msgspec.json.decode(cell) if name in _OBJECTS else cell
