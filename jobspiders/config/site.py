"""The section of config.toml that describes the site."""

import re
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Network, IPv6Network, ip_network

from jobspiders.config.loader import InvalidKey, must_be_positive


@dataclass(frozen=True)
class Site:
    name: str = "jobspiders"
    url: str | None = None  # where visitors reach the public site
    trusted_proxies: tuple[str, ...] = ()
    api_per_minute: int = 30
    searches_per_minute: int = 120

    def __post_init__(self) -> None:
        must_be_positive(self, "api_per_minute", "searches_per_minute")
        if self.url and not re.fullmatch(r"https?://[a-z0-9.-]+(?::\d{1,5})?/?", self.url, re.I | re.A):
            raise InvalidKey("url", 'must be an address without a path, such as "https://jobs.example.org".')
        try:
            _ = self.proxy_networks
        except ValueError as error:
            raise InvalidKey("trusted_proxies", f'{error}. Write each like "127.0.0.1" or "10.0.0.0/8".') from None

    @cached_property
    def proxy_networks(self) -> list[IPv4Network | IPv6Network]:
        return [ip_network(proxy, strict=False) for proxy in self.trusted_proxies]

    @property
    def origin(self) -> str | None:
        """Return the public URL in lower case and without a final slash, if one is set."""
        return self.url and self.url.lower().rstrip("/")
