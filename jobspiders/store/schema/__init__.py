"""The definitions of all tables. A change to any of them needs a migration."""

from jobspiders.store.schema import claude, crawl, delivery, duplicates, ledger, nodes
from jobspiders.store.schema.types import metadata

REVISION = "0003"

__all__ = ["REVISION", "claude", "crawl", "delivery", "duplicates", "ledger", "metadata", "nodes"]
