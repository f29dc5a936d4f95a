"""The base for an ATS that gives each tenant several sites, often on the employer's own domain."""

import re
from collections import defaultdict
from typing import Any, ClassVar

from scrapy import Request
from scrapy.http import Response

from jobspiders.items import Board
from jobspiders.parsing.rows import join
from jobspiders.parsing.urls import Address, address
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import BoardSpider
from jobspiders.spiders.base.job_pages import JobPageSpider
from jobspiders.spiders.base.source_spec import first_match

CAREERS_HOST = r"(?=[^/]*(?:career|jobs|talent))"  # for a path that a company's main site may have as well
_GENERIC = lazy_compile(r"(?:^|(?<=[.-]))(?:www\d?|\w{0,3}careers?|jobs?|apply|explore|talent|karriere)[.-](?=.*\.)")


class SiteSpider(BoardSpider):
    """Reads one site of a tenant. A board's slug is `tenant/site`, and a posting has one id on all of them.

    Patterns give the tenant as the group `slug`, and may give `site`. `board_url` can name any group, and `host`.
    """

    ids_per_tenant = True
    # An employer's own URL seldom shows the ATS. These apply once the user names it, or by `own_domain_sign`.
    site_patterns: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def board_of(cls, parts: dict[str, str]) -> Board:
        return Board(cls.name, join(parts["slug"], parts["site"], by="/") or "", cls.board_url.format_map(parts))

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        return cls._matching(cls.board_patterns, at)

    @classmethod
    def board_on_own_domain(cls, url: str) -> Board | None:
        at = address(url)
        return cls._matching(cls.board_patterns + cls.site_patterns, at) if at else None

    @classmethod
    def key(cls, tenant: str, source_id: str) -> str:
        return super().key(tenant.partition("/")[0].removeprefix("www."), source_id)

    @classmethod
    def _matching(cls, patterns: tuple[str, ...], at: Address) -> Board | None:
        found = first_match(patterns, at)
        return cls.board_of(defaultdict(str, found.groupdict(""), host=at.host)) if found else None

    def list_request(self, board: Board, offset: int) -> Request:
        """Return a request for the board's web page, where most of these sources give a token or a site number."""
        return Request(board.url)

    def company_of(self, board: Board) -> str:
        return board.company or employer_in(board.slug).replace("-", " ").title()


class PortalSpider(JobPageSpider, SiteSpider):
    """Reads one site of a tenant, and takes descriptions from the postings' own web pages."""


def employer_in(slug: str) -> str:
    """Return the employer in a slug: "quillmark" in jobs.quillmark.example and careers-quillmark.icims.com."""
    return _GENERIC.sub("", re.split("[/@]", slug)[0]).partition(".")[0]


def cookies_of(response: Response) -> str:
    """Return a Cookie header for the requests that follow a handshake. The crawl keeps no cookies otherwise."""
    return "; ".join(cookie.decode("latin-1").partition(";")[0] for cookie in response.headers.getlist("Set-Cookie"))


def noted(rows: Any, **notes: object) -> list[Any]:
    """Return the rows with `notes` added to each, for values that only an earlier page states."""
    if not isinstance(rows, list):
        raise TypeError("the rows are not a list")
    return [row | notes if isinstance(row, dict) else row for row in rows]
