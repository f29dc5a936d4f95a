"""The section of config.toml on duplicate clusters."""

from dataclasses import dataclass
from typing import Literal

from jobspiders.config.loader import BadKey


@dataclass(frozen=True)
class Clusters:
    threshold: float = 0.88  # the least cosine between any two texts of a cluster
    vectors: Literal["hashed", "embeddings"] = "hashed"

    def __post_init__(self) -> None:
        if not 0.5 <= self.threshold <= 1:
            raise BadKey("threshold", "give a cosine from 0.5 to 1, such as 0.88.")
