"""Change a store of the first format into the second."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_pause_start()


def _add_pause_start() -> None:
    op.add_column("pauses", sa.Column("began_at", sa.BigInteger))
