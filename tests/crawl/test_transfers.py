"""Answers that drip, and answers that do not fit in memory together."""

import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from scrapy import Request
from scrapy.exceptions import DownloadTimeoutError, StopDownload
from scrapy.http import Response

from jobspiders.fetch import slow_downloads
from jobspiders.fetch.hosts import Refused

MB = bytes(2**20)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(slow_downloads, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@pytest.fixture
def middleware():
    return slow_downloads.TransferMiddleware(Mock(**{"get_addon.return_value.stopping": False}))


def begun(middleware):
    request = Request("https://quillmark.example", meta={"download_timeout": 60})
    asyncio.run(middleware.process_request(request))
    return request


@pytest.mark.parametrize(
    ("pieces", "end"),
    [
        ([(second, 1) for second in range(60)], (9, "the answer drips, at under 256 bytes a second")),
        ([(second, 2000) for second in range(60)], (60, "the answer was still coming after 60 s")),
        ([(0, 1), (15, 1), (30, 1), (45, 1)], (60, "the answer was still coming after 60 s")),
        ([(0, 10), *[(25, 1400)] * 100], (60, None)),
        ([], (60, None)),
    ],
    ids=["drip", "slow", "slow-drip", "thinks-then-stalls", "silent"],
)
def test_only_an_answer_that_fell_silent_is_left_to_be_retried(middleware, clock, pieces, end):
    request, reason = begun(middleware), None
    try:
        for clock.now, size in pieces:
            middleware.received(bytes(size), request)
        clock.now, error = 60, DownloadTimeoutError()
    except StopDownload as stop:
        error = stop
    try:
        assert middleware.process_exception(request, error) is None
    except Refused as refusal:
        reason = str(refusal)
    assert (clock.now, reason) == end
    assert middleware.context.hosts.count_failure.called == bool(reason)


def test_a_second_large_answer_starts_over_after_the_first_and_a_small_one_passes(middleware):
    first, second, small = (begun(middleware) for _ in range(3))
    middleware.received(MB * 60, first)
    with pytest.raises(StopDownload) as stop:
        middleware.received(MB * 17, second)
    middleware.received(bytes(100_000), small)
    again = middleware.process_exception(second, stop.value)

    async def take_turns():
        waiting = asyncio.ensure_future(middleware.process_request(again))
        await asyncio.sleep(0)
        assert not waiting.done()
        middleware.process_response(first, Response(first.url))
        await waiting

    asyncio.run(take_turns())
    middleware.received(MB * 60, again)
