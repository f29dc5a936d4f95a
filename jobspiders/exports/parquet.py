"""Writes rows as Parquet. The schema comes from the fields' types, so it is the same whatever the rows hold."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, BinaryIO

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from jobspiders.rules.posting_fields import Field
from jobspiders.store.statements import chunks

ROW_GROUP_SIZE = 5000
_TYPES = {
    "text": pa.string(),
    "text_list": pa.list_(pa.string()),
    "boolean": pa.bool_(),
    "integer": pa.int32(),
    "number": pa.float64(),
    "timestamp": pa.timestamp("ms", tz="UTC"),
    "pay": pa.struct({"min": pa.float64(), "max": pa.float64(), "currency": pa.string(), "period": pa.string()}),
    "places": pa.list_(
        pa.struct(
            dict.fromkeys(("text", "country", "region", "city"), pa.string())
            | dict.fromkeys(("latitude", "longitude"), pa.float64())
        )
    ),
    "evidence": pa.map_(pa.string(), pa.string()),
}


def write_parquet(file: BinaryIO, columns: Sequence[Field], rows: Iterable[dict[str, Any]]) -> None:
    schema = pa.schema(
        pa.field(each.name, _TYPES[each.type], metadata={"description": each.description}) for each in columns
    )
    times = [column.name for column in columns if column.type == "timestamp"]
    typed = (row | {name: row[name] and datetime.fromisoformat(row[name]) for name in times} for row in rows)
    with ParquetWriter(file, schema, compression="zstd") as parquet:
        for group in chunks(typed, ROW_GROUP_SIZE):
            parquet.write_table(pa.Table.from_pylist(group, schema))
