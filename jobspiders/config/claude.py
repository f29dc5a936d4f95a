"""The section of config.toml that says how Claude is called."""

import os
from dataclasses import dataclass
from typing import Literal

from jobspiders.errors import Message

DAILY_CAP = Message("`daily_cap` under [claude] in config.toml", "the daily cap")


@dataclass(frozen=True)
class Claude:
    model: str = "claude-haiku-5-5"
    provider: Literal["anthropic", "bedrock", "vertex"] = "anthropic"
    daily_cap: float = 1.0  # US dollars in a UTC day
    skills: bool = False  # also ask for `skills_llm`

    @property
    def key(self) -> str:
        return os.environ.get("ANTHROPIC_API_KEY", "").strip()

    @property
    def is_set_up(self) -> bool:
        """Return whether Claude can be called. Bedrock and Vertex find their own credentials."""
        return self.provider != "anthropic" or bool(self.key)

    @property
    def takes_batches(self) -> bool:
        """Return whether the provider has Message Batches. The SDK's Bedrock and Vertex clients do not."""
        return self.provider == "anthropic"
