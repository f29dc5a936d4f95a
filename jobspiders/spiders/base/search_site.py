"""The base of the job sites that are searched with the profile's words and places."""

from collections.abc import Iterable
from typing import Any, ClassVar
from urllib.parse import parse_qsl, urlencode

from scrapy import Request
from scrapy.http import Response

from jobspiders.config import Config
from jobspiders.items import Board, utc_now
from jobspiders.parsing.urls import Address, address
from jobspiders.rules.credits import credited_name
from jobspiders.rules.searches import Area, SearchTerms
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import RemoteSpider

Query = dict[str, str]  # the parameters of the site's own search page
NEWEST_PAGES = 2


class SearchSpider(RemoteSpider):
    """Reads a job site that has one board for each search. A board's URL is that search on the site's own page."""

    follows_profile = True

    parameters: ClassVar[tuple[str, ...]]  # those of the search page that are used; the first takes the words
    countries: ClassVar[tuple[str, ...] | None] = None  # whose users it is on for; None is everyone
    newest_first: ClassVar[bool] = True
    recent_filter: ClassVar[Query] = {}  # if it is not newest first, the parameter that asks for the last day's jobs

    @classmethod
    def queries(cls, terms: SearchTerms, area: Area) -> Iterable[Query]:
        """Return the searches that cover one of the user's areas."""
        raise NotImplementedError

    def query_request(self, query: Query, page: int) -> Request:
        """Return the request for one page of a search. Pages count from 1."""
        raise NotImplementedError

    @classmethod
    def suits(cls, terms: SearchTerms) -> bool:
        return cls.countries is None or bool(terms.areas_in(cls.countries))

    @classmethod
    def own_boards(cls, config: Config, terms: SearchTerms | None = None) -> list[Board]:
        terms = terms or SearchTerms({"": list(config.remote.queries)}, (Area(),))
        areas = terms.areas if cls.countries is None else terms.areas_in(cls.countries) or [Area()]
        boards = (cls.board_for(query) for area in areas for query in cls.queries(terms, area))
        return list({board.key: board for board in boards}.values())

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        query, page = dict(parse_qsl(at.query)), address(cls.board_url)
        is_search_page = page and at.path.rstrip("/") == page.path.rstrip("/")
        return cls.board_for(query) if is_search_page and query.get(cls.parameters[0], "").strip() else None

    @classmethod
    def board_for(cls, query: Query) -> Board:
        used = {name: value for name in cls.parameters if (value := " ".join(query.get(name, "").split()))}
        slug = ", ".join(used.values())
        url = f"{cls.board_url}?{urlencode(used)}"
        return Board(cls.name, slug, url, f"{credited_name(cls.name)}: {slug}", cls.kind)

    def list_request(self, board: Board, offset: int) -> Request:
        return self._request(dict(parse_qsl(board.url.partition("?")[2])), 1)

    def results(
        self, response: Response, board: Board, rows: list[Any], has_more: bool, next_page: Query | None = None
    ) -> Page:
        """Return one page of a search. `next_page` has the parameters that a site which pages by token needs.

        If a search in no order of time has more pages than are read, the last day's jobs are asked for as well.
        """
        fingerprint = self.fingerprint_of(rows) if self.newest_first else None
        if "query" not in response.meta or not (rows and has_more):
            return Page(rows, fingerprint=fingerprint)
        query, page = response.meta["query"], response.meta["page"]
        follow = []
        if page < (pages_to_read(board, self.latest_pages) if self.newest_first else self.latest_pages):
            follow.append(self._request(query | (next_page or {}), page + 1))
        elif not self.recent_filter.items() <= query.items():
            first = {name: value for name, value in query.items() if name in self.parameters}
            follow.append(self._request(first | self.recent_filter, 1))
        return Page(rows, follow=follow, fingerprint=fingerprint)

    def _request(self, query: Query, page: int) -> Request:
        request = self.query_request(query, page)
        request.meta.update(query=query, page=page)
        return request


def pages_to_read(board: Board, most: int) -> int:
    """Return how far to read a list that is newest first: all the way once a day, and else only its newest pages."""
    return NEWEST_PAGES if board.good_at and board.good_at.date() == utc_now().date() else most
