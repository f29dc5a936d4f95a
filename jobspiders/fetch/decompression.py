"""Decompresses one response at a time, and none while a large one is being parsed.

A compression bomb is small until then, so Scrapy's limit on the size of active responses does not see it.
"""

import asyncio
from traceback import clear_frames
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.httpcompression import HttpCompressionMiddleware
from scrapy.exceptions import DecompressionError, IgnoreRequest
from scrapy.http import Response

from jobspiders.fetch.scrapy_internals import all_responses_parsed
from jobspiders.fetch.state import FetchState
from jobspiders.parsing.limits import MAX_PAGE_BYTES

MAX_UNPARSED_BYTES = 2 * 2**20
POLL_INTERVAL = 0.02


class DecompressionMiddleware(HttpCompressionMiddleware):
    crawler: Crawler
    _lock: asyncio.Lock
    _unparsed_bytes = 0

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = super().from_crawler(crawler)
        middleware.crawler, middleware._lock = crawler, asyncio.Lock()
        return middleware

    async def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        if not response.body or 300 <= response.status < 400:
            return response
        async with self._lock:
            if self._unparsed_bytes > MAX_UNPARSED_BYTES:
                await self._wait_until_parsed()
            try:
                plain = await super().process_response(request, response)
            except (IgnoreRequest, DecompressionError) as error:
                # These frames hold all that was decompressed, and wait in a cycle for the garbage collector.
                clear_frames(error.__cause__.__traceback__ if error.__cause__ else None)
                raise
            assert isinstance(plain, Response)
            self._unparsed_bytes += len(plain.body)
        # Only a feed is this large. As `response.text` it could take four times as much.
        if len(plain.body) > MAX_PAGE_BYTES:
            return Response(plain.url, plain.status, plain.headers, plain.body, plain.flags)
        return plain

    async def _wait_until_parsed(self) -> None:
        state = FetchState.from_addons(self.crawler)
        while self._unparsed_bytes:
            await asyncio.sleep(POLL_INTERVAL)
            if all_responses_parsed(self.crawler, except_for=len(state.awaiting_commit)):
                self._unparsed_bytes = 0
