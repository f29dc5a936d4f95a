"""The tables that account for calls to Claude."""

from sqlalchemy import Column, Float, ForeignKey, Table

from jobspiders.store.schema.crawl import UNDECIDED, partial_index, postings
from jobspiders.store.schema.types import Integer, Moment, Text, metadata

# A call is entered at its worst-case cost before it is made. Its tokens stay null until a reply settles it.
calls = Table(
    "claude_calls",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("made_at", Moment, nullable=False, index=True),
    Column("model", Text, nullable=False),
    Column("cost", Float, nullable=False),  # US dollars
    Column("input_tokens", Integer),  # the cached ones included
    Column("cached_tokens", Integer),
    Column("output_tokens", Integer),
)

# Postings that `rescore` has set aside. Each keeps its score until the new one arrives.
rescores = Table(
    "claude_rescores",
    metadata,
    Column("posting_id", ForeignKey(postings.c.id, ondelete="CASCADE"), primary_key=True),
    Column("stamp", Text, nullable=False),  # the profile and model that it was asked for under
)

# Postings in a Message Batch whose results have not been read, with their ids in their call's prompt.
batched = Table(
    "claude_batched",
    metadata,
    Column("posting_id", ForeignKey(postings.c.id, ondelete="CASCADE"), primary_key=True),
    Column("batch_id", Text, nullable=False),
    Column("call_id", ForeignKey(calls.c.id), nullable=False),
    Column("label", Text, nullable=False),
    Column("text_id", Text),
    Column("stamp", Text, nullable=False),
)

# Why postings are waiting, in at most one row.
trouble = Table(
    "claude_trouble",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("message", Text, nullable=False),
    Column("since", Moment, nullable=False),
)

UNSCORED = UNDECIDED & postings.c.claude_score.is_(None)

partial_index("unscored", "claude_failures", UNSCORED)
