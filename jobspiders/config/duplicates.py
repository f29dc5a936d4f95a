"""The section of config.toml that says how duplicate groups are formed."""

from dataclasses import dataclass
from typing import Literal

from jobspiders.config.loader import InvalidKey


@dataclass(frozen=True)
class Clusters:
    threshold: float = 0.88  # the minimum cosine similarity between any two descriptions of a group
    vectors: Literal["hashed", "embeddings"] = "hashed"

    def __post_init__(self) -> None:
        if not 0.5 <= self.threshold <= 1:
            raise InvalidKey("threshold", "give a cosine from 0.5 to 1, such as 0.88.")
