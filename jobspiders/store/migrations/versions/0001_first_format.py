"""The first format. A new store is made from the schema itself, so there is nothing to change here."""

revision = "0001"
down_revision = None


def upgrade() -> None:
    pass
