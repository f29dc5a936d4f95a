"""The tables that record calls to Claude, their cost, and pending rescores."""

from sqlalchemy import Column, Float, ForeignKey, Table

from jobspiders.store.schema.crawl import UNDECIDED, partial_index, postings
from jobspiders.store.schema.types import Integer, Moment, Text, metadata

# A call is recorded at its worst-case cost before it is made. Its token counts are null until the response arrives.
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

# The postings that `rescore` is to score again. Each keeps its score until the new one arrives.
rescores = Table(
    "claude_rescores",
    metadata,
    Column("posting_id", ForeignKey(postings.c.id, ondelete="CASCADE"), primary_key=True),
    Column("prompt_hash", Text, nullable=False),  # a hash of the profile and model that it was requested with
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
    Column("prompt_hash", Text, nullable=False),
)

# The fault that stops scoring, if there is one. At most one row.
fault = Table(
    "claude_fault",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("message", Text, nullable=False),
    Column("since", Moment, nullable=False),
    Column("on_site", Text),  # the message as the site words it
)

UNSCORED = UNDECIDED & postings.c.claude_score.is_(None)

partial_index("unscored", "claude_failures", UNSCORED)
