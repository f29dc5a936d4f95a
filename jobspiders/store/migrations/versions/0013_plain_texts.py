"""Add the table that keeps descriptions' plain text."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "plain_texts",
        sa.Column("id", _TEXT, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_plain_texts"),
        sa.ForeignKeyConstraint(["id"], ["texts.id"], name="fk_plain_texts_id", ondelete="CASCADE"),
    )
