"""Every table. A change to any of them needs a migration."""

from jobspiders.store.schema import claude, clusters, crawl, delivery, ledger, nodes
from jobspiders.store.schema.types import metadata

REVISION = "0002"

__all__ = ["REVISION", "claude", "clusters", "crawl", "delivery", "ledger", "metadata", "nodes"]
