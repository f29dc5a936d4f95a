"""Ends a run early when there is no network, instead of letting every board time out."""

import asyncio
from typing import Self
from urllib.parse import urlsplit

from scrapy import Request, signals
from scrapy.crawler import Crawler

from jobspiders.crawl.context import Context

PATIENCE, CONNECT_WITHIN = 6.0, 4.0


class OfflineCheck:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.context = crawler, Context.of(crawler)
        self._waiting_on: dict[str, Request] = {}
        self._failed: set[str] = set()
        self._check: asyncio.Task[None] | None = None
        crawler.signals.connect(self._sent, signals.request_reached_downloader)
        crawler.signals.connect(self._ended, signals.request_left_downloader)
        crawler.signals.connect(self._answered, signals.headers_received)
        crawler.signals.connect(self._answered, signals.response_downloaded)
        crawler.signals.connect(self._closed, signals.spider_closed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def _sent(self, request: Request) -> None:
        self._waiting_on[request.meta["download_slot"]] = request
        self._check = self._check or asyncio.create_task(self._stop_if_offline())

    def _ended(self, request: Request) -> None:
        self._failed.add(request.meta["download_slot"])

    def _answered(self) -> None:
        """One answer settles it, so nothing more is listened to."""
        for handler, signal in (
            (self._sent, signals.request_reached_downloader),
            (self._ended, signals.request_left_downloader),
            (self._answered, signals.headers_received),
            (self._answered, signals.response_downloaded),
        ):
            self.crawler.signals.disconnect(handler, signal)
        self._failed.clear()
        if self._check and not self.context.offline:
            self._check.cancel()

    def _closed(self) -> None:
        self.context.offline = self.context.offline or bool(self._failed and self.context.all_excused())

    async def _stop_if_offline(self) -> None:
        await asyncio.sleep(PATIENCE)
        # A host that has neither answered nor failed may just be slow: it then takes a connection.
        silent = [request for slot, request in self._waiting_on.items() if slot not in self._failed]
        if not any(await asyncio.gather(*map(_takes_a_connection, silent[:10]))):
            self.context.offline = True
            await self.crawler.engine.close_spider_async(reason="offline", mode="fast")


async def _takes_a_connection(request: Request) -> bool:
    url = urlsplit(request.meta.get("proxy") or request.url)
    try:
        connecting = asyncio.open_connection(url.hostname, url.port or url.scheme)
        _, writer = await asyncio.wait_for(connecting, CONNECT_WITHIN)
    except OSError:
        return False
    writer.close()
    return True
