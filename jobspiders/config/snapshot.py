"""The section of config.toml on published snapshots."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Snapshot:
    licence: str | None = None
