"""Workday's bot check, Eightfold's firewall, and an Ashby page that cannot be reached."""

from contextlib import closing
from datetime import timedelta
from unittest.mock import Mock

import pytest
from scrapy import Request
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import Response
from scrapy.spidermiddlewares.httperror import HttpError
from scrapy.utils.test import get_crawler
from twisted.python.failure import Failure

from jobspiders.fetch.hosts import Hosts, Refused
from jobspiders.fetch.retry import BackoffMiddleware
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue
from jobspiders.store import Store, hosts
from standin import Answer, Board, Job
from tests.spiders.driver import Driver

WORKDAY = "https://quillmark.wd5.myworkdayjobs.com/wday/cxs/quillmark/External/jobs"


@pytest.fixture
def backoff(tmp_path):
    with closing(Store(tmp_path / "hosts.db")) as store:
        middleware = BackoffMiddleware.from_crawler(get_crawler())
        middleware.crawler.spider = Mock(crawler=middleware.crawler)
        middleware.hosts = Hosts(catalogue(), store)
        yield middleware


def respond(backoff, request, status, **headers):
    return backoff.process_response(request, Response(request.url, status, headers))


def hours_paused_after_three_refusals(backoff):
    for _ in range(2):
        assert isinstance(respond(backoff, Request(WORKDAY), 429), Request)
    with pytest.raises(Refused, match="bot check"):
        respond(backoff, Request(WORKDAY), 429)
    with backoff.hosts.store.read() as db:
        pause = hosts.pauses_at(db, utc_now())["workday-wd5"]
    return (pause.until - pause.began_at) / timedelta(hours=1)


def test_a_bot_check_that_lasts_is_tried_once_a_day(backoff):
    assert [hours_paused_after_three_refusals(backoff) for _ in range(3)] == [0.5, 24, 24]
    respond(backoff, Request(WORKDAY), 200)
    assert hours_paused_after_three_refusals(backoff) == 0.5


def test_a_429_between_good_responses_is_only_retried(backoff):
    for _ in range(5):
        assert isinstance(respond(backoff, Request(WORKDAY), 429), Request)
        respond(backoff, Request(WORKDAY), 200)


def test_a_bot_check_stops_the_whole_data_centre_and_closes_nothing(user, web):
    firms = [Board("workday", f"firm{number}", [Job("Cook")]) for number in range(4)]
    user.write("config.toml", "[enrichment]\nconcurrency = 0")
    user.watch(*firms)
    user.run()
    for firm in firms:
        url = Driver(firm.url).spider.list_request(catalogue().board_at(firm.url), 0).url
        web.pages[url] = Answer.text("Just a moment...", 429, headers={"cf-mitigated": "challenge"})
    summary = user.run(status=1)
    assert [hit.status for hit in web.hits] == [429]
    assert all("job lists and alert mail still bring its jobs" in board["reason"] for board in summary["boards"])
    assert len(user.postings()) == 4


def test_eightfolds_403_after_good_pages_is_waited_out_at_half_the_rate(backoff):
    driver, host = Driver("https://quillmark.eightfold.ai/careers?domain=quillmark.example"), "quillmark.eightfold.ai"
    first = driver.spider.list_request(driver.board, 0)
    assert respond(backoff, first, 403).status == 403
    later = driver.spider.next_request(Response(first.url, request=first), driver.board, 10)
    slot = backoff.hosts.slot(host)
    before = slot.reserve()
    assert respond(backoff, later, 403).url == later.url
    assert slot.pace.per_minute == 20 and slot.resume_at - before >= 59


def test_an_ashby_page_that_cannot_be_reached_does_not_say_that_the_board_is_gone():
    driver = Driver("https://jobs.ashbyhq.com/quillmark")
    step = driver.spider.first_request(driver.board)
    for error in (HttpError(Response(step.url, 404, request=step)), DownloadTimeoutError()):
        failure = Failure(error)
        failure.request = step
        (step,) = step.errback(failure)
    assert (step.outcome, step.status) == ("not_run", None)


def timeouts_until_given_up(backoff, url):
    request, timeouts = Request(url, meta={"download_timeout": 180}), []
    while request:
        backoff.process_request(request)
        timeouts.append(request.meta["download_timeout"])
        request = backoff.process_exception(request, DownloadTimeoutError())
    return timeouts


def test_a_silent_host_gets_one_more_try_and_less_time_until_it_responds(backoff):
    assert [timeouts_until_given_up(backoff, WORKDAY) for _ in range(3)] == [[180, 60], [180, 60], [60, 60]]
    respond(backoff, Request(WORKDAY), 200)
    assert timeouts_until_given_up(backoff, WORKDAY) == [180, 60]
