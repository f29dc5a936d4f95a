"""Add the directory of boards."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_INTEGER = sa.Integer().with_variant(sa.BigInteger(), "postgresql")
_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "directories",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("location", _TEXT, nullable=False),
        sa.Column("checksum", _TEXT),
        sa.Column("sources_hash", _TEXT),
        sa.Column("checked_at", sa.BigInteger),
        sa.Column("updated_at", sa.BigInteger),
        sa.Column("problem", _TEXT),
        sa.Column("boards", _INTEGER, nullable=False, server_default="0"),
        sa.Column("unknown", sa.Text, nullable=False, server_default="{}"),
        sa.Column("unusable", _INTEGER, nullable=False, server_default="0"),
        sa.PrimaryKeyConstraint("id", name="pk_directories"),
        sa.UniqueConstraint("location", name="uq_directories_location"),
    )
    op.create_table(
        "directory",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("key", _TEXT, nullable=False),
        sa.Column("source", _TEXT, nullable=False),
        sa.Column("slug", _TEXT, nullable=False),
        sa.Column("url", _TEXT, nullable=False),
        sa.Column("company", _TEXT),
        sa.Column("search_text", _TEXT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_directory"),
        sa.UniqueConstraint("key", name="uq_directory_key"),
    )
    op.create_table(
        "directory_entries",
        sa.Column("board_id", _INTEGER, nullable=False),
        sa.Column("directory_id", _INTEGER, nullable=False),
        sa.PrimaryKeyConstraint("board_id", "directory_id", name="pk_directory_entries"),
        sa.ForeignKeyConstraint(
            ["board_id"], ["directory.id"], name="fk_directory_entries_board_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["directory_id"], ["directories.id"], name="fk_directory_entries_directory_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
