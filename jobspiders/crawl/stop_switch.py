"""Stops a crawl early."""

import asyncio

from scrapy.crawler import Crawler

from jobspiders.crawl.addon import Addon
from jobspiders.fetch.signals import store_lost, went_offline


class StopSwitch(Addon):
    """Stops the crawl when asked to, or when the network or the store is lost, and remembers why."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.offline = self.interrupted = False
        self._closing: asyncio.Task[None] | None = None
        crawler.signals.connect(self._went_offline, went_offline)
        crawler.signals.connect(self._store_lost, store_lost)

    @property
    def stopping(self) -> bool:
        return self._closing is not None

    def stop(self, reason: str) -> None:
        """End the crawl without waiting for downloads. Unfinished work stays pending in the store."""
        self._closing = self._closing or asyncio.create_task(
            self.crawler.engine.close_spider_async(reason=reason, mode="fast")
        )

    def interrupt(self) -> None:
        """Stop the crawl because the user or the system has asked for that."""
        self.interrupted = True
        self.stop("shutdown")

    def _went_offline(self, is_closing: bool) -> None:
        self.offline = True
        if not is_closing:
            self.stop("offline")

    def _store_lost(self) -> None:
        self.stop("store_lost")
