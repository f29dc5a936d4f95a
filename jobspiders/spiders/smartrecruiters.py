from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import API, SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import attribute_at, read_html, read_json, read_whole_html, text_at
from jobspiders.parsing.rows import dig, join, pick, sections
from jobspiders.spiders.base.board import BoardSpider, Page, Problem
from jobspiders.spiders.base.pagination import MAX_REQUESTS
from jobspiders.spiders.vendors.smartrecruiters import Group, from_job_page, groups_in

API_HOST = "api.smartrecruiters.com"
HOST = r"(?:jobs|careers|www)\.smartrecruiters\.com"
API_PAGE = 100


class SmartRecruitersSpider(BoardSpider):
    """SmartRecruiters, through its public board, or its Posting API if that host is listed as permitted.

    Docs: https://developers.smartrecruiters.com/docs/posting-api
    Checked against: real responses; notes only for the job page
    Caveats: robots.txt bars the API. The public board gives about 10 postings a request, and no dates.
    """

    name = "smartrecruiters"
    domains = ("smartrecruiters.com",)
    directness = ("ats_direct", 85)
    empty_proves_board = False
    board_url = "https://careers.smartrecruiters.com/{slug}"
    board_patterns = (
        rf"{HOST}/(?:oneclick-ui|external-referrals)/company/(?P<slug>[\w.-]+)",
        r"(?:jobs|careers)\.smartrecruiters\.com/(?P<slug>[\w.-]+)",
        r"api\.smartrecruiters\.com/v1/companies/(?P<slug>[\w.-]+)",
    )
    embed_patterns = (r"""(?:company_code["']?\s*:\s*["']|\bdcr_ci=)(?P<slug>[\w.-]+)""",)
    reserved_slugs = ("oneclick-ui", "external-referrals", "my-applications", "cdn-cgi")
    job_patterns = (rf"{HOST}/[\w.-]+/(?P<id>\d{{6,}})",)

    @classmethod
    def pace_at(cls, host: str) -> Pace:
        return API if host == API_HOST else SITE

    @property
    def uses_api(self) -> bool:
        return self.config.crawl.permits(API_HOST)

    def list_request(self, board: Board, offset: int) -> Request:
        if self.uses_api:
            return JsonRequest(f"{_api(board)}?limit={API_PAGE}&offset={offset}")
        return Request(board.url, meta={"dont_redirect": True})

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return JsonRequest(f"{_api(board)}/{posting.source_id}") if self.uses_api else Request(posting.url)

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        # A board may redirect to its employer's own site, and an unknown one does to the general job search.
        if response.status in (301, 302, 303) and response.url == board.url:
            return _groups(board, 0, open_ended=True)
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        if response.url.startswith(_api(board)):
            return self._api_page(read_json(response), board)
        if group := response.meta.get("group"):
            group = group.continued(read_html(response))
            return Page(group.rows, follow=_more([group], response))
        return _groups_page(response, board) if "page" in response.meta else _front_page(response, board)

    def _api_page(self, payload: Any, board: Board) -> Page:
        total, step = payload["totalFound"], len(payload["content"]) or API_PAGE
        offsets = () if payload.get("offset") else range(step, total, step)
        return Page(payload["content"], total, follow=(self.list_request(board, offset) for offset in offsets))

    def row_key(self, row: Any) -> Hashable:
        return row.get("heading"), row["id"]

    def to_posting(self, row: Any, board: Board) -> Posting:
        place = row.get("location") or {}
        parts = dig(row, "jobAd", "sections") or {}
        in_full = join(*(place.get("fullLocation") or "").split(","))
        return Posting(
            source_id=row["id"],
            title=row["name"],
            url=f"https://jobs.smartrecruiters.com/{board.slug}/{row['id']}",
            company=dig(row, "company", "name"),
            location=in_full or join(*pick(place, "city", "region")),
            description_html=sections((dig(part, "title"), dig(part, "text")) for part in parts.values()),
            posted_at=parse_time(row.get("releasedDate")),
            department=dig(row, "department", "label"),
            employment_type=dig(row, "typeOfEmployment", "label"),
            seniority=dig(row, "experienceLevel", "id"),
            workplace="remote" if place.get("remote") else "hybrid" if place.get("hybrid") else None,
            countries=(str(place.get("country") or "").upper(),),
            pay=stated_pay(*pick(row.get("compensation"), "min", "max", "currency", "period")),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        if response.url.startswith(_api(board)):
            return self.to_posting(read_json(response), board)
        return from_job_page(read_html(response), posting)


def _api(board: Board) -> str:
    return f"https://{API_HOST}/v1/companies/{board.slug}/postings"


def _groups(board: Board, number: int, *, open_ended: bool = False) -> Request:
    return Request(f"{board.url}/api/groups?page={number}", meta={"page": number, "open_ended": open_ended})


def _front_page(response: Response, board: Board) -> Page:
    page = read_whole_html(response)
    groups, count = groups_in(page), attribute_at(page, "[data-groups-pages]", "data-groups-pages")
    if not groups and page.css_first("#st-noOpeningsFound"):
        return Page([])
    if not groups or not count:
        raise ValueError("the page has neither jobs nor the notice that there are none")
    later = [_groups(board, number) for number in range(1, min(int(count), MAX_REQUESTS))]
    company = (text_at(page, "head title") or "").removeprefix("Careers at ")
    return replace(_page_of(groups, later, response), company=company)


def _groups_page(response: Response, board: Board) -> Page:
    """Parse one page of job groups. Without the front page's count, the pages end with one that is blank."""
    groups, open_ended = groups_in(read_html(response)), response.meta["open_ended"]
    if not groups and (response.body.strip() or not open_ended):
        raise ValueError("the page has no groups")
    later = [_groups(board, response.meta["page"] + 1, open_ended=True)] if groups and open_ended else []
    return _page_of(groups, later, response)


def _page_of(groups: list[Group], later: list[Request], response: Response) -> Page:
    rows = [row for group in groups for row in group.rows]
    size = len(rows) + sum(group.left for group in groups)
    return Page(rows, subtotal=size, follow=later + _more(groups, response))


def _more(groups: list[Group], response: Response) -> list[Request]:
    return [Request(response.urljoin(path), meta={"group": group}) for group in groups if (path := group.next_path)]
