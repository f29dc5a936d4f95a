"""The section of config.toml that describes the site."""

import re
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from jobspiders.config.loader import InvalidKey, must_be_positive
from jobspiders.patterns import lazy_compile

_ORIGIN = lazy_compile(r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?/?", re.I | re.A)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def is_private_address(host: str) -> bool:
    """Return whether this is an IP address that the internet cannot reach, such as one at home or in a VPN."""
    try:
        address = ip_address(host)
    except ValueError:
        return False
    return not (address.is_global or address.is_unspecified)


def is_internet_address(host: str) -> bool:
    """Return whether this is an IP address on the internet."""
    try:
        return ip_address(host).is_global
    except ValueError:
        return False


@dataclass(frozen=True)
class Site:
    name: str = "jobspiders"
    headline: str = "Jobs, straight from the employer"
    description: str = "Search jobs in plain words, straight from employers' own boards."
    examples: tuple[str, ...] = ()  # without any, they are made from the newest jobs
    access_log: bool = False
    url: str | None = None  # where visitors reach the public site
    owner_url: str | None = None  # where your phone reaches your own site
    trusted_proxies: tuple[str, ...] = ()
    api_per_minute: int = 30
    searches_per_minute: int = 120

    def __post_init__(self) -> None:
        must_be_positive(self, "api_per_minute", "searches_per_minute")
        for key, url in (("url", self.url), ("owner_url", self.owner_url)):
            if url and not _is_origin(url):
                raise InvalidKey(key, 'must be an address without a path, such as "https://jobs.example.org".')
        if (own := urlsplit(self.owner_origin or "")).scheme == "http" and is_internet_address(own.hostname or ""):
            raise InvalidKey("owner_url", "is on the internet and not encrypted. Use https, or a private network.")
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

    @property
    def owner_origin(self) -> str | None:
        """Return `owner_url` in the same form."""
        return self.owner_url and self.owner_url.lower().rstrip("/")


def _is_origin(url: str) -> bool:
    try:
        return bool(_ORIGIN.fullmatch(url)) and urlsplit(url).port != 0
    except ValueError:  # the port is too high, or the IPv6 address is malformed
        return False
