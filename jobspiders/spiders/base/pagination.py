"""Combines a board's pages into one listing, and decides whether that is complete."""

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from scrapy import Request

from jobspiders.fetch.failures import Problem
from jobspiders.items import Board, CacheValidator, Listing
from jobspiders.parsing.limits import OverLimit
from jobspiders.spiders.base.buffer import PostingBuffer

MAX_REQUESTS = 3000  # the largest real board takes about 1,200
MAX_ROWS, MAX_BYTES = 100_000, 512 * 2**20  # Amazon's 22,000 rows come to 200 MB
MAX_FAILURES = 2
MIN_STEADY_READS = 3  # reads in a row that lack the same few rows, after which the declared total is taken to be wrong


@dataclass
class Page:
    """The rows and links in one response. A malformed response must raise, and not become a page without rows."""

    rows: Sequence[Any]
    total: int | None = None  # the size that the source declares for the board; the first one counts
    subtotal: int | None = None  # where it declares only the size of each part; these are added up
    follow: Iterable[Request] = ()
    company: str | None = None
    withdrawn: Iterable[str] = ()  # URLs of postings that the source calls closed
    discovered: Iterable[Board] = ()  # boards that the page leads to
    cursor: str | None = None  # where the next read continues from, for a source that only appends
    preface: bool = False  # it only opens the way to the listing, with a token or a site's number
    shortfall: str | Problem | None = None  # why the board cannot be read in full
    # If every page has one, the first page's stands for the board: while it stays the same, no other is requested.
    fingerprint: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.rows, list | tuple):
            raise TypeError("the rows are not a list")
        if len(self.rows) > MAX_ROWS:
            raise OverLimit(f"more than {MAX_ROWS:,} rows")
        self.total = None if self.total is None else int(self.total)


@dataclass(repr=False)
class PaginationState:
    """The state of one read of a board: the postings so far, the requests still to send, and any problems."""

    listing: Listing
    buffer: PostingBuffer = field(default_factory=PostingBuffer)
    row_keys: set[int] = field(default_factory=set)  # their hashes
    rows_without_id: int = 0
    pages: int = 0
    rows_read: int = 0
    bytes_read: int = 0
    total: int | None = None
    company: str | None = None
    problems: list[Problem] = field(default_factory=list)
    validator: CacheValidator | None = None
    _queue: deque[Request] = field(default_factory=deque)
    _requested: set[Hashable] = field(default_factory=set)

    @property
    def board(self) -> Board:
        return self.listing.board

    @property
    def has_more(self) -> bool:
        return bool(self._queue)

    def add_page(self, page: Page) -> None:
        self.pages += not page.preface
        self.rows_read += len(page.rows)
        self.company = self.company or page.company
        if page.subtotal is not None:
            self.total = (self.total or 0) + page.subtotal
        elif self.total is None:
            self.total = page.total
        if why := page.shortfall:
            self.problems.append(why if isinstance(why, Problem) else Problem("unparseable", why))
        self.listing.withdrawn += page.withdrawn
        self.listing.discovered += page.discovered
        self.listing.cursor = page.cursor or self.listing.cursor
        self.queue(page.follow)

    def flush_batch(self) -> Listing | None:
        """Return the buffered postings as a batch, if the buffer is full and later batches can refer to them by id."""
        if not (self.buffer.is_full and self.board.kind.has_native_ids):
            return None
        earlier = list(self.buffer.flushed)
        reason = "its last read did not come to an end"
        postings, read_id = self.buffer.flush(), self.listing.read_id
        return Listing(self.board, "partial", reason, postings, has_more=True, earlier=earlier, read_id=read_id)

    def queue(self, requests: Iterable[Request]) -> None:
        for request in requests:
            if len(self._queue) > MAX_REQUESTS:
                break
            if _identity(request) not in self._requested:
                self._requested.add(_identity(request))
                self._queue.append(request)

    def fail(self, problem: Problem, instead: Request | None = None) -> None:
        """Record a failed request, or queue `instead` in its place. If that is unreachable, `problem` is reported."""
        if instead is None or _identity(instead) in self._requested:
            self.problems.append(problem)
        else:
            instead.meta["in_place_of"] = problem
            self.queue([instead])

    def next_request(self) -> Request | None:
        if self._queue and (limit := self._limit_reached()):
            self.problems.append(Problem("unparseable", f"stopped at the limit of {limit}"))
        elif self._queue and sum(problem.outcome == "not_run" for problem in self.problems) < MAX_FAILURES:
            self.listing.requests += 1
            return self._queue.popleft()
        return None

    def finish(self) -> Listing:
        """Return the final listing, with the outcome of the whole read."""
        listing = self.listing
        listing.shortfall = 0 if self.problems else max(0, (self.total or 0) - self._distinct_rows)
        problem = self._problem()
        listing.postings, listing.earlier = list(self.buffer.postings.values()), list(self.buffer.flushed)
        unread = self.rows_without_id + len(listing.unreadable)
        if problem and listing.postings:
            listing.outcome, listing.reason = "partial", problem.reason
        elif problem:
            listing.outcome, listing.reason, status, listing.excused = problem
            listing.status = None if self.pages else status  # only the first page's 404 means that the board is gone
        elif listing.postings:
            listing.outcome, listing.validator = "ok", self.validator
            listing.reason = listing.reason or (f"{unread} of its rows could not be read" if unread else None)
        else:
            listing.outcome = "empty"
        return listing

    def _limit_reached(self) -> str | None:
        if self.listing.requests >= MAX_REQUESTS:
            return f"{MAX_REQUESTS:,} requests a board"
        if self.rows_read >= MAX_ROWS:
            return f"{MAX_ROWS:,} rows a board"
        if self.bytes_read >= MAX_BYTES:
            return f"{MAX_BYTES >> 20} MB a board"
        return "memory for one board" if self.buffer.is_over_limit else None

    @property
    def _distinct_rows(self) -> int:
        return len(self.row_keys) + self.rows_without_id

    def _always_declares_more(self) -> bool:
        """Return whether the shortfall is small and steady: some boards count a row or two that they never serve."""
        shortfall, board = self.listing.shortfall, self.board
        is_small = shortfall <= max(2, (self.total or 0) // 100)
        return is_small and shortfall == board.shortfall and board.shortfall_reads + 1 >= MIN_STEADY_READS

    def _problem(self) -> Problem | None:
        rows = self._distinct_rows
        if self.problems:
            return self.problems[0]
        if self.listing.shortfall and not self._always_declares_more():
            return Problem("unparseable", f"it declares {self.total:,} rows, and {rows:,} arrived")
        # A row without an id may be any posting, so too many of them prove nothing absent.
        if rows and (not self.buffer or self.rows_without_id > max(1, len(self.buffer))):
            return Problem("unparseable", f"{rows - len(self.buffer):,} of its {rows:,} rows could not be read")
        return None


def _identity(request: Request) -> Hashable:
    return request.url, request.body, request.meta.get("render")
