"""The tables of scouting. It keeps no postings of the boards that it looks at."""

from sqlalchemy import Boolean, Column, Index, Table

from jobspiders.items import CacheValidator
from jobspiders.rules.scouting import Summary
from jobspiders.store.schema.types import Integer, Json, Moment, Text, metadata

# One row for each board of the directory. Most columns are the fields of `Look`.
looks = Table(
    "looks",
    metadata,
    Column("key", Text, primary_key=True),
    Column("backend", Text, nullable=False),  # the boards of one backend are looked at one after another
    Column("promise", Integer, nullable=False),
    Column("due_at", Moment),
    Column("looked_at", Moment),
    Column("outcome", Text),
    Column("reason", Text),
    Column("summary", Json(Summary)),
    Column("validator", Json(CacheValidator)),
    Column("matched_at", Moment),  # when it last had a match, for as long as it is watched because of scouting
    Column("was_returned", Boolean, nullable=False),  # it was scouting that stopped watching it, and not the user
    Index("ix_looks_order", "backend", "promise", "due_at"),
    sqlite_with_rowid=False,
)

# A single row.
scouting = Table(
    "scouting",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("profile_hash", Text, nullable=False),  # the profile that the looks are ordered for
    Column("directory_hash", Text, nullable=False),
    Column("tidied_at", Moment),
    Column("day", Moment),
    Column("requests", Integer, nullable=False),  # on that day
)
