"""The section of config.toml that turns on the job sites which are chosen and searched by the profile."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Searches:
    enabled: bool = False
    exclude: tuple[str, ...] = ()  # names of sources that are never searched
