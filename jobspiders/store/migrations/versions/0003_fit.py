"""Add what the fit score stores, and order the queue by the unrounded score."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("postings", sa.Column("priority", sa.Float, nullable=False, server_default="0"))
    op.add_column("postings", sa.Column("to_check", sa.Text, nullable=False, server_default="[]"))
    op.add_column("postings", sa.Column("skip_reason", sa.Text))
    op.drop_index("ix_postings_queue")
    op.execute("UPDATE postings SET priority = fit WHERE fit > 0")
    op.execute(
        "CREATE INDEX ix_postings_queue ON postings (verdict, priority DESC, coalesce(posted_at, first_seen_at) DESC) "
        "WHERE filtered IS NULL AND closed_at IS NULL AND decision IS NULL AND length(verdict) IS NOT NULL"
    )
