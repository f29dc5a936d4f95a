"""The sections of config.toml that say where matches go."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Email:
    host: str | None = None
    port: int | None = None
    security: Literal["starttls", "tls", "none"] = "starttls"
    sender: str | None = None
    to: tuple[str, ...] = ()


@dataclass(frozen=True)
class Digest:
    window_minutes: int = 60


@dataclass(frozen=True)
class Tracker:
    repository: str | None = None
