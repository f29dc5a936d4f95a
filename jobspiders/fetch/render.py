"""Runs the scripts of a page that was requested with `meta={"render": True}`.

`meta["render_until"]` may name a CSS selector to wait for. The page itself is downloaded like any other, so only a
good response, at the end of its redirects, costs a browser. `meta["render_problems"]` then says what it could not load.
"""

from dataclasses import replace
from functools import cached_property
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import HtmlResponse, Response

from jobspiders.fetch.browser import Chromium, what_is_missing
from jobspiders.fetch.hosts import Refused
from jobspiders.fetch.state import FetchState


class RenderMiddleware:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.config = crawler, FetchState.from_addons(crawler).home.config.browser
        self.chromium = Chromium(crawler, self.config)
        crawler.signals.connect(self.chromium.close, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @cached_property
    def missing(self) -> str | None:
        return what_is_missing(self.config)

    def process_request(self, request: Request) -> None:
        if not request.meta.get("render"):
            return
        if self.missing:
            raise Refused(f"the page needs a browser: {self.missing}", excused=True)
        # A page's ETag stays the same while its scripts bring new jobs.
        if validator := request.meta.get("validator"):
            request.meta["validator"] = replace(validator, etag=None, last_modified=None)

    async def process_response(self, request: Request, response: Response) -> Response:
        if not (request.meta.get("render") and response.status == 200 and isinstance(response, HtmlResponse)):
            return response
        from jobspiders.fetch.browser_router import BrowserRequestRouter  # imports Playwright

        router = BrowserRequestRouter(self.crawler, response, request.meta.get("render_until"))
        try:
            rendered = await self.chromium.render(response.url, router.route, router.wait_until_loaded)
        finally:
            router.end()
        if router.problems and not router.is_complete:
            raise Refused(f"the page could not load all that it needs: {router.problems[0]}")
        request.meta["render_problems"] = router.problems
        # Whatever the page declares, the body is now UTF-8, and a byte order mark tells every parser so.
        text = rendered.text.removeprefix("\ufeff")
        return HtmlResponse(
            rendered.url, body=text.encode("utf-8-sig", "replace"), encoding="utf-8", flags=["rendered"]
        )
