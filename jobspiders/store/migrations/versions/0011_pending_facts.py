"""Let the facts of a rejected posting be extracted later."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("postings", sa.Column("facts_pending", sa.Boolean, nullable=False, server_default=sa.false()))
    pending = sa.column("facts_pending", sa.Boolean).is_(True)
    op.create_index(
        "ix_postings_facts_pending", "postings", ["revision"], sqlite_where=pending, postgresql_where=pending
    )
