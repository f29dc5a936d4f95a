"""Ends a run early when there is no network, instead of letting every board time out."""

import asyncio
from typing import Self
from urllib.parse import urlsplit

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, IgnoreRequest, NotConfigured
from scrapy.http import Response

from jobspiders.fetch.failures import is_tls_error
from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.signals import went_offline

FIRST_RESPONSE_TIMEOUT, CONNECT_TIMEOUT = 6.0, 4.0


class OfflineMiddleware:
    """Sends `went_offline` if no host responds or accepts a connection at the start of a crawl."""

    def __init__(self, crawler: Crawler) -> None:
        self.signals = crawler.signals
        self._requested: dict[str, Request] = {}
        self._failed: set[str] = set()
        self._online = False
        self._check: asyncio.Task[None] | None = None
        crawler.signals.connect(self._mark_online, signals.headers_received)
        crawler.signals.connect(self._closed, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        if not crawler.settings.getbool("JOBSPIDERS_OFFLINE_CHECK", True):
            raise NotConfigured
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if not self._online:
            self._requested[host_of(request)] = request
            self._check = self._check or asyncio.create_task(self._stop_if_offline())

    def process_response(self, request: Request, response: Response) -> Response:
        self._mark_online()
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if is_tls_error(exception):
            self._mark_online()
        elif not isinstance(exception, IgnoreRequest | DownloadCancelledError):
            self._failed.add(host_of(request))

    def _mark_online(self) -> None:
        self._online = True

    def _closed(self, reason: str) -> None:
        if self._check:
            self._check.cancel()
        if self._failed and not self._online and reason != "shutdown":
            self.signals.send_catch_log(went_offline, is_closing=True)

    async def _stop_if_offline(self) -> None:
        await asyncio.sleep(FIRST_RESPONSE_TIMEOUT)
        # A host that has neither responded nor failed may just be slow, and then accepts a connection.
        silent = [request for host, request in self._requested.items() if host not in self._failed and not self._online]
        reached = await asyncio.gather(*map(_accepts_connection, silent[:10]))
        if not (self._online or any(reached)):
            self.signals.send_catch_log(went_offline, is_closing=False)


async def _accepts_connection(request: Request) -> bool:
    url = urlsplit(request.meta.get("proxy") or request.url)
    try:
        connecting = asyncio.open_connection(url.hostname, url.port or url.scheme)
        _, writer = await asyncio.wait_for(connecting, CONNECT_TIMEOUT)
    except OSError:
        return False
    writer.close()
    return True
