"""The section of config.toml that sets up the search."""

from dataclasses import dataclass

from jobspiders.config.loader import InvalidKey


@dataclass(frozen=True)
class Search:
    embeddings: bool = True
    model: str = "Xenova/all-MiniLM-L6-v2"  # a name on the Hugging Face hub, or a folder

    def __post_init__(self) -> None:
        if not self.model.strip():
            raise InvalidKey("model", "must name a model or a folder. For no model, write embeddings = false.")
