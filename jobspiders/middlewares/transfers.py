"""Bounds what all answers together may take. Scrapy limits each one's size and time, and counts none before it ends."""

import asyncio
import ctypes
import sys
import time
from dataclasses import dataclass, field
from traceback import clear_frames
from typing import Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.httpcompression import HttpCompressionMiddleware
from scrapy.exceptions import DecompressionError, DownloadTimeoutError, IgnoreRequest, StopDownload
from scrapy.http import Response

from jobspiders.crawl.context import Context
from jobspiders.crawl.hosts import Refused
from jobspiders.parsing.limits import LARGEST_PAGE

SHARED_BYTES, SMALL = 16 * 2**20, 128 * 2**10
# Only seconds in which something came are counted: an honest host may send a little, think, and then send the rest.
DRIP_SECONDS, LEAST_RATE = 10, 256
UNREAD_BYTES = 2 * 2**20
POLL = 0.02
M_MMAP_THRESHOLD = -3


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
        transfer = self._end(request)
        if isinstance(exception, StopDownload):
            if transfer.drips:
                raise Refused(f"the answer drips, at under {LEAST_RATE} bytes a second")
            return request.replace(meta=request.meta | {"crowded_out": True})
        # One that was still coming would take as long again.
        if isinstance(exception, DownloadTimeoutError) and transfer.came_within(request.meta["download_timeout"] / 2):
            raise Refused(f"the answer was still coming after {request.meta['download_timeout']:g} s")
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

    def _end(self, request: Request) -> Transfer:
        transfer = self._transfers.pop(request, None) or Transfer()
        if request is self._large:
            self._large = None
        else:
            self._shared -= transfer.size
        return transfer


class UnpackMiddleware(HttpCompressionMiddleware):
    """Unpacks one answer at a time, and none while a large one is being read. A bomb is small until then."""

    crawler: Crawler
    _turn: asyncio.Lock
    _unread = 0

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = super().from_crawler(crawler)
        middleware.crawler, middleware._turn = crawler, asyncio.Lock()
        return middleware

    async def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        if not response.body or 300 <= response.status < 400:
            return response
        async with self._turn:
            if self._unread > UNREAD_BYTES:
                await self._make_room()
            try:
                unpacked = await super().process_response(request, response)
            except (IgnoreRequest, DecompressionError) as error:
                # These frames hold all that was unpacked, and wait in a cycle for the garbage collector.
                clear_frames(error.__cause__.__traceback__ if error.__cause__ else None)
                raise
            assert isinstance(unpacked, Response)
            self._unread += len(unpacked.body)
        # Only a feed is this large. As `response.text` it could take four times as much.
        if len(unpacked.body) > LARGEST_PAGE:
            return Response(unpacked.url, unpacked.status, unpacked.headers, unpacked.body, unpacked.flags)
        return unpacked

    async def _make_room(self) -> None:
        while self._unread:
            await asyncio.sleep(POLL)
            if not (slot := self.crawler.engine.scraper.slot) or slot.is_idle():
                self._unread = 0
        _give_memory_back()


def _give_memory_back() -> None:
    """glibc keeps what a large answer has freed, and once it has seen large blocks, keeps those too."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.mallopt(M_MMAP_THRESHOLD, 2**20)
        libc.malloc_trim(0)
