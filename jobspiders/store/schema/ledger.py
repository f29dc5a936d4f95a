"""The ledger, and the history of the user's changes. The ledger's times keep their offset, and so their day."""

from datetime import date, datetime

from sqlalchemy import Boolean, Column, ForeignKey, Table

from jobspiders.store.schema.crawl import postings
from jobspiders.store.schema.types import Integer, Json, Moment, Text, metadata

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
    Column("next_step", Text),
    Column("next_step_on", Json(date)),
    Column("deadline", Json(date)),
    Column("contacts", Text),
    Column("pay", Text),
    Column("cv_version", Text),
    Column("extra", Json(dict[str, str]), nullable=False, server_default="{}"),
)

# What Claude wrote to help with applying. It is kept, since asking again costs money.
drafts = Table(
    "drafts",
    metadata,
    Column("posting_id", Text, primary_key=True),
    Column("made_at", Moment, nullable=False),
    Column("reply", Text, nullable=False),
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

changes = Table(
    "changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("made_at", Moment, nullable=False),
    Column("description", Text, nullable=False),
    Column("before", Text, nullable=False),
    Column("after", Text, nullable=False),
    Column("undoes", Integer),
    Column("is_undone", Boolean, nullable=False),
)
