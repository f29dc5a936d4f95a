"""The section of config.toml on duplicate clusters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Clusters:
    threshold: float = 0.88
