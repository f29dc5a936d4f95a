"""Reads a table as people save it: CSV, TSV, xlsx, Parquet, JSON Lines, a JSON array, or a plain list.

The format is told from the content, whatever the file is called. CSV and JSON Lines stream.
"""

import gzip
import io
import shutil
import tempfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, cast

from jobspiders.charsets import encoding_of
from jobspiders.errors import InputError, message_of, needs_extra
from jobspiders.parsing.tables.delimited import delimited_rows
from jobspiders.parsing.tables.records import is_json, json_rows
from jobspiders.parsing.tables.rows import ColumnMatcher, Columns, Row, Usage, cell_text, heading_key

__all__ = ["Columns", "Row", "Usage", "cell_text", "heading_key", "read_table"]

MAX_LINE_CHARS = 100_000_000  # A whole JSON array can be one line.
_SAMPLE_BYTES = 1 << 18
_FORMAT_LINES = 20
_ZIP, _GZIP, _PARQUET = b"PK\x03\x04", b"\x1f\x8b", b"PAR1"
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", _GZIP, b"{\\rtf")


def read_table(
    path: Path,
    columns: Columns,
    required: Collection[str] = (),
    *,
    bare: str | None = None,
    usage: Usage | None = None,
    all_cells: bool = False,
) -> Iterator[Row]:
    """Yield the rows of a file, with their values keyed by the names in `columns`.

    A row that is broken, or lacks a `required` value, comes with a `problem`. With `bare`, the name of the column of
    URLs, the file needs no header and may have `#` comments. `usage` is told which columns and sheets were used.
    With `all_cells`, each row also has its `cells`, known or not.
    Iterating raises InputError if the file as a whole cannot be used.
    """
    wanted = ColumnMatcher(columns, required, bare, usage or Usage(), all_cells=all_cells)
    try:
        with ExitStack() as stack:
            file: BinaryIO = stack.enter_context(path.open("rb"))
            if not file.seekable():
                pipe, file = file, stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(pipe, file)
            for row in _rows(file, wanted):
                for name in required:
                    if name not in row.values and not row.problem:
                        row.problem = f"it has no {name}"
                yield row
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path, and that you may read it.") from error
    except InputError as error:
        raise InputError(f"Cannot read {path}: " + message_of(error)) from error


def _rows(file: BinaryIO, wanted: ColumnMatcher) -> Iterator[Row]:
    file.seek(0)
    start = file.read(8)
    if start.startswith(_GZIP) and not isinstance(file, gzip.GzipFile):
        file.seek(0)
        try:
            yield from _rows(cast(BinaryIO, gzip.GzipFile(fileobj=file)), wanted)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise InputError("its gzip data is damaged or cut off. Fetch or pack it again.") from None
        return
    if start.startswith(_PARQUET):
        with needs_extra("parquet"):
            from jobspiders.parsing.tables.parquet import parquet_rows
        yield from parquet_rows(file, wanted)
        return
    if start.startswith(_ZIP):
        from jobspiders.parsing.tables.workbook import workbook_rows  # openpyxl is slow to import.

        yield from workbook_rows(file, wanted)
        return
    encoding = None if start.startswith(_OTHER_FORMATS) else encoding_of(_sample(file))
    if encoding is None:
        raise InputError("it is neither plain text nor xlsx. Save it as CSV or xlsx, with no password.")
    file.seek(0)
    with io.TextIOWrapper(file, encoding, errors="replace") as text:
        lines = _lines(text)
        head = list(islice(lines, _FORMAT_LINES))
        read = json_rows if is_json(head) else delimited_rows
        yield from read(chain(head, lines), wanted)


def _sample(file: BinaryIO) -> bytes:
    """Return the first block that is not plain ASCII, since a table can be too large to hold in memory."""
    file.seek(0)
    blocks = iter(lambda: file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES), b"")
    return next((block for block in blocks if not block.isascii() or b"\0" in block), b"")


def _lines(text: io.TextIOBase) -> Iterator[str]:
    number, is_fenced = 0, False
    while line := text.readline(MAX_LINE_CHARS + 1):
        number += 1
        if len(line) > MAX_LINE_CHARS:
            raise InputError(f"line {number} is over {MAX_LINE_CHARS:,} characters long. Put one row on each line.")
        if line.startswith("```") and (number == 1 or is_fenced):  # Pasted from Markdown.
            line, is_fenced = "\n", True
        yield line.lstrip("\ufeff")  # Files that were joined keep a byte-order mark each.
