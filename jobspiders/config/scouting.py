"""The section of config.toml that says how much jobspiders looks for employers by itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scouting:
    enabled: bool = False  # `run`, `watch` and `cluster` scout too; `boards scout` always does
    daily_requests: int = 40_000  # the most requests in a day (UTC)
    minutes_per_run: float = 2.0  # the longest that `run` and `cluster` scout before they end
