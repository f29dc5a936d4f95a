"""The tables of the directory: the boards that are known to exist, whether or not they are watched."""

from sqlalchemy import Column, ForeignKey, Table

from jobspiders.store.schema.types import Integer, Json, Moment, Text, metadata

# The files and URLs that list boards, with the result of the last update of each.
directories = Table(
    "directories",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("location", Text, nullable=False, unique=True),
    Column("checksum", Text),
    Column("sources_hash", Text),  # of the sources that had a spider when the rows were read
    Column("checked_at", Moment),
    Column("updated_at", Moment),
    Column("problem", Text),
    Column("boards", Integer, nullable=False, server_default="0"),
    Column("unknown", Json(dict[str, int]), nullable=False, server_default="{}"),  # rows, by ATS without a spider
    Column("unusable", Integer, nullable=False, server_default="0"),
)

directory = Table(
    "directory",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),  # as in `boards`
    Column("source", Text, nullable=False),
    Column("slug", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("company", Text),
    Column("search_text", Text, nullable=False),
)

# Which directory lists which board.
directory_entries = Table(
    "directory_entries",
    metadata,
    Column("board_id", ForeignKey(directory.c.id, ondelete="CASCADE"), primary_key=True),
    Column("directory_id", ForeignKey(directories.c.id, ondelete="CASCADE"), primary_key=True),
    sqlite_with_rowid=False,
)
