"""The tables through which a coordinator and its nodes talk. They hold rows only while a round is under way."""

from typing import Any

from sqlalchemy import Column, ForeignKey, Table

from jobspiders.store.schema.types import Integer, Json, Text, metadata

shares = Table(
    "shares",
    metadata,
    Column("id", Text, primary_key=True),
    Column("orders", Json(dict[str, Any]), nullable=False),
    Column("state", Text, nullable=False),
    Column("remarks", Json(list[str]), nullable=False),
)

share_reports = Table(
    "share_reports",
    metadata,
    Column("share_id", ForeignKey(shares.c.id, ondelete="CASCADE"), primary_key=True),
    Column("board_id", Integer, primary_key=True),
    Column("report", Json(dict[str, Any]), nullable=False),
)
