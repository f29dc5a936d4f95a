from collections.abc import Hashable
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.multi_site import SiteSpider, noted
from jobspiders.spiders.vendors.adp import custom, pay_of, place_of

HOSTS = ("workforcenow.adp.com", "workforcenow.cloud.adp.com")
PAGE = "/mascsr/default/mdf/recruitment/recruitment.html"
API = "/mascsr/default/careercenter/public/events/staffing/v1/job-requisitions"
BOARD = r"workforcenow(?:\.cloud)?\.adp\.com/(?=.*[?&;]cid=(?P<slug>[0-9a-f-]{36}))"
CENTER, LANGUAGE = r"(?=.*\bccId=(?P<site>\d+_\d+))?", r"(?=.*\blang=(?P<lang>(?-i:[a-z]{2}_[A-Z]{2})))?"
USUAL_CENTER = "19000101_000001"


class AdpSpider(SiteSpider):
    """ADP Workforce Now, through the JSON that its career center loads.

    Checked against: real responses for titles, dates and places; notes only for paging, custom fields and the text
    Caveats: it never names the employer. ADP Recruiting Management is another product, which `adpmyjobs` reads.
    """

    name = "adp"
    domains = HOSTS
    directness = ("ats_login", 70)
    board_url = f"https://{{host}}{PAGE}?cid={{slug}}&ccId={{site}}&lang={{lang}}"
    board_patterns = (BOARD + CENTER + LANGUAGE,)
    job_patterns = (rf"{BOARD}.*[?&;]jobId=(?P<id>\w+)",)

    @classmethod
    def board_of(cls, parts: dict[str, str]) -> Board:
        return super().board_of(parts | {"site": parts["site"] or USUAL_CENTER, "lang": parts["lang"] or "en_US"})

    def company_of(self, board: Board) -> str:
        return board.name  # the tenant is a GUID

    def list_request(self, board: Board, offset: int) -> Request:
        return _list(board.url, offset)

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return JsonRequest(_api(posting.url, f"/{posting.source_id}"))

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        # An employer lives on one of the two hosts, and the other returns 404.
        if response.status == 404 and response.url == _list(board.url, 0).url:
            here, there = HOSTS if HOSTS[0] in board.url else reversed(HOSTS)
            return _list(board.url.replace(here, there), 0)
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        payload, url = read_json(response), response.meta["board_url"]
        rows = noted(payload["jobRequisitions"], board_url=url)
        public = [row for row in rows if not custom(row, "indicator", "InternalPostingFlag")]
        is_first = not response.meta["offset"]
        declared = int(dig(payload, "meta", "totalNumber") or 0) if is_first else 0
        return Page(
            public,
            subtotal=declared - (len(rows) - len(public)),  # internal postings count in the total
            follow=(_list(url, offset) for offset in range(len(rows), declared, len(rows))) if rows else (),
            shortfall="it does not say how many jobs it has" if is_first and rows and not declared else None,
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        payload = read_json(response)
        row = dig(payload, "jobRequisitions", 0) or payload
        if posting.source_id not in (self.row_id(row), row["itemID"]):
            raise ValueError("the response is about another job")
        return replace(self.to_posting(row, board), source_id=posting.source_id, url=posting.url)

    def row_id(self, row: Any) -> str:
        return str(custom(row, "string", "ExternalJobID") or row["itemID"])

    def row_key(self, row: Any) -> Hashable:
        return str(row["itemID"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=self.row_id(row),
            title=row["requisitionTitle"],
            url=f"{row.get('board_url', board.url)}&jobId={self.row_id(row)}",
            location=join(*map(place_of, row.get("requisitionLocations") or ()), by="; "),
            description_html=row.get("requisitionDescription"),
            posted_at=parse_time(row.get("postDate")),
            department=custom(row, "string", "HomeDepartment"),
            employment_type=dig(row, "workLevelCode", "shortName"),
            pay=pay_of(row),
        )


def _api(page_url: str, path: str = "") -> str:
    url = urlsplit(page_url)
    query = url.query.partition("&jobId=")[0]
    return f"https://{url.netloc}{API}{path}?{query}&locale={query.rpartition('lang=')[2]}"


def _list(board_url: str, offset: int) -> Request:
    # `$skip` counts from 1, and a page holds 20 at most.
    return JsonRequest(f"{_api(board_url)}&$top=20&$skip={offset + 1}", meta={"board_url": board_url, "offset": offset})
