"""Exports a home's postings with all their fields, including the private ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, BinaryIO

from jobspiders.exports.formats import Writer
from jobspiders.formatting import Progress, progress_counter
from jobspiders.home import Home
from jobspiders.rules import posting_fields
from jobspiders.rules.visibility import is_withheld
from jobspiders.store import posting_json, postings


@dataclass(frozen=True)
class Selection:
    """Which postings to export. With no field set, that is every open one."""

    closed_too: bool = False
    since: datetime | None = None  # only those that were first seen, or were delisted, at or after this time
    ids: Sequence[str] | None = None


def export(home: Home, file: BinaryIO, write: Writer, progress: Progress, selection: Selection, *, text: bool) -> int:
    """Write the postings to `file` from one consistent view of the store, and return how many there were."""
    advance, sizes = progress_counter(progress, "Exporting postings"), list[int]()

    def rows() -> Iterator[dict[str, Any]]:
        for records in postings.everything(
            db, closed_too=selection.closed_too, since=selection.since, ids=selection.ids
        ):
            shown = [record for record in records if not is_withheld(record)]
            sizes.append(len(shown))
            yield from posting_json.as_json(db, shown, text=text)
            advance(len(records))

    with home.store.view() as db:
        write(file, posting_fields.selected(public=False, text=text), rows())
    file.flush()
    return sum(sizes)
