"""The section of config.toml that says where job alert mail is read from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Alerts:
    host: str | None = None
