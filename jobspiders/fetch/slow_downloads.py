"""Bounds what all answers together may take. Scrapy limits each one's size and time, and counts none before it ends."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import NoReturn, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadTimeoutError, StopDownload
from scrapy.http import Response

from jobspiders.crawl.context import Context
from jobspiders.fetch.hosts import Refused
from jobspiders.fetch.scheduler import host_of

SHARED_BYTES, SMALL = 16 * 2**20, 128 * 2**10
# Only seconds in which something came are counted: an honest host may send a little, think, and then send the rest.
DRIP_SECONDS, LEAST_RATE = 10, 256
POLL = 0.02


class TooSlow(Refused):
    """The response had begun to arrive, and was given up."""


@dataclass
class Transfer:
    size: int = 0
    seconds: set[int] = field(default_factory=set)

    def add(self, size: int) -> None:
        self.size += size
        self.seconds.add(int(time.monotonic()))

    @property
    def drips(self) -> bool:
        return len(self.seconds) >= DRIP_SECONDS and self.size < LEAST_RATE * len(self.seconds)

    def came_within(self, seconds: float) -> bool:
        return any(second >= time.monotonic() - seconds for second in self.seconds)


class TransferMiddleware:
    """Gives up an answer that drips. Once the shared room is full, one may grow on, and others start over after it."""

    def __init__(self, crawler: Crawler) -> None:
        self.context = Context.of(crawler)
        self._transfers: dict[Request, Transfer] = {}
        self._large: Request | None = None
        self._shared = 0  # the bytes of all but that one
        crawler.signals.connect(self.received, signals.bytes_received)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if request.meta.pop("crowded_out", False):
            while self._large and not self.context.stopping:
                await asyncio.sleep(POLL)
            self._large = request
        self._transfers[request] = Transfer()

    def process_response(self, request: Request, response: Response) -> Response:
        self._end(request)
        return response

    def process_exception(self, request: Request, exception: Exception) -> Request | None:
        transfer, timeout = self._end(request), request.meta.get("download_timeout", 0)
        if isinstance(exception, StopDownload) and not transfer.drips:
            return request.replace(meta=request.meta | {"crowded_out": True})
        if isinstance(exception, StopDownload):
            self._give_up(request, f"the answer drips, at under {LEAST_RATE} bytes a second")
        if isinstance(exception, DownloadTimeoutError) and transfer.came_within(timeout / 2):
            self._give_up(request, f"the answer was still coming after {timeout:g} s")
        return None

    def received(self, data: bytes, request: Request) -> None:
        if not (transfer := self._transfers.get(request)):
            return
        transfer.add(len(data))
        if request is not self._large:
            self._shared += len(data)
        is_crowded = request is not self._large and self._shared > SHARED_BYTES and transfer.size > SMALL
        if transfer.drips or (is_crowded and self._large):
            raise StopDownload
        if is_crowded:
            self._large, self._shared = request, self._shared - transfer.size

    def _give_up(self, request: Request, reason: str) -> NoReturn:
        """Without a retry, which would take as long again."""
        self.context.hosts.count_failure(host_of(request))
        raise TooSlow(reason)

    def _end(self, request: Request) -> Transfer:
        transfer = self._transfers.pop(request, None) or Transfer()
        if request is self._large:
            self._large = None
        else:
            self._shared -= transfer.size
        return transfer
