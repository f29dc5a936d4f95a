import re
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.http import JsonRequest, Response
from w3lib.url import add_or_replace_parameter

from jobspiders.fetch.hosts import SITE
from jobspiders.items import Board, Posting
from jobspiders.parsing.responses import attribute_at, read_html, read_json, text_at
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import PortalSpider, cookies_of
from jobspiders.spiders.vendors.taleo import business_rows, description_in, places_of

ENTERPRISE = r"(?P<slug>[\w-]+\.taleo\.net)/careersection/(?!rest/)(?P<site>[\w.+%-]+)/"
BUSINESS = r"[\w-]+\.tbe\.taleo\.net/(?P<part>\w+)/ats/careers/(?=.*[?&]org=(?P<slug>\w+))"
UNRELIABLE = "Taleo Enterprise leaves rows out at random, so its list proves no job closed"
SEARCH = {
    "multilineEnabled": False,
    "sortingSelection": {"sortBySelectionParam": "3", "ascendingSortingOrder": "false"},
    "fieldData": {"fields": {"KEYWORD": "", "LOCATION": ""}, "valid": True},
    "filterSelectionParam": {"searchFilterSelections": []},
    "advancedSearchFiltersSelectionParam": {"searchFilterSelections": []},
}


class TaleoSpider(PortalSpider):
    """Oracle Taleo: Enterprise through the JSON that its pages load, and Business Edition through its pages.

    Checked against: real responses for Enterprise's rows; notes only for the rest, and for all of Business Edition
    Caveats: Enterprise leaves rows out at random, so it is always partial, and a job closes only by its own page.
    Its sections that have only `joblist.ftl`, or ask for a login, cannot be read.
    """

    name = "taleo"
    domains = ("taleo.net",)
    pace = SITE
    directness = ("ats_login", 65)
    board_url = "https://{host}/careersection/{site}/jobsearch.ftl?lang=en"
    board_patterns = (rf"{ENTERPRISE}(?:\w+\.ftl|$)", rf"{BUSINESS}.*[?&]cws=(?P<site>\d+)")
    job_patterns = (rf"{ENTERPRISE}job\w+\.ftl\?(?:.*&)?job=(?P<id>[^&#]+)", rf"{BUSINESS}.*[?&]rid=(?P<id>\d+)")
    id_field, page_size = "contestNo", 1  # a page of any size may have another after it

    @classmethod
    def board_of(cls, parts: dict[str, str]) -> Board:
        business = "https://{host}/{part}/ats/careers/v2/jobSearch?org={slug}&cws={site}".format_map(parts)
        return replace(super().board_of(parts), url=business) if parts["part"] else super().board_of(parts)

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        return _results(response, offset) if _is_business(board) else _search(response)

    def read_page(self, response: Response, board: Board) -> Page:
        if "mysubmissions.ftl" in response.url:
            return Page([], shortfall="the board asks for a login")
        if "page" not in response.meta:
            return Page([], follow=[self.next_request(response, board, 0)], preface=True)
        if _is_business(board):
            return _business_page(response)
        payload = read_json(response)
        rows = payload["requisitionList"]
        return Page(rows, payload["pagingData"]["totalCount"], shortfall=UNRELIABLE if rows else None)

    def to_posting(self, row: Any, board: Board) -> Posting:
        job = self.row_id(row)
        if _is_business(board):
            url = f"{board.url.replace('/jobSearch', '/viewRequisition')}&rid={job}"
        else:
            url = board.url.replace("/jobsearch.ftl?", f"/jobdetail.ftl?job={quote(job)}&")
        return Posting(job, row["column"][row.get("linkedColumn") or 0], url, location=places_of(row))

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        if _is_business(board):
            return super().read_detail(response, posting, board)
        return replace(posting, description_html=description_in(response.text))

    def is_gone(self, response: Response) -> bool:
        return (
            bool(re.search(r"(?i)job[^<>.]{0,40} no longer available", response.text)) and "'!*!" not in response.text
        )


def _is_business(board: Board) -> bool:
    return ".tbe.taleo.net/" in board.url


def _search(response: Response) -> Request:
    """Request the next page of an Enterprise board. The board's page names the portal."""
    page = response.meta.get("page", 0) + 1
    portal = re.findall(r"portal=(\d+)", response.url if page > 1 else response.text)[0]
    url = response.urljoin(f"/careersection/rest/jobboard/searchjobs?lang=en&portal={portal}")
    zone = {"tz": "GMT+00:00", "tzname": "UTC"}
    return JsonRequest(url, data={**SEARCH, "pageNo": page}, headers=zone, meta={"page": page})


def _results(response: Response, offset: int) -> Request:
    """Request the next page of a Business Edition board.

    Without the session that the search form starts, the response is that form again.
    """
    cookie, page = response.meta.get("cookie") or cookies_of(response), response.meta.get("page", 0) + 1
    url = add_or_replace_parameter(response.url.replace("/jobSearch", "/searchResults"), "rowFrom", str(offset))
    return Request(url, headers={"Cookie": cookie or None}, meta={"page": page, "cookie": cookie})


def _business_page(response: Response) -> Page:
    page = read_html(response)
    rows = business_rows(page)
    if total := text_at(page, ".oracletaleocwsv2-panel-number"):
        return Page(rows, int(total))
    if not rows:
        raise ValueError("the page has neither jobs nor a total")
    is_last = not attribute_at(page, "a.jscroll-next", "href")
    return Page(rows, response.meta.get("offset", 0) + len(rows) if is_last else None)
