"""Reads the rows of a Parquet file, a batch at a time."""

from collections.abc import Iterator
from typing import BinaryIO

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from jobspiders.errors import InputError
from jobspiders.parsing.tables.rows import ColumnMatcher, Row, pick

BATCH_SIZE = 500


def parquet_rows(file: BinaryIO, wanted: ColumnMatcher) -> Iterator[Row]:
    """Yield each row, numbered from 1. Only the wanted columns are read."""
    try:
        table = ParquetFile(file)
        headings = table.schema_arrow.names
        if wanted.missing(places := wanted.places(headings)):
            raise wanted.missing_column_error(headings)
        wanted.usage.add(headings, places)
        names = list(dict.fromkeys(headings[index] for _, index in places))
        places = [(name, names.index(headings[index])) for name, index in places]
        batches = table.iter_batches(BATCH_SIZE, columns=names)
        rows = (cells for batch in batches for cells in zip(*map(_cells, batch.select(names).columns), strict=True))
        for number, cells in enumerate(rows, 1):
            yield Row(number, pick(cells, places))
    except (pa.ArrowException, OSError, ValueError, KeyError, OverflowError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise InputError(f"its Parquet data is damaged or cut off ({cause}). Fetch or export it again.") from None


def _cells(column: pa.Array) -> list[object]:
    """Return a column's values as a JSON file would give them."""
    if pa.types.is_timestamp(column.type):  # Python has no nanoseconds, and Windows no names of time zones
        column = column.cast(pa.timestamp("us"), safe=False)
    if pa.types.is_map(column.type):
        return [None if pairs is None else dict(pairs) for pairs in column.to_pylist()]
    return list(column.to_pylist())
