"""The section of config.toml that says which browser renders the pages that need scripts."""

import re
from dataclasses import dataclass

from jobspiders.config.loader import InvalidKey


@dataclass(frozen=True)
class Browser:
    path: str | None = None
    cdp_url: str | None = None

    def __post_init__(self) -> None:
        if self.cdp_url and not re.fullmatch(r"(?:http|ws)s?://\S+", self.cdp_url):
            raise InvalidKey("cdp_url", 'must be a URL such as "http://127.0.0.1:9222".')
        if self.cdp_url and self.path:
            raise InvalidKey("cdp_url", "names a running browser, and path one to start. Keep one of them.")
