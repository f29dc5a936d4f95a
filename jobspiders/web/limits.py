"""Identifies clients by address, and limits the rate of their requests."""

import math
import time
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from threading import Lock

from cachetools import TTLCache
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

MAX_ADDRESSES = 50_000


class RateLimiter:
    """Allows `count` requests for each key in any `seconds`. Beyond `MAX_ADDRESSES` keys, the idlest is forgotten."""

    def __init__(self, count: int, seconds: float = 60, clock: Callable[[], float] = time.monotonic) -> None:
        self.count, self.seconds, self._clock, self._lock = count, seconds, clock, Lock()
        self._times: TTLCache[str, list[float]] = TTLCache(MAX_ADDRESSES, seconds, clock)

    def wait(self, key: str) -> int:
        """Count the request and return 0 or, if it is over the limit, return the seconds until one is allowed."""
        with self._lock:
            now = self._clock()
            recent = [moment for moment in self._times.get(key, ()) if moment > now - self.seconds]
            if len(recent) >= self.count:
                return math.ceil(recent[0] + self.seconds - now)
            self._times[key] = [*recent, now]
            return 0

    def refund(self, key: str) -> None:
        """Take back the last request, which failed through no fault of the client."""
        with self._lock:
            self._times[key] = self._times.get(key, [])[:-1]

    def check(self, key: str) -> None:
        """Count the request, or raise a 429 error if it is over the limit."""
        if wait := self.wait(key):
            span = {60: "a minute", 3600: "an hour"}.get(int(self.seconds), f"in {self.seconds:g} seconds")
            message = f"The limit is {self.count} requests {span}. Try again in {wait} s."
            raise HTTPException(429, message, {"Retry-After": str(wait)})


def client_address(request: HTTPConnection, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """Return the key under which a client is rate limited. For IPv6 that is the /64, which one customer owns."""
    client = _parsed(request.client.host) if request.client else None
    # Each proxy appends its own peer. Whatever stands before the last one that we trust is the client's own claim.
    hops = ",".join(request.headers.getlist("x-forwarded-for")).split(",")
    while client and hops and any(client in network for network in proxies) and (earlier := _parsed(hops.pop())):
        client = earlier
    if isinstance(client, IPv6Address):
        return str(IPv6Network((int(client), 64), strict=False))
    return str(client or "unknown")


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    """Parse an address, or return None. Some proxies add the port: 203.0.113.7:4711, [2001:db8::7]:4711."""
    text = text.strip()
    try:
        found = ip_address(text.partition(":")[0] if text.count(":") == 1 else text.lstrip("[").partition("]")[0])
    except ValueError:
        return None
    return (found.ipv4_mapped or found) if isinstance(found, IPv6Address) else found
