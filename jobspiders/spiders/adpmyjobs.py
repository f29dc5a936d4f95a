from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, sections, stated_workplace
from jobspiders.spiders.base.board import BoardSpider, Page, Problem

BOARD = r"myjobs\.adp\.com/(?P<slug>[\w-]+)(?=[/?#]|$)"
LIST = "https://my.adp.com/myadp_prefix/mycareer/public/staffing/v1/job-requisitions/apply-custom-filters"
FIELDS = (
    "reqId,jobTitle,publishedJobTitle,jobDescription,jobQualifications,workLevelCode,postingDate,"
    "requisitionLocations,organizationalUnits"
)
PAGE_SIZE, MIN_PAGE_SIZE = 50, 6


class AdpMyJobsSpider(BoardSpider):
    """ADP Recruiting Management (MyJobs), through the JSON that its pages load with the token that every visitor gets.

    Checked against: real responses; notes only for the search and an empty board
    Caveats: some employers hide dates. Pay is known only where the text states it.
    """

    name = "adpmyjobs"
    domains = ("myjobs.adp.com", "my.adp.com")
    pace = Pace(0.5, slot="adpmyjobs")
    directness = ("ats_login", 65)
    board_url = "https://myjobs.adp.com/{slug}/cx"
    board_patterns = (BOARD,)
    reserved_slugs = ("public", "assets", "cx")
    job_patterns = (rf"{BOARD}/cx/(?:job-details/?\?(?:[^#]*&)?reqId=|job/)(?P<id>\d+)",)
    id_field, page_size, search_field = "reqId", PAGE_SIZE, "$search"

    @classmethod
    def board_named(cls, slug: str) -> Board:
        return super().board_named(slug.lower())

    def list_request(self, board: Board, offset: int) -> Request:
        return JsonRequest(f"https://myjobs.adp.com/public/staffing/v1/career-site/{board.slug}")

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        return _rows_request(response.meta["token"], offset, response.meta["size"])

    def search_request(self, request: Request, board: Board, words: str) -> Request | None:
        if "token" not in request.meta:
            return None
        # The service does not take "+" for a space.
        if words:
            return request.replace(url=f"{request.url}&$search={quote(words, safe='')}")
        return request.replace(url=request.url.replace("$orderby=reqId", "$orderby=postingDate%20desc"))

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        meta = response.meta
        if response.status == 400 and b"Careersite not found" in response.body:
            return Problem("not_run", "HTTP 400: the board has closed, or its URL is mistyped", 404)
        if response.status == 502 and meta.get("size", 0) > MIN_PAGE_SIZE:  # a page of over 1 MB gets this
            return _rows_request(meta["token"], meta["offset"], meta["size"] // 2)
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        payload = read_json(response)
        if "token" in response.meta:
            return Page(payload["jobRequisitions"], payload["count"])
        first = _rows_request(payload["myJobsToken"], 0, PAGE_SIZE)
        return Page([], follow=[first], company=payload.get("clientName"), preface=True)

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = row.get("requisitionLocations") or ()
        # A place that is named "Remote" can have an office's address.
        is_remote = any(stated_workplace(dig(at, "nameCode", "longName")) == "remote" for at in places)
        return Posting(
            source_id=row["reqId"],
            title=row.get("publishedJobTitle") or row["jobTitle"],
            url=f"{board.url}/job-details?reqId={row['reqId']}",
            location=join(*map(_place, places), by="; "),
            description_html=sections(
                [(None, row.get("jobDescription")), ("Qualifications", row.get("jobQualifications"))]
            ),
            posted_at=parse_time(row.get("postingDate")),
            department=dig(row, "organizationalUnits", 0, "name"),
            employment_type=row.get("workLevelCode"),
            workplace="remote" if is_remote else None,
            countries=tuple(dig(at, "address", "country", "codeValue") for at in places),
        )


def _rows_request(token: str, offset: int, size: int) -> Request:
    url = f"{LIST}?$select={FIELDS}&$orderby=reqId&$top={size}&$skip={offset}"
    # With any other Accept-Language, the board seems empty.
    headers = {"myjobstoken": token, "Accept": "application/json", "Accept-Language": "en-US"}
    return Request(url, headers=headers, meta={"token": token, "offset": offset, "size": size})


def _place(at: Any) -> str | None:
    state = dig(at, "address", "countrySubdivisionLevel1")
    town = join(dig(at, "address", "cityName"), dig(state, "longName") or dig(state, "codeValue"))
    return town or dig(at, "nameCode", "longName")
