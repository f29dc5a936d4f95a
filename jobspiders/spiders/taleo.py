import re
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response
from w3lib.url import add_or_replace_parameter, url_query_parameter

from jobspiders.basespiders.board import Page
from jobspiders.basespiders.sites import SiteSpider, cookies_of
from jobspiders.crawl.hosts import SITE
from jobspiders.items import Board, Posting
from jobspiders.parsing.bodies import attribute_at, read_html, read_json, text_at
from jobspiders.parsing.jobposting import job_postings
from jobspiders.parsing.rows import dig, join, sections

ENTERPRISE = r"(?P<slug>[\w-]+\.taleo\.net)/careersection/(?!rest/)(?P<site>[\w.+%-]+)/"
BUSINESS = r"[\w-]+\.tbe\.taleo\.net/(?P<part>\w+)/ats/careers/(?=.*[?&]org=(?P<slug>\w+))"
SEARCH = {
    "multilineEnabled": False,
    "sortingSelection": {"sortBySelectionParam": "3", "ascendingSortingOrder": "false"},
    "fieldData": {"fields": {"KEYWORD": "", "LOCATION": ""}, "valid": True},
    "filterSelectionParam": {"searchFilterSelections": []},
    "advancedSearchFiltersSelectionParam": {"searchFilterSelections": []},
}


class TaleoSpider(SiteSpider):
    """Oracle Taleo: Enterprise through the JSON that its pages load, and Business Edition through its pages.

    Checked against: real responses for Enterprise's rows; notes only for the rest, and for all of Business Edition
    Caveats: Enterprise usually serves fewer rows than it declares, and is then partial. Its sections that have only
    `joblist.ftl`, or ask for a login, cannot be read.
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

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(board.url)

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        page = response.meta.get("page", 0) + 1
        if _is_business(board):
            # Without the session that the search form begins, the results are only that form again.
            cookie = response.meta.get("cookie") or cookies_of(response)
            url = add_or_replace_parameter(response.url.replace("/jobSearch", "/searchResults"), "rowFrom", str(offset))
            return Request(url, headers={"Cookie": cookie or None}, meta={"page": page, "cookie": cookie})
        portal = re.findall(r"portal=(\d+)", response.url if page > 1 else response.text)[0]
        url = response.urljoin(f"/careersection/rest/jobboard/searchjobs?lang=en&portal={portal}")
        zone = {"tz": "GMT+00:00", "tzname": "UTC"}
        return JsonRequest(url, data={**SEARCH, "pageNo": page}, headers=zone, meta={"page": page})

    def read_page(self, response: Response, board: Board) -> Page:
        if "mysubmissions.ftl" in response.url:
            return Page([], shortfall="the board asks for a login")
        if "page" not in response.meta:
            return Page([], follow=[self.next_request(response, board, 0)], preface=True)
        if _is_business(board):
            return _business_page(response)
        payload = read_json(response.body)
        return Page(payload["requisitionList"], payload["pagingData"]["totalCount"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        job, cells = self.row_id(row), row["column"]
        places = (
            place
            for index in row.get("locationsColumns") or ()
            for place in read_json((dig(cells, index) or "[]").encode())
        )
        url = board.url.replace("/jobsearch.ftl?", f"/jobdetail.ftl?job={job}&")
        if _is_business(board):
            url = f"{board.url.replace('/jobSearch', '/viewRequisition')}&rid={job}"
        return Posting(job, cells[row.get("linkedColumn", 0)], url, location=join(*places, by="; "))

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return Request(posting.url)

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        if _is_business(board):
            return replace(job_postings(response.text, posting.url)[0], source_id=posting.source_id, url=posting.url)
        # The page's script holds its values in an order that each tenant chooses; those that are HTML begin with !*!.
        values = re.findall(r"'!\*!((?:[^'\\]|\\.)*+)'", response.text)
        return replace(posting, description_html=sections((None, _unescaped(value)) for value in values))


def _is_business(board: Board) -> bool:
    return ".tbe.taleo.net/" in board.url


def _business_page(response: Response) -> Page:
    """Its rows, in the shape of Enterprise's. The cells after the title have no labels, and differ by tenant."""
    page = read_html(response.body)
    links = page.css(".oracletaleocwsv2-accordion-head-info h4 a.viewJobLink")
    rows = [
        {"contestNo": url_query_parameter(link.attributes["href"] or "", "rid"), "column": [link.text()]}
        for link in links
    ]
    if total := text_at(page, ".oracletaleocwsv2-panel-number"):
        return Page(rows, int(total))
    if not rows:
        raise ValueError("the page has neither jobs nor a total")
    is_last = not attribute_at(page, "a.jscroll-next", "href")
    return Page(rows, response.meta.get("offset", 0) + len(rows) if is_last else None)


def _unescaped(value: str) -> str:
    """Undoes JavaScript's escape(), and then the backslashes of its string."""
    text = re.sub(r"%(?:u([\dA-Fa-f]{4})|([\dA-Fa-f]{2}))", lambda code: chr(int(code[1] or code[2], 16)), value)
    return re.sub(r"\\+([:'])", r"\1", text)
