"""Add the site's wording of the fault that stops scoring."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("claude_fault", sa.Column("on_site", _TEXT))
