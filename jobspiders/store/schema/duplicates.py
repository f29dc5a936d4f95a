"""The tables of duplicate groups. All of them can be rebuilt from the postings."""

from sqlalchemy import BigInteger, Boolean, Column, Float, ForeignKey, Table

from jobspiders.store.schema.crawl import postings
from jobspiders.store.schema.types import Integer, KindCode, Text, metadata

# What duplicate detection and the report need of each posting, in a tenth of its bytes. Times are seconds since 1970.
summaries = Table(
    "summaries",
    metadata,
    Column("posting_id", ForeignKey(postings.c.id), primary_key=True),
    Column("block", BigInteger, index=True),  # a hash of employer and title; only equals are compared
    Column("comparison_hash", BigInteger, nullable=False),  # a hash of the other fields that the comparison reads
    Column("board_id", Integer, nullable=False),
    Column("source", Text, nullable=False),
    Column("kind", KindCode, nullable=False),
    Column("countries", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("posted_at", BigInteger),
    Column("first_seen_at", BigInteger, nullable=False),
    Column("closed_at", BigInteger),
    Column("states_pay", Boolean, nullable=False),
    Column("yearly_pay", Float),  # US dollars
    Column("skills", Text),  # each followed by a tab; null once closed, or without a text
)

# Only the postings that have a duplicate. A group's `cluster_id` is the id of its first member.
cluster_members = Table(
    "cluster_members",
    metadata,
    Column("posting_id", ForeignKey(postings.c.id), primary_key=True),
    Column("cluster_id", Text, nullable=False, index=True),
    sqlite_with_rowid=False,
)

# The blocks whose postings have to be compared again.
pending_blocks = Table("pending_blocks", metadata, Column("block", BigInteger, primary_key=True, autoincrement=False))

# At most one row: the revision that the summaries have reached, and the method that made the groups.
state = Table(
    "cluster_state",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("rules", Integer, nullable=False),
    Column("provider", Text),
    Column("model", Text),
    Column("settings", Text),
)
