"""The tables of the apply ledger. Times keep their offset, so that each stays on the day that the user had."""

from datetime import datetime

from sqlalchemy import Column, ForeignKey, Table

from jobspiders.store.schema.crawl import postings
from jobspiders.store.schema.types import Integer, Json, Text, metadata

applications = Table(
    "applications",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("posting_id", ForeignKey(postings.c.id), unique=True),
    Column("url_id", Text, index=True),
    Column("company", Text),
    Column("title", Text),
    Column("url", Text),
    Column("applied_at", Json(datetime)),
    Column("channel", Text),
    Column("stage", Text, nullable=False),
)

steps = Table(
    "application_steps",
    metadata,
    Column("application_id", ForeignKey(applications.c.id, ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("stage", Text, nullable=False),
    Column("at", Json(datetime)),
    Column("note", Text),
)
