"""The base of every source's spider: it handles cache validators, pagination, failures and bad rows."""

import logging
import re
from collections.abc import Generator, Hashable, Iterator
from contextlib import suppress
from datetime import timedelta
from sys import getsizeof
from typing import Any, ClassVar

from scrapy import Request
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import Response
from scrapy.settings import BaseSettings
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.fetch import failures
from jobspiders.fetch.failures import Problem
from jobspiders.fetch.robots import Disallowed
from jobspiders.fetch.slow_downloads import TooSlow
from jobspiders.items import Board, CacheValidator, Listing, Posting, utc_now
from jobspiders.parsing.limits import OverLimit
from jobspiders.parsing.rows import clean_field, clean_posting
from jobspiders.rules.identity import short_hash, short_hash_of_bytes
from jobspiders.spiders.base.pagination import Page, PaginationState
from jobspiders.spiders.base.searching import with_words
from jobspiders.spiders.base.source_spec import SourceSpec
from jobspiders.spiders.base.spider import BaseSpider
from jobspiders.spiders.registry import catalogue

__all__ = ["BoardSpider", "Page", "Problem"]

logger = logging.getLogger(__name__)

# How long a board goes without a full read: an unchanged whole response is proof, a first page only a hint.
MAX_VALIDATOR_AGE, MAX_FIRST_PAGE_AGE = timedelta(days=7), timedelta(hours=6)
MAX_FIELDS = 100
MAX_BAD_ROWS_LOGGED = 10


