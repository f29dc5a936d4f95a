"""The section of config.toml that describes the site."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Site:
    name: str = "jobspiders"
