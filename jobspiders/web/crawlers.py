"""An indexer can wait; a person cannot. Bulk crawlers are paced on the postings' pages, and nowhere else."""

import math
import random
import re
import time
from collections.abc import Callable

import anyio
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

BURST, MOST_RENDERS = 10, 6
PAGES_A_SECOND = {"claudebot": 0.2, "ccbot": 0.3, "amazonbot": 0.5, "meta": 0.5, "bytespider": 0.1}
_BULK = re.compile(r"claudebot|ccbot|amazonbot|bytespider|(?P<meta>meta-externalagent|meta-webindexer|facebookbot)")
# These send visitors, or fetch for one who is waiting.
_WELCOME = re.compile(r"googlebot|bingbot|applebot|oai-searchbot|perplexitybot|chatgpt-user|claude-searchbot|gemini")
_BARRED = ("/?", "/chat", "/api/data/", "/mcp")
_ROBOTS = """\
User-agent: ClaudeBot
Crawl-delay: 3
{barred}

User-agent: *
{barred}

Sitemap: {origin}/sitemap.xml
"""


def robots(origin: str) -> str:
    """A crawler obeys only the group that names it, so each group has every rule."""
    return _ROBOTS.format(origin=origin, barred="\n".join(f"Disallow: {path}" for path in _BARRED))


def bulk_crawler(headers: Headers) -> str | None:
    agent = headers.get("user-agent", "").lower()
    found = _BULK.search(agent)
    return found.lastgroup or found[0] if found and not _WELCOME.search(agent) else None


class Bucket:
    """A token bucket, for one thread."""

    def __init__(self, rate: float, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.rate, self.burst, self._clock = rate, burst, clock
        self._tokens, self._filled_at = float(burst), clock()

    def wait(self) -> int:
        """0 if there is a token, which is then taken. Otherwise the seconds until there is one."""
        now = self._clock()
        self._tokens, self._filled_at = min(self.burst, self._tokens + (now - self._filled_at) * self.rate), now
        if self._tokens < 1:
            return math.ceil((1 - self._tokens) / self.rate)
        self._tokens -= 1
        return 0


class CrawlerGate:
    """Answers ahead of the router, so that a refusal costs next to nothing. Pages are not cached: each is cold."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.renders = app, 0
        self.buckets = {name: Bucket(rate, BURST) for name, rate in PAGES_A_SECOND.items()}
        self.prompt_refusals = Bucket(rate=5, burst=150)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/job/"):
            await self.app(scope, receive, send)
        elif refusal := self._refusal(bulk_crawler(Headers(scope=scope))):
            # A crawler that ignores Retry-After asks as fast as it is answered, and would take up the processor.
            # The delays differ, so that its connections do not all come back in the same instant.
            if self.prompt_refusals.wait():
                await anyio.sleep(random.uniform(1, 3))
            await refusal(scope, receive, send)
        else:
            self.renders += 1
            try:
                await self.app(scope, receive, send)
            finally:
                self.renders -= 1

    def _refusal(self, crawler: str | None) -> PlainTextResponse | None:
        if crawler and self.renders > MOST_RENDERS:
            return PlainTextResponse("The site is busy. Come back later.", 503, {"Retry-After": "30"})
        if crawler and (wait := self.buckets[crawler].wait()):
            return PlainTextResponse("Too many pages. Slow down.", 429, {"Retry-After": str(wait)})
        return None
