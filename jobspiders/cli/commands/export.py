import csv
import io
import sys
from collections.abc import Iterator
from typing import Any

import click
import msgspec

from jobspiders import exports
from jobspiders.cli.common import current_home
from jobspiders.store import postings

Rows = Iterator[dict[str, Any]]


@click.command("export")
@click.option("--format", "form", type=click.Choice(["jsonl", "json", "csv"], case_sensitive=False), default="jsonl")
@click.option("--all", "closed_too", is_flag=True, help="Add the postings that have closed.")
@click.option("--text/--no-text", default=True, help="With each description, which is the default, or without.")
def command(form: str, closed_too: bool, text: bool) -> None:
    """Write every listed posting, filtered or not, to standard output.

    Example: jobspiders export --format csv --no-text > jobs.csv
    """
    with current_home().store.read() as db:
        batches = postings.everything(db, closed_too=closed_too)
        rows = (row for records in batches for row in exports.as_json(db, records, text=text))
        sys.stdout.buffer.writelines({"jsonl": _lines, "json": _array, "csv": _table}[form](rows))
        sys.stdout.buffer.flush()


def _lines(rows: Rows) -> Iterator[bytes]:
    # Many readers also end a line at Unicode's two separators.
    for row in rows:
        yield (
            msgspec.json.encode(row).replace("\u2028".encode(), rb"\u2028").replace("\u2029".encode(), rb"\u2029")
            + b"\n"
        )


def _array(rows: Rows) -> Iterator[bytes]:
    yield b"["
    for place, line in enumerate(_lines(rows)):
        yield b"," + line if place else line
    yield b"]\n"


def _table(rows: Rows) -> Iterator[bytes]:
    for place, row in enumerate(rows):
        text = io.StringIO()
        cells = list(map(exports.spreadsheet_cell, row.values()))
        csv.writer(text).writerows([cells] if place else [list(row), cells])
        yield text.getvalue().encode()
