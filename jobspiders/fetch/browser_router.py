"""Hands a page in the browser all that it loads, from the one fetch layer."""

import asyncio
import html
import logging
import math
import time
from collections import defaultdict
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.async_api import Error, Page, Route
from playwright.async_api import Request as Part
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK

from jobspiders.fetch import failures
from jobspiders.fetch.hosts import API
from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.state import FetchState

logger = logging.getLogger(__name__)

MOST_PARTS = 300
QUIET_FOR, LONGEST_LOAD, LONGEST_EXTRA_WAIT = 1.5, 60.0, 5.0
_OUR_HEADERS = ("accept-encoding", "content-length", "connection", "host", "proxy-", "sec-ch-", "user-agent")
_TRANSPORT_HEADERS = (b"Content-Encoding", b"Content-Length", b"Transfer-Encoding")


class Visit:
    """One page. Only its scripts and their data are fetched: pictures, fonts, styles and frames add no text."""

    def __init__(self, crawler: Crawler, document: Response, awaited: str | None) -> None:
        self.crawler, self.hosts = crawler, FetchState.from_addons(crawler).hosts
        self.awaited = awaited
        self.is_complete = True
        self.problems: list[str] = []
        self._documents = {document.url.partition("#")[0]: document.replace(request=Request(document.url))}
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._asked = self._loading = 0
        self._quiet_since = time.monotonic()
        self._ends_at = math.inf

    async def answer(self, route: Route) -> None:
        self._loading += 1
        self._ends_at = min(self._ends_at, time.monotonic() + LONGEST_LOAD)
        try:
            with suppress(Error):  # the page has closed, or gone elsewhere
                await self._answer(route, route.request)
        finally:
            self._loading, self._quiet_since = self._loading - 1, time.monotonic()

    async def settle(self, page: Page) -> None:
        """Wait until the page has asked for nothing for a while, and shows what is awaited."""
        while self._time_left() and (self._loading or time.monotonic() < self._quiet_since + QUIET_FOR):
            await asyncio.sleep(0.1)
        if self.awaited and self.is_complete:
            try:
                await page.wait_for_selector(self.awaited, state="attached", timeout=LONGEST_EXTRA_WAIT * 1000)
            except Error:
                self.is_complete = False

    def end(self) -> None:
        self._ends_at = 0

    def _time_left(self) -> float:
        return max(0, self._ends_at - time.monotonic())

    async def _answer(self, route: Route, part: Part) -> None:
        is_page = part.is_navigation_request() and part.frame.parent_frame is None
        response = None
        if part.resource_type == "stylesheet":
            # Bundlers stop at a style sheet that fails.
            response = Response(part.url, headers={"Content-Type": "text/css"})
        elif is_page or part.resource_type in ("script", "xhr", "fetch"):
            response = self._documents.pop(part.url, None) or await self._fetch_in_time(part)
        if is_page and (response is None or response.status >= 400):
            self.is_complete = False
            await route.fulfill(content_type="text/html", body="")  # a page that is aborted never ends loading
        elif response is None:
            await route.abort()
        elif is_page and response.meta.pop("redirect_urls", None):
            # The browser would follow a 302 by itself. A refresh comes back here, and gives the page its true URL.
            self._documents[response.url.partition("#")[0]] = response
            refresh = f'<meta http-equiv="refresh" content="0;url={html.escape(response.url)}">'
            await route.fulfill(content_type="text/html", body=refresh)
        else:
            await route.fulfill(status=response.status, headers=_headers_of(response), body=response.body)

    async def _fetch_in_time(self, part: Part) -> Response | None:
        # A late one is not cancelled: it may be reading a robots.txt that other requests wait for.
        fetch = asyncio.ensure_future(self._fetch(part))
        await asyncio.wait([fetch], timeout=self._time_left())
        response = fetch.result() if fetch.done() else None
        if not self._time_left():
            self.problems.append(f"the page was still loading after {LONGEST_LOAD:g} s")
        elif response and response.status >= 400:
            self.problems.append(f"{urlsplit(part.url).hostname} answered HTTP {response.status}")
        return response

    async def _fetch(self, part: Part) -> Response | None:
        self._asked += 1
        if self._asked > MOST_PARTS:
            self.problems.append(f"the page asks for more than {MOST_PARTS} files")
            return None
        headers = {name: value for name, value in part.headers.items() if not name.startswith(_OUR_HEADERS)}
        step: Request | Response = Request(part.url, NO_CALLBACK, part.method, headers, part.post_data_buffer)
        try:
            while isinstance(step, Request):
                request = step
                async with self._turns[host_of(request)]:
                    if not self._time_left():
                        return None
                    step = await self._send(request, is_script=part.resource_type == "script")
        except Exception as error:
            self.problems.append(failures.from_error(error, offline=False).reason)
            logger.info("A page could not load a file from %s: %s", host_of(request), self.problems[-1])
            return None
        step.request = step.request or request
        return step

    async def _send(self, request: Request, *, is_script: bool) -> Request | Response:
        if not is_script or self.hosts.crawl_delays.get(host_of(request)):
            return await self.crawler.engine.download_async(request)
        # Scripts are static files, often dozens. They pass every middleware, but do not wait as long as pages do.
        downloader = self.crawler.engine.downloader
        await asyncio.sleep(API.gap)
        return await downloader.middleware.download_async(downloader.handlers.download_request_async, request)


def _headers_of(response: Response) -> dict[str, str]:
    return {
        name.decode("latin-1"): (b"\n" if name == b"Set-Cookie" else b", ").join(values).decode("latin-1")
        for name, values in response.headers.items()
        if name not in _TRANSPORT_HEADERS
    }
