"""Obeys robots.txt (RFC 9309) and its Crawl-delay. Scrapy's own middleware treats a server error as consent."""

import asyncio
from datetime import datetime, timedelta
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK
from scrapy.utils.httpobj import urlparse_cached

from jobspiders.fetch import failures
from jobspiders.fetch.hosts import MAX_ROBOTS_BYTES, MAX_WAIT, Refused
from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.state import FetchState
from jobspiders.items import utc_now
from jobspiders.rules.clock import is_in_future, is_recent
from jobspiders.store import hosts

MAX_CACHE_AGE, RETRY_INTERVAL = timedelta(days=1), timedelta(minutes=5)
MAX_REDIRECTS, MAX_IN_MEMORY = 5, 5000
INHERITED_META = ("scouting", "deadline")  # from the request that needs the file
USER_AGENT_TOKEN = "jobspiders"  # the name by which a robots.txt addresses us


class Disallowed(Refused):
    """The site's robots.txt does not allow the request."""


class Rules(NamedTuple):
    """A site's parsed robots.txt, or the reason why it could not be read."""

    parsed: Protego | failures.Problem
    expires_at: datetime


class RobotsMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.state = crawler, FetchState.from_addons(crawler)
        self._rules: dict[str, asyncio.Future[Rules]] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        url, host = urlparse_cached(request), host_of(request)
        if request.meta.get("dont_obey_robotstxt") or self.state.home.config.crawl.permits(host):
            return
        origin = f"{url.scheme}://{url.netloc}"
        known = self._rules.get(origin)
        if known is None or (known.done() and (known.exception() or _has_expired(known.result()))):
            self._forget_oldest()
            inherited = {key: request.meta[key] for key in INHERITED_META if key in request.meta}
            self._rules[origin] = asyncio.ensure_future(self._load(origin, inherited))
        rules = (await self._rules[origin]).parsed
        if isinstance(rules, failures.Problem):
            raise Refused(rules.reason, excused=rules.excused)
        if not rules.can_fetch(request.url, USER_AGENT_TOKEN):
            raise Disallowed(
                f"robots.txt of {host} bars {url.path}; "
                "if its owner has given you permission, list the host under permitted_hosts in config.toml"
            )
        self.state.hosts.crawl_delays[host] = rules.crawl_delay(USER_AGENT_TOKEN) or 0

    def process_response(self, request: Request, response: Response) -> Response:
        host = host_of(request)
        if (delay := self.state.hosts.crawl_delays.get(host, 0)) > MAX_WAIT:
            self.state.hosts.pause(host, delay, f"asks for {delay:g} s between requests")
        return response

    def _forget_oldest(self) -> None:
        """Keep the number of parsed files bounded. The store still has those that are dropped."""
        if len(self._rules) >= MAX_IN_MEMORY and self._rules[oldest := next(iter(self._rules))].done():
            del self._rules[oldest]

    async def _load(self, origin: str, inherited: dict[str, object]) -> Rules:
        """Return the site's rules, from the store if they are recent. An old copy is used if the download fails."""
        store, now = self.state.home.store, utc_now()
        with store.read() as db:
            file = hosts.robots_file(db, origin)
        if file is None or not is_recent(file.fetched_at, MAX_CACHE_AGE, now):
            body = await self._fetch(f"{origin}/robots.txt", inherited)
            if isinstance(body, failures.Problem):
                return Rules(_parse(file.body) if file else body, now + RETRY_INTERVAL)
            file = hosts.RobotsFile(body, now)
            with store.write() as db:
                hosts.save_robots_file(db, origin, file)
        return Rules(_parse(file.body), file.fetched_at + MAX_CACHE_AGE)

    async def _fetch(self, url: str, inherited: dict[str, object]) -> bytes | failures.Problem:
        """Download a robots.txt. Return an empty one if the site has none."""
        for _ in range(MAX_REDIRECTS):
            meta = {"dont_obey_robotstxt": True, "dont_redirect": True} | inherited
            request = Request(url, NO_CALLBACK, headers={"Accept": "text/plain, */*"}, meta=meta)
            try:
                response = await self.crawler.engine.download_async(request)
            except Exception as error:
                return failures.from_error(error, offline=self.state.hosts.seem_offline)
            if response.status == 429 or response.status >= 500:
                problem = failures.from_status(response)
                return problem._replace(reason=f"robots.txt could not be read ({problem.reason})")
            if 200 <= response.status < 300:
                return response.body[:MAX_ROBOTS_BYTES]
            # Hosts without the file send us to their home page, or to a vendor's that refuses crawlers.
            url = response.urljoin((response.headers.get("Location") or b"/").decode("latin-1"))
            if not urlsplit(url).path.endswith("/robots.txt"):
                break
        return b""


def _has_expired(rules: Rules) -> bool:
    now = utc_now()
    return rules.expires_at < now or is_in_future(rules.expires_at - MAX_CACHE_AGE, now)


def _parse(body: bytes) -> Protego:
    return Protego.parse(body.decode("utf-8-sig", "ignore"))
