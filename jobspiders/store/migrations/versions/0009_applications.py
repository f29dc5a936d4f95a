"""Add the details of applications, and the drafts that Claude writes for them."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    for name in ("next_step", "contacts", "pay", "cv_version"):
        op.add_column("applications", sa.Column(name, TEXT))
    for name in ("next_step_on", "deadline"):
        op.add_column("applications", sa.Column(name, sa.Text))
    op.add_column("applications", sa.Column("extra", sa.Text, nullable=False, server_default="{}"))
    op.create_table(
        "drafts",
        sa.Column("posting_id", TEXT, nullable=False),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.Column("reply", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("posting_id", name="pk_drafts"),
    )
