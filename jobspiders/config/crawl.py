"""The sections of config.toml that say how boards are fetched."""

import re
from dataclasses import dataclass

from jobspiders.config.loader import InvalidKey

PROXY_FORM = 'must be a URL such as "http://proxy.example:3128".'


def is_proxy_url(url: str) -> bool:
    parts = re.fullmatch(r"https?://(?:\S+@)?[\w.-]+(?::(\d{1,5}))?/?", url)
    return bool(parts and int(parts[1] or 0) < 2**16)


@dataclass(frozen=True)
class Crawl:
    contact: str | None = None
    proxy: str | None = None
    permitted_hosts: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.contact and not re.fullmatch(r"[ -~]+", self.contact):
            raise InvalidKey("contact", "goes into a header. Give a mail address or URL, on one line and in ASCII.")
        if self.proxy and not is_proxy_url(self.proxy):
            raise InvalidKey("proxy", PROXY_FORM)

    def permits(self, host: str) -> bool:
        """Return whether the user has listed `host` as permitting requests that its robots.txt disallows."""
        return any(host == entry.lower().split("://")[-1].split("/")[0] for entry in self.permitted_hosts)


@dataclass(frozen=True)
class Enrichment:
    """The limits on detail requests, which fetch descriptions that a listing lacks."""

    concurrency: int = 4
    html_pages: int = 100
    api_requests: int = 1000

    @property
    def is_on(self) -> bool:
        return bool(self.concurrency and (self.html_pages or self.api_requests))
