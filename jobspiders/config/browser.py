"""The section of config.toml that says which browser renders the pages that need scripts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Browser:
    path: str | None = None
    cdp_url: str | None = None
