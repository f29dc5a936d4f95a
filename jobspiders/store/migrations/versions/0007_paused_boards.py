"""Let the user pause a board."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("boards", sa.Column("paused", sa.Boolean, nullable=False, server_default=sa.false()))
