"""The section of config.toml that sets up the search."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Search:
    model: str = "Xenova/all-MiniLM-L6-v2"
