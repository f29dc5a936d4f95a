"""Writes rows as JSON Lines, JSON, CSV or Parquet, in constant memory."""

import codecs
import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from jobspiders.errors import InputError, needs_extra
from jobspiders.formatting import spreadsheet_cell
from jobspiders.rules.posting_fields import Field

Rows = Iterable[dict[str, Any]]
Columns = Sequence[Field]
Writer = Callable[[BinaryIO, Columns, Rows], None]

FORMATS = ("jsonl", "json", "csv", "parquet")
_SEPARATORS = {"\u2028".encode(): rb"\u2028", "\u2029".encode(): rb"\u2029"}  # many readers also end a line at these


def writer(form: str) -> Writer:
    """Return the function that writes rows in this format."""
    if form == "parquet":
        with needs_extra("parquet"):
            from jobspiders.exports.parquet import write_parquet
        return write_parquet
    return {"jsonl": _write_lines, "json": _write_array, "csv": _write_csv_rows}[form]


def json_line(row: object) -> bytes:
    """Encode a row as one line of JSON."""
    line = msgspec.json.encode(row)
    for separator, escaped in _SEPARATORS.items():
        if separator[-1] in line:  # searching for one byte is many times faster
            line = line.replace(separator, escaped)
    return line + b"\n"


def write_csv(file: BinaryIO, header: Iterable[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a header and rows as UTF-8 CSV that is safe to open in a spreadsheet."""
    table = csv.writer(codecs.getwriter("utf-8")(file))
    table.writerow(header)
    table.writerows(map(spreadsheet_cell, row) for row in rows)


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces `path` once it is complete. A pipe or device is written to directly."""
    if path.exists() and not path.is_file():
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.part")
    try:
        file = draft.open("wb")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}. Choose another place.") from None
    try:
        with file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _write_lines(file: BinaryIO, _columns: Columns, rows: Rows) -> None:
    file.writelines(map(json_line, rows))


def _write_array(file: BinaryIO, _columns: Columns, rows: Rows) -> None:
    file.write(b"[")
    file.writelines(b"," + json_line(row) if place else json_line(row) for place, row in enumerate(rows))
    file.write(b"]\n")


def _write_csv_rows(file: BinaryIO, columns: Columns, rows: Rows) -> None:
    names = [column.name for column in columns]
    write_csv(file, names, ([row[name] for name in names] for row in rows))
