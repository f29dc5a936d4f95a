"""Aborts very slow downloads. Scrapy limits a response's size and total time, but not its rate."""

import time
from dataclasses import dataclass, field
from typing import NoReturn, Self

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadTimeoutError, StopDownload
from scrapy.http import Response

from jobspiders.fetch.hosts import Refused
from jobspiders.fetch.scheduler import host_of
from jobspiders.fetch.state import FetchState

MIN_BYTES_PER_SECOND = 256
MIN_SECONDS_MEASURED = 10


class TooSlow(Refused):
    """The response had begun to arrive, but was aborted for being too slow."""


@dataclass
class Download:
    """The progress of one response.

    Only the seconds in which data arrived are counted: an honest host may send a little, compute, and send the rest.
    """

    size: int = 0
    active_seconds: set[int] = field(default_factory=set)

    def add(self, size: int) -> None:
        self.size += size
        self.active_seconds.add(int(time.monotonic()))

    @property
    def is_too_slow(self) -> bool:
        seconds = len(self.active_seconds)
        return seconds >= MIN_SECONDS_MEASURED and self.size < MIN_BYTES_PER_SECOND * seconds

    def received_data_within(self, seconds: float) -> bool:
        return any(second >= time.monotonic() - seconds for second in self.active_seconds)


class SlowDownloadMiddleware:
    """Aborts a download that is very slow or still arriving at its timeout. A retry would take as long again."""

    def __init__(self, crawler: Crawler) -> None:
        self.hosts = FetchState.from_addons(crawler).hosts
        self._downloads: dict[Request, Download] = {}
        crawler.signals.connect(self.bytes_received, signals.bytes_received)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        self._downloads[request] = Download()

    def process_response(self, request: Request, response: Response) -> Response:
        self._downloads.pop(request, None)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        download, timeout = self._downloads.pop(request, Download()), request.meta.get("download_timeout", 0)
        if isinstance(exception, StopDownload) and download.is_too_slow:
            self._abort(request, f"the response arrives at under {MIN_BYTES_PER_SECOND} bytes a second")
        if isinstance(exception, DownloadTimeoutError) and download.received_data_within(timeout / 2):
            self._abort(request, f"the response was still arriving after {timeout:g} s")

    def bytes_received(self, data: bytes, request: Request) -> None:
        if download := self._downloads.get(request):
            download.add(len(data))
            if download.is_too_slow:
                raise StopDownload

    def _abort(self, request: Request, reason: str) -> NoReturn:
        self.hosts.count_failure(host_of(request))
        raise TooSlow(reason)
