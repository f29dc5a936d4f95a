"""Change a store of the first format into the second."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
