"""The sections of config.toml for running on several machines."""

import os
import re
from dataclasses import dataclass

from jobspiders.config.loader import InvalidKey

URL_VARIABLE, PASSWORD_VARIABLE = "JOBSPIDERS_DATABASE_URL", "JOBSPIDERS_SCRAPYD_PASSWORD"
NODE_FORM = f'must be a URL such as "http://node1:6800". A password goes in {PASSWORD_VARIABLE}.'


def node_url(typed: str) -> str | None:
    """Return the canonical URL of a Scrapyd node, or None if it is invalid. A bare host gets port 6800."""
    parts = re.fullmatch(r"(?:(https?)://)?([\w.-]+|\[[\da-f:]+\])(?::(\d{1,5}))?(/[\w./-]*)?", typed, re.I | re.A)
    if not parts or int(parts[3] or 0) >= 2**16:
        return None
    port = f":{parts[3]}" if parts[3] else "" if parts[1] else ":6800"
    return f"{parts[1] or 'http'}://{parts[2]}{port}".lower() + (parts[4] or "").rstrip("/")


@dataclass(frozen=True)
class Store:
    url: str | None = None

    def __post_init__(self) -> None:
        if self.url and not re.match(r"postgres(?:ql)?(?:\+\w+)?://", self.url):
            raise InvalidKey("url", 'must be a URL such as "postgresql://user@host/database". Leave it out for SQLite.')
        if self.url and re.search(r"://[^/@]*:.*@|[?&]password=", self.url):
            raise InvalidKey("url", f"holds a password. Put the whole URL in the variable {URL_VARIABLE} instead.")


@dataclass(frozen=True)
class Cluster:
    nodes: tuple[str, ...] = ()
    username: str = "jobspiders"

    def __post_init__(self) -> None:
        for place, node in enumerate(self.nodes, 1):
            if not node_url(node):
                raise InvalidKey(f"nodes[{place}]", NODE_FORM)

    @property
    def login(self) -> tuple[str, str] | None:
        """Return the user name and password for Scrapyd, or None if no password is set."""
        password = os.environ.get(PASSWORD_VARIABLE)
        return (self.username, password) if password else None
