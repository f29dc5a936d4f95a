"""Rate limits for bulk crawlers, so that people are served first. They apply only to the pages of postings."""

import math
import random
import time
from collections.abc import Callable

import anyio
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from jobspiders.patterns import lazy_compile

BURST, MAX_RENDERS = 10, 6
PAGES_PER_SECOND = {"claudebot": 0.2, "ccbot": 0.3, "amazonbot": 0.5, "meta": 0.5, "bytespider": 0.1}
_BULK = lazy_compile(r"claudebot|ccbot|amazonbot|bytespider|(?P<meta>meta-externalagent|meta-webindexer|facebookbot)")
# These crawlers send us visitors, or fetch a page for a person who is waiting.
_EXEMPT = lazy_compile(r"googlebot|bingbot|applebot|oai-searchbot|perplexitybot|chatgpt-user|claude-searchbot|gemini")
_DISALLOWED = ("/?", "/chat", "/api/data/", "/mcp")
_ROBOTS = """\
User-agent: ClaudeBot
Crawl-delay: 3
{disallowed}

User-agent: *
{disallowed}

Sitemap: {origin}/sitemap.xml
"""


def robots(origin: str) -> str:
    """Return the text of robots.txt. A crawler obeys only the group that names it, so each group has every rule."""
    return _ROBOTS.format(origin=origin, disallowed="\n".join(f"Disallow: {path}" for path in _DISALLOWED))


def bulk_crawler(headers: Headers) -> str | None:
    """Return the name of the bulk crawler that sent a request, or None for any other client."""
    agent = headers.get("user-agent", "").lower()
    found = _BULK.search(agent)
    return found.lastgroup or found[0] if found and not _EXEMPT.search(agent) else None


class TokenBucket:
    """A token bucket rate limiter. It is not thread-safe."""

    def __init__(self, rate: float, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.rate, self.burst, self._clock = rate, burst, clock
        self._tokens, self._filled_at = float(burst), clock()

    def wait(self) -> int:
        """Take a token and return 0 or, if there is none, return the seconds until there is one."""
        now = self._clock()
        self._tokens, self._filled_at = min(self.burst, self._tokens + (now - self._filled_at) * self.rate), now
        if self._tokens < 1:
            return math.ceil((1 - self._tokens) / self.rate)
        self._tokens -= 1
        return 0


class CrawlerLimitMiddleware:
    """Refuses a bulk crawler's excess requests before routing, so that a refusal is cheap.

    Caching would not help, because a crawler requests each page once.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.renders = app, 0
        self.buckets = {name: TokenBucket(rate, BURST) for name, rate in PAGES_PER_SECOND.items()}
        self.immediate_refusals = TokenBucket(rate=5, burst=150)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/job/"):
            await self.app(scope, receive, send)
        elif refusal := self._refusal(bulk_crawler(Headers(scope=scope))):
            # A crawler that ignores Retry-After repeats its request at once, and would use up the CPU.
            # The delays differ, so that its connections do not all come back in the same instant.
            if self.immediate_refusals.wait():
                await anyio.sleep(random.uniform(1, 3))
            await refusal(scope, receive, send)
        else:
            self.renders += 1
            try:
                await self.app(scope, receive, send)
            finally:
                self.renders -= 1

    def _refusal(self, crawler: str | None) -> PlainTextResponse | None:
        if crawler and self.renders > MAX_RENDERS:
            return PlainTextResponse("The site is busy. Come back later.", 503, {"Retry-After": "30"})
        if crawler and (wait := self.buckets[crawler].wait()):
            return PlainTextResponse("Too many pages. Slow down.", 429, {"Retry-After": str(wait)})
        return None
