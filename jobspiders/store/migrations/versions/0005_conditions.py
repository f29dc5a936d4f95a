"""Add the degrees that a source states, and the time at which a posting is filtered again."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("postings", sa.Column("degrees", sa.Text, nullable=False, server_default="[]"))
    op.add_column("postings", sa.Column("recheck_at", sa.BigInteger))
    op.execute("CREATE INDEX ix_postings_recheck ON postings (recheck_at) WHERE recheck_at IS NOT NULL")
