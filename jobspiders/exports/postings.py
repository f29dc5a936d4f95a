"""Exports a home's postings with all their fields, including the private ones."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from jobspiders.exports.formats import Writer
from jobspiders.formatting import Progress, progress_counter
from jobspiders.home import Home
from jobspiders.rules import posting_fields
from jobspiders.store import posting_json, postings


def export(home: Home, file: BinaryIO, write: Writer, progress: Progress, *, closed_too: bool, text: bool) -> None:
    """Write the postings to `file` from one consistent view of the store."""
    advance = progress_counter(progress, "Exporting postings")

    def rows() -> Iterator[dict[str, Any]]:
        for records in postings.everything(db, closed_too=closed_too):
            yield from posting_json.as_json(db, records, text=text)
            advance(len(records))

    with home.store.view() as db:
        write(file, posting_fields.selected(public=False, text=text), rows())
    file.flush()
