"""Add the tables of snoozed postings and saved views."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "snoozes",
        sa.Column("posting_id", _TEXT, nullable=False),
        sa.Column("until", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("posting_id", name="pk_snoozes"),
        sa.ForeignKeyConstraint(["posting_id"], ["postings.id"], name="fk_snoozes_posting_id"),
    )
    op.create_table(
        "saved_views",
        sa.Column("name", _TEXT, nullable=False),
        sa.Column("options", _TEXT, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_saved_views"),
    )
