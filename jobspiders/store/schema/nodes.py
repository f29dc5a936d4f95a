"""The tables through which a coordinator and its nodes exchange jobs, results and rate limits."""

from typing import Any

from sqlalchemy import Column, ForeignKey, Table

from jobspiders.store.schema.types import Integer, Json, Moment, Text, metadata

# For hosts that allow a burst: when the requests sent so far would have ended, at the steady rate.
bursts = Table(
    "bursts",
    metadata,
    Column("slot", Text, primary_key=True),
    Column("paid_until", Moment, nullable=False),
)

# The boards given to each node, and the results. These two tables have rows only during a run.
node_jobs = Table(
    "node_jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("config", Json(dict[str, Any]), nullable=False),
    Column("state", Text, nullable=False),
    Column("messages", Json(list[str]), nullable=False),
)

node_reports = Table(
    "node_reports",
    metadata,
    Column("job_id", ForeignKey(node_jobs.c.id, ondelete="CASCADE"), primary_key=True),
    Column("board_id", Integer, primary_key=True),
    Column("report", Json(dict[str, Any]), nullable=False),
)
