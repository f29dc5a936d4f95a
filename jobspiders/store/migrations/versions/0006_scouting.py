"""Add the tables of scouting."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_INTEGER = sa.Integer().with_variant(sa.BigInteger(), "postgresql")
_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "looks",
        sa.Column("key", _TEXT, nullable=False),
        sa.Column("backend", _TEXT, nullable=False),
        sa.Column("promise", _INTEGER, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("looked_at", sa.BigInteger),
        sa.Column("outcome", _TEXT),
        sa.Column("reason", _TEXT),
        sa.Column("summary", sa.Text),
        sa.Column("validator", sa.Text),
        sa.Column("matched_at", sa.BigInteger),
        sa.Column("was_returned", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_looks"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_looks_order", "looks", ["backend", "promise", "due_at"])
    op.create_table(
        "scouting",
        sa.Column("id", _INTEGER, nullable=False),
        sa.Column("profile_hash", _TEXT, nullable=False),
        sa.Column("directory_hash", _TEXT, nullable=False),
        sa.Column("tidied_at", sa.BigInteger),
        sa.Column("day", sa.BigInteger),
        sa.Column("requests", _INTEGER, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_scouting"),
    )