class BoardSpider(SourceSpec, BaseSpider):
    """Reads the boards of one source. A subclass builds the requests and parses the rows, with no I/O of its own.

    A request that a source makes needs no callback; what it puts in `meta` is there on the response.
    `meta["if_too_large"]` and `meta["if_too_slow"]` may be the request with which to read the board in pages instead.
    `meta["if_disallowed"]` may be the request for another page that lists the jobs, if robots.txt bars this one.
    """

    id_field: ClassVar[str] = "id"
    page_size: ClassVar[int | None] = None  # if set, `list_request` is called for each further offset
    gone_redirect: ClassVar[str | None] = None  # a pattern in the URL that a board which is gone redirects to
    empty_proves_board: ClassVar[bool] = True  # False if an unknown name gets the same response as an empty board
    search_field: ClassVar[str | None] = None  # the query parameter or JSON key that takes search words

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        catalogue().add(cls)
        super().update_settings(settings)

    def list_request(self, board: Board, offset: int) -> Request:
        """Return the request for the board's rows from `offset` on."""
        raise NotImplementedError

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        """Return the request for the page after `response`, if `page_size` is set."""
        return self.list_request(board, offset)

    def search_request(self, request: Request, board: Board, words: str) -> Request | None:
        """Return a request of the listing as a search for `words`, or None if it takes none. Scouting uses this."""
        return with_words(request, self.search_field, words) if self.search_field else None

    def read_page(self, response: Response, board: Board) -> Page:
        """Return the rows in a response. Raise any exception if it is not a listing."""
        raise NotImplementedError

    def to_posting(self, row: Any, board: Board) -> Posting:
        """Convert one row to a posting, with only what the source states."""
        raise NotImplementedError

    def row_id(self, row: Any) -> str:
        """Return the posting's `source_id`, which keeps it listed even when the rest of its row cannot be read."""
        return str(row[self.id_field] or "")

    def row_key(self, row: Any) -> Hashable:
        """Return the key by which distinct rows are counted, to compare with the total that the source declares."""
        return self.row_id(row)

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        """Handle a status other than 2xx. Return another request to try in its place, or the problem."""
        if self.gone_redirect and 300 <= response.status < 400 and (location := response.headers.get("Location")):
            target = response.urljoin(location.decode("latin-1"))
            if re.search(self.gone_redirect, target, re.I):
                return Problem("not_run", f"HTTP {response.status}: the board has closed, or its URL is mistyped", 404)
            return Request(target, meta={"dont_redirect": False})
        return failures.from_status(response)

    def detail_request(self, posting: Posting, board: Board) -> Request | None:
        """Return the request for a posting's description, if the source's rows have none."""
        return None

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        """Return the posting in a detail response. A field that is left as None keeps the row's value."""
        raise NotImplementedError

    def is_gone(self, response: Response) -> bool:
        """Return whether a successful detail response says that the posting has been withdrawn."""
        return False

    def text_listings(self, board: Board, missing: int) -> list[Request]:
        """Return requests that each bring many descriptions, to try in order instead of `missing` detail requests."""
        return []

    @classmethod
    def fetches_text(cls) -> bool:
        """Return whether this source needs further requests for its descriptions."""
        return (
            cls.detail_request is not BoardSpider.detail_request or cls.text_listings is not BoardSpider.text_listings
        )

    def first_request(self, board: Board) -> Request:
        """Start a read of the board, and return its first request."""
        return self.start_read(board, self.list_request(board, 0))

    def start_read(self, board: Board, request: Request) -> Request:
        """Start a read of the board with this request, and return it ready to send."""
        state = PaginationState(Listing(board, "not_run", requests=0))
        state.queue([request])
        state.next_request()
        return self._attach(request, state)

    def parse(
        self, response: Response, state: PaginationState | None = None, **kwargs: Any
    ) -> Iterator[Request | Listing]:
        # `scrapy parse` brings a response that belongs to no read.
        state = state or PaginationState(Listing(self.given_board(self.board or response.url), "not_run"))
        try:
            unchanged = "cached" in response.flags or (yield from self._read(response, state))
        except Exception as error:
            logger.info("Could not read %s", response.url, exc_info=True)
            problem = Problem("unparseable", _describe(response, error))
            state.fail(problem, response.meta.get("if_too_large") if isinstance(error, OverLimit) else None)
            unchanged = False
        if unchanged:
            yield Listing(state.board, "unchanged", validator=state.board.validator)
        else:
            yield self._next_step(state)

    def read_postings(self, response: Response, board: Board) -> list[Posting]:
        """Return the postings on one page."""
        state = PaginationState(Listing(board, "not_run"))
        for posting in self._postings(self.read_page(response, board), state):
            state.buffer.add(posting)
        return list(state.buffer.postings.values())

    def _read(self, response: Response, state: PaginationState) -> Generator[Listing, None, bool]:
        """Add one page to the read, and yield any full batches. Return True if the board turns out to be unchanged."""
        known: CacheValidator | None = response.meta.get("validator")
        whole = short_hash_of_bytes(response.body)
        state.bytes_read += len(response.body)
        if known and known.fingerprint == whole:
            return True
        page = self.read_page(response, state.board)
        if page.preface:
            state.add_page(page)
            return False
        first_page = page.fingerprint and short_hash(page.fingerprint)
        if known and known.fingerprint == first_page:
            return True
        rows_before = len(state.row_keys)
        state.add_page(page)
        for posting in self._postings(page, state):
            if batch := state.flush_batch():
                yield batch
            state.buffer.add(posting)
        if self.page_size and len(state.row_keys) > rows_before:
            self._queue_next_offset(response, page, state)
        elif self.page_size and page.rows and state.total is None:
            state.fail(Problem("unparseable", "its pages repeat"))
        if state.pages == 1:
            state.validator = validator_for(response, first_page, None if state.has_more else whole)
        elif not first_page:
            state.validator = None
        return False

    def _postings(self, page: Page, state: PaginationState) -> Iterator[Posting]:
        board = state.board
        company = clean_field(state.company) or self.company_of(board)
        for row in page.rows:
            source_id = ""
            try:
                if source_id := self.row_id(row):
                    state.row_keys.add(hash(self.row_key(row)))
                    state.buffer.retain(getsizeof(source_id))
                posting = self._posting(row, board)
            except Exception as error:
                if len(state.listing.unreadable) + state.rows_without_id < MAX_BAD_ROWS_LOGGED:
                    logger.info("%s has a row that cannot be read: %r", board.url, error)
                if source_id:
                    state.listing.unreadable.append(source_id)
                else:
                    state.rows_without_id += 1
            else:
                posting.company = posting.company or company
                yield posting

    def _posting(self, row: Any, board: Board) -> Posting:
        """Convert a row to a posting. If one field has an unexpected type, convert the row without that field."""
        try:
            return clean_posting(self.to_posting(row, board))
        except (AttributeError, TypeError):
            for name in list(row)[:MAX_FIELDS] if isinstance(row, dict) else ():
                with suppress(AttributeError, TypeError, ValueError, LookupError):
                    return clean_posting(self.to_posting(row | {name: None}, board))
            raise

    def company_of(self, board: Board) -> str | None:
        """Return the employer's name, for a row that does not state it."""
        return board.name if board.kind.is_employers_own else None

    def _queue_next_offset(self, response: Response, page: Page, state: PaginationState) -> None:
        offset = response.meta.get("offset", 0) + len(page.rows)
        if len(page.rows) >= (self.page_size or 0) if state.total is None else offset < state.total:
            request = self.next_request(response, state.board, offset)
            request.meta["offset"] = offset
            state.queue([request])

    def on_failure(self, failure: Failure) -> Iterator[Request | Listing]:
        """Handle a failed request of a read. This is the requests' errback."""
        if StopSwitch.of(self.crawler).stopping:
            return
        request: Request = failure.request  # type: ignore[attr-defined]
        state: PaginationState = request.cb_kwargs["state"]
        assert failure.value is not None
        if not isinstance(failure.value, HttpError):
            problem = failures.from_error(failure.value, offline=self.resources.hosts.seem_offline)
            instead = request.meta.get("if_too_large") if problem == failures.TOO_LARGE else None
            if isinstance(failure.value, DownloadTimeoutError | TooSlow):
                instead = request.meta.get("if_too_slow")
            elif isinstance(failure.value, Disallowed):
                instead = request.meta.get("if_disallowed")
            if not request.meta.get("reports_own_failure"):
                problem = request.meta.get("in_place_of", problem)
            state.fail(problem, instead)
        elif isinstance(result := self.explain(failure.value.response, state.board), Request):
            state.fail(failures.from_status(failure.value.response), result)
        else:
            state.fail(result)
        yield self._next_step(state)

    def explain(self, response: Response, board: Board) -> Request | Problem:
        """Return the result of `on_error` or, if that raises, the plain status. Every read must end in a listing."""
        try:
            return self.on_error(response, board)
        except Exception:
            logger.info("Could not make sense of %s", response, exc_info=True)
            return failures.from_status(response)

    def _next_step(self, state: PaginationState) -> Request | Listing:
        if request := state.next_request():
            return self._attach(request, state)
        listing = state.finish()
        listing.read_at = utc_now()
        if listing.outcome == "empty" and not self.empty_proves_board and not listing.board.had_postings:
            listing.reason = "unverified: this source answers so for any name; check the board's URL"
        return listing

    def _attach(self, request: Request, state: PaginationState) -> Request:
        validator = state.board.validator
        if not state.pages and validator and validator.expires_at > utc_now():
            request.meta["validator"] = validator
        # A redirect turns a POST into a GET, which ends on some web page.
        request.meta.setdefault("dont_redirect", request.method == "POST" or bool(self.gone_redirect))
        # Rows shift while a board is paged, so a read that has started goes before the others.
        request.priority = 2 if state.listing.requests > 1 else int(state.board.starred)
        request.callback, request.errback, request.cb_kwargs["state"] = self.parse, self.on_failure, state
        return request


def validator_for(response: Response, first_page: str | None, whole: str | None) -> CacheValidator | None:
    """Return the cache validator for a read, from the hash of its first page or of its whole response."""
    if first_page:
        return CacheValidator(response.url, first_page, utc_now() + MAX_FIRST_PAGE_AGE)
    if whole is None:
        return None
    etag, modified = ((response.headers.get(name) or b"").decode("latin-1") for name in ("ETag", "Last-Modified"))
    return CacheValidator(response.url, whole, utc_now() + MAX_VALIDATOR_AGE, etag or None, modified or None)


def _describe(response: Response, error: Exception) -> str:
    if isinstance(error, OverLimit):
        return f"the response is past a limit: it has {error}"
    if isinstance(error, RecursionError):
        return "the response is nested too deeply, and is not a listing"
    if response.body.lstrip()[:15].lower().startswith((b"<!doctype html", b"<html")):
        return "the response is a web page that holds no listing: a challenge, maintenance, or a new layout"
    return "the response is cut off, or is not a listing"
