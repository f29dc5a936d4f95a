"""Index the postings that an index withholds until their description has been fetched."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    postings = sa.table("postings", *map(sa.column, ("filtered", "closed_at", "description_pending"))).c
    reason = sa.literal_column("'not published: only its description can show that it is in scope'", sa.Text)
    pending = (postings.filtered == reason) & postings.closed_at.is_(None) & postings.description_pending.is_(True)
    op.create_index(
        "ix_postings_scope_pending", "postings", ["board_id"], sqlite_where=pending, postgresql_where=pending
    )
