"""Runs a spider over one board, with no network and no reactor."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import SimpleNamespace

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response
from scrapy.responsetypes import responsetypes
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

import standin
from jobspiders.config import Config
from jobspiders.items import Board
from jobspiders.parsing.rows import clean_posting
from jobspiders.rules.identity import overlay
from jobspiders.spiders.registry import catalogue
from standin import Ask
from standin.faults import with_fault
from standin.vendors import VENDORS
from tests.support import SHARED


@dataclass
class Reply:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    flags: list = field(default_factory=list)
    url: str | None = None  # where a redirect led


Site = Callable[[Request], object]


@dataclass
class Sample:
    """What the shared suite needs of a source: `samples/<name>.py` holds one, named SAMPLE. All of it is invented."""

    board: str  # its URL
    good: Site  # a board with at least two postings
    empty: Site | None  # None where the source has no way of saying that it is empty
    bad_row: Site  # `good`, with one row that makes no posting
    job_urls: list[str]  # other spellings of the first posting's URL
    at_best: tuple = ("ok", None)  # the outcome and reason of a good read


def capture(source, name):
    return (SHARED / "captures" / source / name).read_bytes()


def always(body):
    return lambda request: body


def html_page(body):
    return f"<html><head></head><body>{body}</body></html>"


def routes(table):
    """Return a site that responds with the value of the first key found in the request's URL, or else 404."""
    return lambda request: next((body for part, body in table.items() if part in request.url), Reply(status=404))


class Driver:
    """Calls a spider's callbacks directly.

    `board` is a URL or a Board. A site is a function from a request to a Reply, bytes, text or JSON data.
    """

    def __init__(self, board, config=None):
        self.board = board if isinstance(board, Board) else catalogue().board_at(board)
        self.spider = catalogue().spiders[self.board.source]()
        home = SimpleNamespace(config=config or Config())
        addon = SimpleNamespace(home=home, stopping=False, hosts=SimpleNamespace(seem_offline=False))
        self.spider.crawler = SimpleNamespace(get_addon=lambda kind: addon)
        self.requests = []

    def read(self, site):
        """Return the board's listing, including the postings of its earlier batches."""
        self.requests, self.listings = [], []
        step = self.spider.first_request(self.board)
        while isinstance(step, Request):
            try:
                response = self._fetch(step, site)
                if not 200 <= response.status < 300:
                    raise HttpError(response)
            except IgnoreRequest as error:
                failure = Failure(error)
                failure.request = step
                (step,) = step.errback(failure)
            else:
                *batches, step = step.callback(response, **step.cb_kwargs)
                self.listings += batches
        self.listings.append(step)
        postings = {posting.source_id: posting for each in self.listings for posting in each.postings}
        return replace(step, postings=list(postings.values()), earlier=[])

    def detail(self, posting, site):
        """Return the posting, completed from its own page."""
        response = self._fetch(self.spider.detail_request(posting, self.board), site)
        return overlay(posting, clean_posting(self.spider.read_detail(response, posting, self.board)))

    def _fetch(self, request, site):
        self.requests.append(request)
        reply = site(request)
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        text = reply.body if isinstance(reply.body, bytes | str) else json.dumps(reply.body)
        body = text if isinstance(text, bytes) else text.encode()
        kind = responsetypes.from_body(body) if body else Response
        return kind(reply.url or request.url, reply.status, reply.headers, body, reply.flags, request)


def stand_in(board):
    """Return a site that responds as the stand-in web would for this board, faults included."""
    vendor = VENDORS[board.ats]

    def site(request):
        ask = Ask(request.method, request.url, body=request.body)
        for name, value in request.headers.to_tuple_list():
            ask.headers[name] = value
        found = vendor.find(ask, [board])
        answer = with_fault(board, vendor.answer(board, ask), vendor.not_found) if found else vendor.unknown(ask, [])
        return Reply(answer.content, answer.status, answer.headers)

    return site


def stand_in_sample(ats, *job_urls):
    """Return a sample served by the stand-in. The URLs may name {url}, {number} and {uuid} of the first job."""
    jobs = [
        standin.Job("Data Engineer", "Leeds, United Kingdom", "<p>Move freight data.</p>", number=5120934),
        standin.Job("Dispatcher", "Reno, NV", number=5120977),
    ]
    board = standin.Board(ats, "quillmark", jobs)
    names = {"url": board.job_url(jobs[0]), "number": jobs[0].number, "uuid": jobs[0].uuid}
    sites = (stand_in(each) for each in (board, replace(board, jobs=[]), replace(board, fault="bad-row")))
    return Sample(board.url, *sites, [url.format(**names) for url in job_urls])
