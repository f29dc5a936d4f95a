"""Keeps requests away from private addresses, redirects included, unless JOBSPIDERS_ALLOW_PRIVATE=1."""

import asyncio
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self
from urllib.parse import urlsplit
from urllib.request import getproxies

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import CannotResolveHostError, NotConfigured
from scrapy.resolver import CachingThreadedResolver, dnscache
from twisted.internet.defer import Deferred
from twisted.internet.error import DNSLookupError

from jobspiders.fetch.hosts import Refused, SourceLookup
from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.state import FetchState
from jobspiders.rules.addresses import is_private

if TYPE_CHECKING:
    from twisted.internet.base import ReactorBase


def private_addresses_allowed() -> bool:
    return os.environ.get("JOBSPIDERS_ALLOW_PRIVATE") == "1"


async def resolves_to_private(host: str) -> bool:
    """Return whether the host is a private address or resolves to one here.

    This is for connections that a proxy makes. A name that only the proxy can resolve is allowed.
    """
    try:
        found = [] if is_private(host) else await asyncio.get_running_loop().getaddrinfo(host, None)
    except (OSError, UnicodeError):
        return False
    return is_private(host) or any(is_private(str(address[0])) for *_, address in found)


class PublicResolver(CachingThreadedResolver):
    """Refuses private addresses as it resolves them, so a name cannot change its address after the check."""

    proxies: frozenset[str | None] = frozenset()

    @classmethod
    def from_crawler(cls, crawler: Crawler, reactor: "ReactorBase") -> Self:
        resolver = super().from_crawler(crawler, reactor)
        urls = filter(None, (crawler.settings["JOBSPIDERS_PROXY"], *map(getproxies().get, ("http", "https"))))
        resolver.proxies = frozenset(urlsplit(url if "//" in url else f"//{url}").hostname for url in urls)
        return resolver

    def getHostByName(self, name: str, timeout: Sequence[int] = ()) -> Deferred[str]:
        return super().getHostByName(name, timeout).addCallback(self._check, name)

    def _check(self, address: str, name: str) -> str:
        if is_private(address) and name not in self.proxies and not private_addresses_allowed():
            raise DNSLookupError(name)
        return address


class PrivateAddressMiddleware:
    """Refuses private addresses behind a proxy, which bypasses the resolver, and explains the resolver's refusals."""

    def __init__(self, sources: SourceLookup) -> None:
        self.sources = sources

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if private_addresses_allowed():
            raise NotConfigured
        return cls(FetchState.from_addons(crawler).hosts.sources)

    async def process_request(self, request: Request) -> None:
        if "mailbox" in request.meta:  # the user's own server
            return
        host = host_of(request)
        # A source's own domains are not chosen by any page, and need no look-up that would bypass the proxy.
        look_up = request.meta.get("proxy") and not self.sources.spider_at(host)
        if is_private(host) or (look_up and await resolves_to_private(host)):
            raise _refusal(host)

    def process_exception(self, request: Request, exception: Exception) -> None:
        host = host_of(request)
        if isinstance(exception, CannotResolveHostError) and is_private(dnscache.get(host, "")):
            raise _refusal(host)


def _refusal(host: str) -> Refused:
    return Refused(f"{host} is a private address; set JOBSPIDERS_ALLOW_PRIVATE=1 if it is yours")
