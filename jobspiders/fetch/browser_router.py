"""Downloads a browser page's requests through Scrapy, so that rate limits and the address guard apply to them."""

import asyncio
import html
import logging
import math
import time
from collections import defaultdict
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.async_api import Error, Page, Route
from playwright.async_api import Request as BrowserRequest
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK

from jobspiders.fetch import failures
from jobspiders.fetch.hosts import API
from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.scrapy_internals import download_without_delay
from jobspiders.fetch.state import FetchState

logger = logging.getLogger(__name__)

MAX_REQUESTS = 300
MIN_IDLE_SECONDS, LOAD_TIMEOUT, SELECTOR_TIMEOUT = 1.5, 60.0, 5.0
_OUR_HEADERS = ("accept-encoding", "content-length", "connection", "host", "proxy-", "sec-ch-", "user-agent")
_TRANSPORT_HEADERS = (b"Content-Encoding", b"Content-Length", b"Transfer-Encoding")


class BrowserRequestRouter:
    """Serves one page's requests. Only scripts and their data are fetched: images, fonts and frames add no text."""

    def __init__(self, crawler: Crawler, document: Response, selector: str | None) -> None:
        self.crawler, self.hosts = crawler, FetchState.from_addons(crawler).hosts
        self.selector = selector
        self.is_complete = True
        self.problems: list[str] = []
        self._documents = {document.url.partition("#")[0]: document.replace(request=Request(document.url))}
        self._host_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._request_count = self._loading = 0
        self._idle_since = time.monotonic()
        self._ends_at = math.inf

    async def route(self, route: Route) -> None:
        """Fulfil or abort one of the page's requests."""
        self._loading += 1
        self._ends_at = min(self._ends_at, time.monotonic() + LOAD_TIMEOUT)
        try:
            with suppress(Error):  # the page has closed, or gone elsewhere
                await self._route(route, route.request)
        finally:
            self._loading, self._idle_since = self._loading - 1, time.monotonic()

    async def wait_until_loaded(self, page: Page) -> None:
        """Wait until the page has sent no request for a while, and has an element that matches the selector."""
        while self._time_left() and (self._loading or time.monotonic() < self._idle_since + MIN_IDLE_SECONDS):
            await asyncio.sleep(0.1)
        if self.selector and self.is_complete:
            try:
                await page.wait_for_selector(self.selector, state="attached", timeout=SELECTOR_TIMEOUT * 1000)
            except Error:
                self.is_complete = False

    def end(self) -> None:
        """Send no more requests for this page."""
        self._ends_at = 0

    def _time_left(self) -> float:
        return max(0, self._ends_at - time.monotonic())

    async def _route(self, route: Route, wanted: BrowserRequest) -> None:
        is_page = wanted.is_navigation_request() and wanted.frame.parent_frame is None
        response = None
        if wanted.resource_type == "stylesheet":
            # Bundlers stop at a style sheet that fails.
            response = Response(wanted.url, headers={"Content-Type": "text/css"})
        elif is_page or wanted.resource_type in ("script", "xhr", "fetch"):
            response = self._documents.pop(wanted.url, None) or await self._fetch_in_time(wanted)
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

    async def _fetch_in_time(self, wanted: BrowserRequest) -> Response | None:
        # A late download is not cancelled: it may be reading a robots.txt that other requests wait for.
        fetch = asyncio.ensure_future(self._fetch(wanted))
        await asyncio.wait([fetch], timeout=self._time_left())
        response = fetch.result() if fetch.done() else None
        if not self._time_left():
            self.problems.append(f"the page was still loading after {LOAD_TIMEOUT:g} s")
        elif response and response.status >= 400:
            self.problems.append(f"{urlsplit(wanted.url).hostname} answered HTTP {response.status}")
        return response

    async def _fetch(self, wanted: BrowserRequest) -> Response | None:
        self._request_count += 1
        if self._request_count > MAX_REQUESTS:
            self.problems.append(f"the page requests more than {MAX_REQUESTS} files")
            return None
        headers = {name: value for name, value in wanted.headers.items() if not name.startswith(_OUR_HEADERS)}
        step: Request | Response = Request(wanted.url, NO_CALLBACK, wanted.method, headers, wanted.post_data_buffer)
        try:
            while isinstance(step, Request):
                request = step
                async with self._host_locks[host_of(request)]:
                    if not self._time_left():
                        return None
                    step = await self._send(request, is_script=wanted.resource_type == "script")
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
        await asyncio.sleep(API.gap)
        return await download_without_delay(self.crawler, request)


def _headers_of(response: Response) -> dict[str, str]:
    return {
        name.decode("latin-1"): (b"\n" if name == b"Set-Cookie" else b", ").join(values).decode("latin-1")
        for name, values in response.headers.items()
        if name not in _TRANSPORT_HEADERS
    }
