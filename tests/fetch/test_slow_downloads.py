"""Very slow downloads are aborted, and silent ones are retried."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from scrapy import Request
from scrapy.exceptions import DownloadTimeoutError, StopDownload

from jobspiders.fetch import slow_downloads
from jobspiders.fetch.hosts import Refused


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(slow_downloads, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@pytest.fixture
def middleware():
    return slow_downloads.SlowDownloadMiddleware(Mock())


def begun(middleware):
    request = Request("https://quillmark.example", meta={"download_timeout": 60})
    middleware.process_request(request)
    return request


@pytest.mark.parametrize(
    ("pieces", "end"),
    [
        ([(second, 1) for second in range(60)], (9, "the response arrives at under 256 bytes a second")),
        ([(second, 2000) for second in range(60)], (60, "the response was still arriving after 60 s")),
        ([(0, 1), (15, 1), (30, 1), (45, 1)], (60, "the response was still arriving after 60 s")),
        ([(0, 10), *[(25, 1400)] * 100], (60, None)),
        ([], (60, None)),
    ],
    ids=["byte-a-second", "slow", "rare-bytes", "waits-then-stalls", "silent"],
)
def test_only_a_response_that_fell_silent_is_left_to_be_retried(middleware, clock, pieces, end):
    request, reason = begun(middleware), None
    try:
        for clock.now, size in pieces:
            middleware.bytes_received(bytes(size), request)
        clock.now, error = 60, DownloadTimeoutError()
    except StopDownload as stop:
        error = stop
    try:
        assert middleware.process_exception(request, error) is None
    except Refused as refusal:
        reason = str(refusal)
    assert (clock.now, reason) == end
    assert middleware.hosts.count_failure.called == bool(reason)
