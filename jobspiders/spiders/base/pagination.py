"""Adds a board's pages up to one listing, and decides whether that is complete."""

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from scrapy import Request

from jobspiders.fetch.failures import Problem
from jobspiders.items import Board, Kind, Listing, Validator
from jobspiders.parsing.limits import OverLimit
from jobspiders.spiders.base.buffer import Holding

MOST_REQUESTS = 3000  # the largest real board takes about 1,200
MOST_ROWS, MOST_BYTES = 100_000, 512 * 2**20  # Amazon's 22,000 rows come to 200 MB
MOST_FAILURES = 2
STEADY_READS = 3  # reads in a row that lack the same few rows, after which the declared total is taken to be wrong


@dataclass
class Page:
    """What one response holds. A spider builds it without defaults: no envelope must not pass for no rows."""

    rows: Sequence[Any]
    total: int | None = None  # the size that the source declares for the board; the first one counts
    subtotal: int | None = None  # where it declares only the size of each part; these are added up
    follow: Iterable[Request] = ()
    company: str | None = None
    withdrawn: Iterable[str] = ()  # URLs of postings that the source calls closed
    discovered: Iterable[Board] = ()  # boards that the page leads to
    cursor: str | None = None  # where the next read goes on from, for a source that only appends
    preface: bool = False  # it only opens the way to the listing, with a token or a site's number
    shortfall: str | Problem | None = None  # why the board cannot be read in full
    # If every page has one, the first page's stands for the board: while it stays the same, no other is asked for.
    fingerprint: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.rows, list | tuple):
            raise TypeError("the rows are not a list")
        if len(self.rows) > MOST_ROWS:
            raise OverLimit(f"more than {MOST_ROWS:,} rows")
        self.total = None if self.total is None else int(self.total)


@dataclass(repr=False)
class Reading:
    listing: Listing
    held: Holding = field(default_factory=Holding)
    row_keys: set[int] = field(default_factory=set)  # their hashes
    nameless_rows: int = 0
    pages: int = 0
    rows_read: int = 0
    bytes_read: int = 0
    total: int | None = None
    company: str | None = None
    problems: list[Problem] = field(default_factory=list)
    validator: Validator | None = None
    _queue: deque[Request] = field(default_factory=deque)
    _asked: set[Hashable] = field(default_factory=set)

    @property
    def board(self) -> Board:
        return self.listing.board

    @property
    def has_more(self) -> bool:
        return bool(self._queue)

    def add_page(self, page: Page) -> None:
        self.held.look_round()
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

    def instalment(self) -> Listing | None:
        """What is held, if that is too much. Only an ATS's postings are known to the store by their ids alone."""
        if not (self.held.is_full and self.board.kind is Kind.ATS):
            return None
        earlier = list(self.held.handed_over)
        reason = "its last read did not come to an end"
        return Listing(self.board, "partial", reason, self.held.hand_over(), goes_on=True, earlier=earlier)

    def queue(self, requests: Iterable[Request]) -> None:
        for request in requests:
            if len(self._queue) > MOST_REQUESTS:
                break
            if _identity(request) not in self._asked:
                self._asked.add(_identity(request))
                self._queue.append(request)

    def fail(self, problem: Problem, instead: Request | None = None) -> None:
        """`instead` is tried in place of the request that failed. If it cannot be reached, the problem stands."""
        if instead is None or _identity(instead) in self._asked:
            self.problems.append(problem)
        else:
            instead.meta["in_place_of"] = problem
            self.queue([instead])

    def next_request(self) -> Request | None:
        if self._queue and (limit := self._limit_met()):
            self.problems.append(Problem("unparseable", f"stopped at the limit of {limit}"))
        elif self._queue and sum(problem.outcome == "not_run" for problem in self.problems) < MOST_FAILURES:
            self.listing.requests += 1
            return self._queue.popleft()
        return None

    def conclude(self) -> Listing:
        listing = self.listing
        listing.shortfall = 0 if self.problems else max(0, (self.total or 0) - self._distinct_rows)
        problem = self._problem()
        listing.postings, listing.earlier = list(self.held.postings.values()), list(self.held.handed_over)
        self.held.end()
        unread = self.nameless_rows + len(listing.unreadable)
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

    def _limit_met(self) -> str | None:
        if self.listing.requests >= MOST_REQUESTS:
            return f"{MOST_REQUESTS:,} requests a board"
        if self.rows_read >= MOST_ROWS:
            return f"{MOST_ROWS:,} rows a board"
        if self.bytes_read >= MOST_BYTES:
            return f"{MOST_BYTES >> 20} MB a board"
        return "memory that the boards being read share" if self.held.crowds_others else None

    @property
    def _distinct_rows(self) -> int:
        return len(self.row_keys) + self.nameless_rows

    def _always_declares_more(self) -> bool:
        """Return whether the shortfall is small and steady: some boards count a row or two that they never serve."""
        shortfall, board = self.listing.shortfall, self.board
        is_small = shortfall <= max(2, (self.total or 0) // 100)
        return is_small and shortfall == board.shortfall and board.shortfall_reads + 1 >= STEADY_READS

    def _problem(self) -> Problem | None:
        rows = self._distinct_rows
        if self.problems:
            return self.problems[0]
        if self.listing.shortfall and not self._always_declares_more():
            return Problem("unparseable", f"it declares {self.total:,} rows, and {rows:,} arrived")
        # A row without an id may be any posting, so too many of them prove nothing absent.
        if rows and (not self.held or self.nameless_rows > max(1, len(self.held))):
            return Problem("unparseable", f"{rows - len(self.held):,} of its {rows:,} rows could not be read")
        return None


def _identity(request: Request) -> Hashable:
    return request.url, request.body, request.meta.get("render")
