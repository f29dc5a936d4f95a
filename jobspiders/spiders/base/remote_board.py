"""The base of the remote job boards: aggregators that show a window of their latest postings."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar
from urllib.parse import parse_qs, quote_plus

from scrapy import Request
from scrapy.http import JsonRequest, Response
from selectolax.lexbor import LexborNode

from jobspiders.config import Config
from jobspiders.fetch.hosts import SITE
from jobspiders.items import Board, Kind, LinkClass, Pay, Posting
from jobspiders.parsing.jobposting import job_postings
from jobspiders.parsing.responses import is_cut_off, read_html, text_of
from jobspiders.parsing.urls import Address, address, is_within
from jobspiders.rules.credits import credited_name
from jobspiders.rules.searches import SearchTerms
from jobspiders.spiders.base.board import BoardSpider, Page

FULL_PAGE = 10  # on a site that does not say where its list ends, a page with fewer cards is the last


class RemoteSpider(BoardSpider):
    """Reads a remote job board. Any URL of the site stands for its board; a searched site has one for each query."""

    kind = Kind.WINDOW
    directness: ClassVar[tuple[LinkClass, int]] = ("aggregator", 20)
    pace = SITE

    feed_url: ClassVar[str | None] = None  # of its JSON, where the list is not the board's own page
    render_until: ClassVar[str | None] = None  # what a browser waits for, where the site needs one
    search_url: ClassVar[str | None] = None  # with {query}, where the site is searched
    latest_pages: ClassVar[int] = 1  # how far `window` goes back

    @classmethod
    def own_boards(cls, config: Config, terms: SearchTerms | None = None) -> list[Board]:
        queries = (config.remote.queries or (terms and terms.words_in("en"))) if cls.search_url else ()
        return list({board.key: board for board in map(cls.board_named, queries or [""])}.values())

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        if not any(is_within(at.host, domain) for domain in cls.domains):
            return None
        return cls.board_named(parse_qs(at.query).get("q", [""])[0])

    @classmethod
    def board_named(cls, slug: str) -> Board:
        query = " ".join(slug.split())
        if cls.search_url and query not in ("", cls.name):
            url = cls.search_url.format(query=quote_plus(query))
            return Board(cls.name, query, url, f"{credited_name(cls.name)}: {query}", cls.kind)
        return Board(cls.name, cls.name, cls.board_url, credited_name(cls.name), cls.kind)

    @classmethod
    def id_in(cls, url: str | None) -> str:
        """Return the posting's id in one of the site's own links, which may be relative."""
        at = address(f"https://{cls.domains[0]}{url}" if url and url.startswith("/") else url or "")
        key = cls.key_at(at) if at else None
        return key.removeprefix(cls.key("", "")) if key else ""

    def list_request(self, board: Board, offset: int) -> Request:
        if self.feed_url:
            return JsonRequest(self.feed_url)
        return Request(
            board.url, meta={"render": True, "render_until": self.render_until} if self.needs_browser else {}
        )

    def window(self, response: Response, rows: list[Any], following: Iterable[str]) -> Page:
        """Return one page of a newest-first list. Later pages are requested only if the first has changed."""
        number = response.meta.get("page", 1) + 1
        urls = (url.replace("{page}", str(number)) for url in following if rows and number <= self.latest_pages)
        follow = [Request(url, meta={"page": number}) for url in urls]
        return Page(rows, follow=follow, fingerprint=self.fingerprint_of(rows))

    def fingerprint_of(self, rows: list[Any]) -> str:
        return f"[{' '.join(map(self._id_if_any, rows))}]"

    def _id_if_any(self, row: Any) -> str:
        try:
            return self.row_id(row)
        except (LookupError, TypeError, AttributeError):
            return ""


class TeaserSpider(RemoteSpider):
    """Reads a remote board whose descriptions are in a schema.org JobPosting on each posting's page."""

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return Request(posting.url)

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        detail = job_postings(response.text, response.url)[0]
        return replace(detail, source_id=posting.source_id, pay=max(detail.pay, posting.pay, key=_completeness))


def cards(response: Response, selector: str) -> list[LexborNode]:
    """Return the page's job cards. Raise if it has none, since none of these sites is known to mark an empty list."""
    if is_cut_off(text_of(response)):
        raise ValueError("the page does not end")
    page = read_html(response)
    page.strip_tags(["style"])
    if found := page.css(selector):
        return found
    raise ValueError("the page has no job cards")


def _completeness(pay: Pay | None) -> int:
    """Rank pay by completeness: a posting's page may state only the bottom of the range that its card shows."""
    return 0 if pay is None else 1 + bool(pay.min and pay.max and pay.min < pay.max)
