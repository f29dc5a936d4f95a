"""Takes postings from a user's file through the same steps as a crawl."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.intake.copies import Copies
from jobspiders.intake.copy_rows import ID, Exported
from jobspiders.intake.listings import Intake
from jobspiders.items import Board, Kind, Listing, Posting, Record
from jobspiders.parsing.date_columns import DateColumn, Order
from jobspiders.parsing.rows import tidy
from jobspiders.parsing.tables import Row, read_table
from jobspiders.parsing.text import storable
from jobspiders.parsing.urls import address, is_landing_page
from jobspiders.rules.identity import digest
from jobspiders.rules.sources import Sources
from jobspiders.store import boards
from jobspiders.store.statements import chunks

COLUMNS = {
    "url": ("job url", "link", "job link", "apply url", "posting url"),
    "title": ("job title", "position", "role"),
    "company": ("company name", "employer", "organization", "organisation"),
    "location": ("locations", "job location", "place", "city"),
    "description_html": ("description", "job description", "text"),
    "posted_at": ("posted", "date posted", "posted on", "published", "published at", "date"),
}
_FIELDS = {each.name: each for each in msgspec.structs.fields(Exported)}
_ALL_COLUMNS = dict.fromkeys(_FIELDS, ()) | COLUMNS
_OF_AN_EXPORT = {"id", "source", "first_seen_at"}
_TIMES = ("posted_at", "posted_before", "first_seen_at", "closed_at", "delisted_at")
_LISTS, _OBJECTS = ("countries", "skills_base", "skills_extended"), ("pay", "places", "evidence")
_CHOICES = ("source", "seniority", "workplace", "employment_type", "sponsorship", "decision", "delisted_reason")
_MADE_INERT = re.compile(r"\A'(?=\s*[=+@-])")
BATCH = 5000  # each commit writes most pages of the indexes again
MOST_PROBLEMS_KEPT = 10


@dataclass
class Imported:
    rows: int = 0
    new: int = 0
    passed: int = 0
    changed: int = 0
    skipped: int = 0
    problems: list[str] = field(default_factory=list)

    def note(self, problem: str) -> None:
        if len(self.problems) < MOST_PROBLEMS_KEPT:
            self.problems.append(problem)

    def count(self, added: list[Record], changed: int) -> None:
        self.new += len(added)
        self.passed += sum(record.filtered is None for record in added)
        self.changed += changed


def import_postings(
    home: Home, path: Path, sources: Sources, order: Order | None, advance: Callable[[int], object]
) -> Imported:
    """A row of our own export keeps its id, dates, facts and decision. Any other is read as a board's row is."""
    # The whole column is read first, so that an ambiguous date stops the import before anything is stored.
    cells = ((row.line, row.values.get("posted_at")) for row in read_table(path, COLUMNS, ["title"]) if not row.problem)
    dates, intake, result = DateColumn(cells, order, path), Intake(home, sources), Imported()
    copies = cache(lambda: Copies(home, sources))
    with home.store.write() as db:
        board = boards.stored(db, Board("import", "files", "", kind=Kind.FILE, watched=False))
    for batch in chunks(_postings(read_table(path, _ALL_COLUMNS, ["title"]), dates, result), BATCH):
        if stated := [row for row in batch if isinstance(row, Posting)]:
            update = intake.take(Listing(board, "partial", postings=stated))
            result.count(update.added, len(update.revised))
        if exported := [row for row in batch if isinstance(row, Exported)]:
            taken = copies().take([(row, row.first_seen_at) for row in exported])
            result.count(taken.added, taken.changed)
        advance(len(batch))
    return result


def _postings(rows: Iterator[Row], dates: DateColumn, result: Imported) -> Iterator[Posting | Exported]:
    repeats: Counter[str] = Counter()
    for row in rows:
        result.rows += 1
        try:
            if row.problem:
                raise ValueError(row.problem)
            if row.values.keys() >= _OF_AN_EXPORT and re.fullmatch(ID, str(row.values["id"])):
                yield _exported(row, dates, result)
                continue
            stated = {name: _text(row.values.get(name)) for name in COLUMNS if name != "posted_at"}
            posting = tidy(
                Posting(source_id="-", posted_at=dates.read(row.values.get("posted_at"), row.line), **stated)
            )
        except ValueError as error:
            result.skipped += 1
            result.note(f"line {row.line}: {error}")
            continue
        if (at := address(posting.url)) and "://" not in posting.url:
            posting.url = f"https://{posting.url}"
        if at and not is_landing_page(at):
            posting.source_id = posting.url
        else:
            # Rows without a URL of their own are never one posting, yet importing the file again must add nothing.
            content = digest(*stated.values())
            repeats[content] += 1
            posting.source_id = f"{content}-{repeats[content]}"
        yield posting


def _exported(row: Row, dates: DateColumn, result: Imported) -> Exported:
    """An optional cell that cannot be read is left out, so that the posting is kept."""
    values: dict[str, Any] = {"url": ""}
    for name, cell in row.values.items():
        try:
            value = dates.read(cell, row.line) if name in _TIMES else _from_cell(name, cell)
            values[name] = msgspec.convert(value, _FIELDS[name].type, strict=False)
        except (ValueError, RecursionError, InputError) as error:
            if _FIELDS[name].required:
                raise ValueError(f"{name}: {error}") from None
            result.note(f"the {name} on line {row.line}: {error}")
    exported = Exported(**values)
    exported.check()
    return exported


def _from_cell(name: str, cell: object) -> object:
    """A CSV export has its lists and objects as text."""
    if not isinstance(cell, str):
        return cell
    cell = _MADE_INERT.sub("", storable(cell))
    if name in _LISTS:
        return cell.split("; ")
    if name in _CHOICES:
        return unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
    return msgspec.json.decode(cell) if name in _OBJECTS else cell


def _text(value: Any) -> Any:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return "" if value is None else str(value)
