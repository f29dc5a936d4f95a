"""The section of config.toml on published snapshots."""

from dataclasses import dataclass

from jobspiders.config.loader import InvalidKey

MAX_LICENCE_LENGTH = 100_000


@dataclass(frozen=True)
class Snapshot:
    licence: str | None = None  # the terms on which others may use it

    def __post_init__(self) -> None:
        if len(self.licence or "") > MAX_LICENCE_LENGTH:
            raise InvalidKey(
                "licence", f"must be at most {MAX_LICENCE_LENGTH:,} characters. Name the licence, and link to it."
            )
