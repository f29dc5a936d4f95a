"""The order in which the scheduler sends listings and detail requests."""

from types import SimpleNamespace

import pytest
from scrapy import Request

from jobspiders.fetch import scheduler


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(scheduler, "time", clock)
    return clock


@pytest.fixture
def queue(clock):
    return scheduler.HostScheduler(SimpleNamespace(get_slot_key=scheduler.host_of, active=set()), max_background=2)


def detail(url):
    return Request(url, priority=-1, meta={"background": True})


def test_listings_go_before_detail_requests_unless_those_have_waited_for_minutes(queue, clock):
    queue.enqueue_request(detail("https://a.example/detail"))
    for clock.now, path in ((60, "soon"), (180, "late")):
        queue.enqueue_request(Request(f"https://a.example/{path}"))
    assert [queue.next_request().url.rpartition("/")[2] for _ in range(3)] == ["soon", "detail", "late"]


def test_the_limit_on_detail_requests_holds_up_no_listing_and_slow_hosts_give_way(queue, clock):
    def start_all():
        started = []
        while request := queue.next_request():
            queue.downloader.active.add(request)
            started.append(scheduler.host_of(request)[0])
        return started

    for request in (*(detail(f"https://{name}.example/") for name in "abc"), Request("https://d.example/")):
        queue.enqueue_request(request)
    assert start_all() == ["a", "b", "d"]
    clock.now = 4
    assert start_all() == ["c"]
