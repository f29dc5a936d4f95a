"""Takes postings from a user's file through the same steps as a crawl."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jobspiders.home import Home
from jobspiders.intake.listings import Intake
from jobspiders.items import Board, Kind, Listing, Posting
from jobspiders.parsing.date_columns import DateColumn, Order
from jobspiders.parsing.rows import tidy
from jobspiders.parsing.tables import Row, read_table
from jobspiders.parsing.urls import address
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
BATCH = 1000
MOST_PROBLEMS_KEPT = 10


@dataclass
class Imported:
    rows: int = 0
    new: int = 0
    passed: int = 0
    changed: int = 0
    skipped: int = 0
    problems: list[str] = field(default_factory=list)


def import_postings(
    home: Home, path: Path, sources: Sources, order: Order | None, advance: Callable[[int], object]
) -> Imported:
    # The whole column is read first, so that an ambiguous date stops the import before anything is stored.
    cells = ((row.line, row.values.get("posted_at")) for row in read_table(path, COLUMNS, ["title"]) if not row.problem)
    dates, intake, result = DateColumn(cells, order, path), Intake(home, sources), Imported()
    with home.store.write() as db:
        board = boards.stored(db, Board("import", "files", "", kind=Kind.FILE, watched=False))
    for batch in chunks(_postings(read_table(path, COLUMNS, ["title"]), dates, result), BATCH):
        update = intake.take(Listing(board, "partial", postings=batch))
        result.new += len(update.added)
        result.passed += sum(record.filtered is None for record in update.added)
        result.changed += len(update.revised)
        advance(len(batch))
    return result


def _postings(rows: Iterator[Row], dates: DateColumn, result: Imported) -> Iterator[Posting]:
    repeats: Counter[str] = Counter()
    for row in rows:
        result.rows += 1
        try:
            if row.problem:
                raise ValueError(row.problem)
            stated = {name: _text(row.values.get(name)) for name in COLUMNS if name != "posted_at"}
            posting = tidy(
                Posting(source_id="-", posted_at=dates.read(row.values.get("posted_at"), row.line), **stated)
            )
        except ValueError as error:
            result.skipped += 1
            if len(result.problems) < MOST_PROBLEMS_KEPT:
                result.problems.append(f"line {row.line}: {error}")
            continue
        if address(posting.url):
            posting.url = posting.source_id = posting.url if "://" in posting.url else f"https://{posting.url}"
        else:
            # Rows without a URL are never one posting, yet importing the file again must add nothing.
            content = digest(*stated.values())
            repeats[content] += 1
            posting.source_id = f"{content}-{repeats[content]}"
        yield posting


def _text(value: Any) -> Any:
    if isinstance(value, list):
        return "; ".join(map(str, value))
    return "" if value is None else str(value)
