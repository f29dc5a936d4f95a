"""The section of config.toml that chooses among the remote job boards."""

from dataclasses import dataclass

RETIRED = {"remoteineurope": "the site has shut down"}


@dataclass(frozen=True)
class Remote:
    boards: tuple[str, ...] = ()
    queries: tuple[str, ...] = ()
