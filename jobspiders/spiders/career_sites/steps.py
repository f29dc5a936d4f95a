"""Runs a generator of requests in which each depends on the last response, and a failure does not end the work."""

import asyncio
from collections.abc import Generator, Iterator
from functools import partial
from typing import TypeVar
from urllib.parse import urljoin

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.fetch import failures
from jobspiders.fetch.failures import Problem
from jobspiders.fetch.hosts import MAX_ROBOTS_BYTES, Refused
from jobspiders.spiders.career_sites.embedded_boards import ats_board_at

T = TypeVar("T")
Steps = Generator[Request, Response | Problem, T]


def advance(steps: Steps[T], crawler: Crawler, response: Response | Problem | None = None) -> Iterator[Request | T]:
    """Send the response to the generator, and yield its next request or its final result."""
    try:
        request = next(steps) if response is None else steps.send(response)
    except StopIteration as end:
        yield end.value
    else:
        yield request.replace(callback=partial(advance, steps, crawler), errback=partial(_failed, steps, crawler))


async def result_of(steps: Steps[T], crawler: Crawler) -> T:
    """Send the generator's requests through the crawl's scheduler, and return its result or raise its error."""
    result: asyncio.Future[T] = asyncio.get_running_loop().create_future()

    def with_result() -> Steps[None]:
        try:
            result.set_result((yield from steps))
        except Exception as error:
            if not result.cancelled():
                result.set_exception(error)

    for request in filter(None, advance(with_result(), crawler)):
        crawler.engine.crawl(request)
    return await result


def robots_text(site: str) -> Steps[str]:
    """Request the site's robots.txt and return its text, which is empty if the site has none."""
    response = yield Request(urljoin(site, "/robots.txt"))
    return response.body[:MAX_ROBOTS_BYTES].decode("utf-8-sig", "ignore") if isinstance(response, Response) else ""


def _failed(steps: Steps[T], crawler: Crawler, failure: Failure) -> Iterator[Request | T]:
    if not StopSwitch.of(crawler).stopping:
        yield from advance(steps, crawler, _as_response_or_problem(failure, crawler))


def _as_response_or_problem(failure: Failure, crawler: Crawler) -> Response | Problem:
    request: Request = failure.request  # type: ignore[attr-defined]
    error, origins = failure.value, request.meta.get("redirect_urls")
    if origins and ats_board_at(request.url) and not ats_board_at(origins[0]):
        return Response(request.url)  # where a careers page leads is all that we need, whatever is said there
    if isinstance(error, HttpError):
        return failures.from_status(error.response)
    assert error is not None
    problem = failures.from_error(error, offline=CrawlResources.of(crawler).hosts.seem_offline)
    # A refusal by robots.txt or the private-address check is as permanent as a 403.
    return problem._replace(status=403) if isinstance(error, Refused) and not error.excused else problem
