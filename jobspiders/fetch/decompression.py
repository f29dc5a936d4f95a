"""Unpacks one answer at a time, and none while a large one is being read. A bomb is small until it is unpacked."""

import asyncio
import ctypes
import sys
from traceback import clear_frames
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.httpcompression import HttpCompressionMiddleware
from scrapy.exceptions import DecompressionError, IgnoreRequest
from scrapy.http import Response

from jobspiders.parsing.limits import LARGEST_PAGE

UNREAD_BYTES = 2 * 2**20
POLL = 0.02
M_MMAP_THRESHOLD = -3


class UnpackMiddleware(HttpCompressionMiddleware):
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
