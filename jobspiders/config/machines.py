"""The sections of config.toml for running on several machines."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Store:
    url: str | None = None


@dataclass(frozen=True)
class Cluster:
    nodes: tuple[str, ...] = ()
