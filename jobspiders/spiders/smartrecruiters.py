import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response
from selectolax.lexbor import LexborHTMLParser, LexborNode

from jobspiders.basespiders.board import BoardSpider, Page, Problem
from jobspiders.crawl.hosts import API, SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.bodies import attribute_at, read_html, read_json, text_at
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.money import stated_pay
from jobspiders.parsing.rows import dig, join, sections, stated_workplace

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
        return self.context.home.config.crawl.permits(API_HOST)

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
            payload = read_json(response.body)
            total, step = payload["totalFound"], len(payload["content"]) or API_PAGE
            offsets = () if payload.get("offset") else range(step, total, step)
            return Page(payload["content"], total, follow=(self.list_request(board, offset) for offset in offsets))
        page = read_html(response.body)
        if group := response.meta.get("group"):
            return _read_more(page, group, response.meta["page"])
        return _read_groups(page, response, board)

    def row_key(self, row: Any) -> Hashable:
        return row.get("heading"), row["id"]

    def to_posting(self, row: Any, board: Board) -> Posting:
        place = row.get("location") or {}
        parts = dig(row, "jobAd", "sections") or {}
        return Posting(
            source_id=row["id"],
            title=row["name"],
            url=f"https://jobs.smartrecruiters.com/{board.slug}/{row['id']}",
            company=dig(row, "company", "name"),
            location=join(*(place.get("fullLocation") or "").split(","))
            or join(place.get("city"), place.get("region")),
            description_html=sections((dig(part, "title"), dig(part, "text")) for part in parts.values()),
            posted_at=parse_time(row.get("releasedDate")),
            department=dig(row, "department", "label"),
            employment_type=dig(row, "typeOfEmployment", "label"),
            seniority=dig(row, "experienceLevel", "id"),
            workplace="remote" if place.get("remote") else "hybrid" if place.get("hybrid") else None,
            countries=(str(place.get("country") or "").upper(),),
            pay=stated_pay(*(dig(row, "compensation", key) for key in ("min", "max", "currency", "period"))),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        if response.url.startswith(_api(board)):
            return self.to_posting(read_json(response.body), board)
        page = read_html(response.body)
        city, region, country = (_property(page, f"address{part}") for part in ("Locality", "Region", "Country"))
        return replace(
            posting,
            location=posting.location or join(city, region, country),
            description_html=sections((None, part.inner_html) for part in page.css("[itemprop=description]")),
            posted_at=parse_time(_property(page, "datePosted")),
            employment_type=_property(page, "employmentType"),
            workplace=stated_workplace(attribute_at(page, "spl-job-location", "workplacetype")),
            countries=(country or "",),
        )


def _api(board: Board) -> str:
    return f"https://{API_HOST}/v1/companies/{board.slug}/postings"


def _groups(board: Board, number: int, *, open_ended: bool = False) -> Request:
    return Request(f"{board.url}/api/groups?page={number}", meta={"page": number, "open_ended": open_ended})


def _read_groups(page: LexborHTMLParser, response: Response, board: Board) -> Page:
    """The board groups its jobs, by place or by department, and shows the first nine of each group."""
    groups, rows, follow = page.css("section.js-group"), [], []
    if response.url == board.url and not page.css_first("#st-noOpeningsFound"):
        count = int(attribute_at(page, "[data-groups-pages]", "data-groups-pages") or "no count of pages")
        follow += [_groups(board, number) for number in range(1, min(count, 3000))]
        if not groups or b"</html>" not in response.body[-2000:]:
            raise ValueError("the page is not whole")
    elif response.meta.get("open_ended") and groups:
        follow.append(_groups(board, response.meta["page"] + 1, open_ended=True))
    elif response.url != board.url and not groups and (response.body.strip() or not response.meta["open_ended"]):
        raise ValueError("no groups")
    for node in groups:
        more = node.css_first("a.js-more")
        kind = attribute_at(page, "a.js-more", "data-type")
        group = {
            "heading": text_at(node, ".opening-title"),
            "kind": kind,
            "left": int(node.attributes["data-qty"] or 0),
        }
        found = list(_rows(node, group))
        rows += found
        if more:
            link = more.attributes
            url = response.urljoin(f"{link['data-more']}?search=&type={link['data-type']}&value={link['data-value']}")
            follow += _more(group | {"url": url}, int(link["data-page"] or 0) + 1, len(found))
    company = re.sub(r"^Careers at ", "", text_at(page, "head title") or "")
    return Page(
        rows, subtotal=sum(int(node.attributes["data-qty"] or 0) for node in groups), follow=follow, company=company
    )


def _read_more(page: LexborHTMLParser, group: dict[str, Any], number: int) -> Page:
    rows = list(_rows(page, group))
    return Page(rows, follow=_more(group, number + 1, len(rows)))


def _more(group: dict[str, Any], number: int, just_read: int) -> list[Request]:
    left = group["left"] - just_read
    meta = {"group": group | {"left": left}, "page": number}
    return [Request(f"{group['url']}&page={number}", meta=meta)] if just_read and left > 0 else []


def _rows(node: LexborNode | LexborHTMLParser, group: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """In the shape of the API's rows. Under a department, the line below the title is the place."""
    for link in node.css("a.js-job-ad-link"):
        source_id, line = (
            re.search(r"/(\d{6,})(?:\D|$)", link.attributes.get("href") or ""),
            text_at(link, ".job-desc span"),
        )
        by_place = group["kind"] == "location" if group["kind"] else not line or "," in (group["heading"] or "")
        yield {
            "id": source_id and source_id[1],
            "name": text_at(link, ".job-title"),
            "heading": group["heading"],
            "location": {"fullLocation": group["heading"] if by_place else line},
            "department": {"label": None if by_place else group["heading"]},
        }


def _property(page: LexborHTMLParser, name: str) -> str | None:
    return attribute_at(page, f"[itemprop={name}]", "content") or text_at(page, f"[itemprop={name}]")
