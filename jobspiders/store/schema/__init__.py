"""The definitions of all tables. A change to any of them needs a migration."""

from jobspiders.store.schema import claude, crawl, delivery, directory, duplicates, ledger, nodes, review, scouting
from jobspiders.store.schema.types import metadata

REVISION = "0014"

__all__ = [
    "REVISION",
    "claude",
    "crawl",
    "delivery",
    "directory",
    "duplicates",
    "ledger",
    "metadata",
    "nodes",
    "review",
    "scouting",
]
