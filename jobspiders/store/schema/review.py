"""How the user arranges the lists: postings that are snoozed, and filters that are saved under a name."""

from sqlalchemy import Column, ForeignKey, Table

from jobspiders.store.schema.crawl import postings
from jobspiders.store.schema.types import Moment, Text, metadata

snoozes = Table(
    "snoozes",
    metadata,
    Column("posting_id", ForeignKey(postings.c.id), primary_key=True),
    Column("until", Moment, nullable=False),
)

views = Table(
    "saved_views",
    metadata,
    Column("name", Text, primary_key=True),
    Column("options", Text, nullable=False),  # as JSON
)
