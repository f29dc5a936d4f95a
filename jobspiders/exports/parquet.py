"""Parquet, with the same typed schema whatever the rows hold."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, BinaryIO

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from jobspiders.exports.columns import Type
from jobspiders.store.statements import chunks

ROWS_IN_A_GROUP = 5000
_TYPES = {
    "text": pa.string(),
    "texts": pa.list_(pa.string()),
    "flag": pa.bool_(),
    "whole": pa.int32(),
    "time": pa.timestamp("ms", tz="UTC"),
    "pay": pa.struct({"min": pa.float64(), "max": pa.float64(), "currency": pa.string(), "period": pa.string()}),
    "places": pa.list_(pa.struct(dict.fromkeys(("text", "country", "region", "city"), pa.string()))),
    "evidence": pa.map_(pa.string(), pa.string()),
}


def write_parquet(file: BinaryIO, columns: Mapping[str, Type], rows: Iterable[dict[str, Any]]) -> None:
    schema = pa.schema({name: _TYPES[kind] for name, kind in columns.items()})
    times = [name for name, kind in columns.items() if kind == "time"]
    typed = (row | {name: row[name] and datetime.fromisoformat(row[name]) for name in times} for row in rows)
    with ParquetWriter(file, schema, compression="zstd") as parquet:
        for group in chunks(typed, ROWS_IN_A_GROUP):
            parquet.write_table(pa.Table.from_pylist(group, schema))
