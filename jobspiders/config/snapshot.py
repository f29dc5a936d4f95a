"""The section of config.toml on published snapshots."""

from dataclasses import dataclass

from jobspiders.config.loader import BadKey

LONGEST_LICENCE = 100_000


@dataclass(frozen=True)
class Snapshot:
    licence: str | None = None  # the terms on which others may use it

    def __post_init__(self) -> None:
        if len(self.licence or "") > LONGEST_LICENCE:
            raise BadKey(
                "licence", f"must be at most {LONGEST_LICENCE:,} characters. Name the licence, and link to it."
            )
