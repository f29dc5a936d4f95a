import re
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting, utc_now
from jobspiders.parsing.dates import parse_age, parse_deadline, parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, pick, stated_workplace
from jobspiders.parsing.urls import Address
from jobspiders.spiders.base.board import BoardSpider, Page, Problem
from jobspiders.spiders.base.source_spec import first_match
from jobspiders.spiders.vendors.workday import Applied, Facets, dates_descend, requisition

PAGE, CAP = 20, 2000
LOCALE = r"(?:[a-z]{2}-[a-z]{2,4}/|(?-i:[a-z]{2})/(?!job/|details/|jobs\b|login\b)(?=\w))?"
SITE = r"(?P<site>[\w.-]+)"
BOARDS = (
    rf"(?P<tenant>[\w-]+)\.(?P<centre>wd\d+)\.myworkdayjobs\.com/(?:wday/cxs/[\w-]+/|{LOCALE}){SITE}",
    rf"(?P<centre>wd\d+)\.myworkdaysite\.com/(?:wday/cxs|{LOCALE}recruiting)/(?P<tenant>[\w-]+)/{SITE}",
)


class WorkdaySpider(BoardSpider):
    """Workday, through the JSON that its careers pages load.

    Checked against: real responses
    Caveats: 20 rows a request and no ETag, so the first page stands for a board whose dates descend. If a data
        centre shows a bot check, it is left alone for 30 minutes and then tried once a day; nothing closes.
    """

    name = "workday"
    domains = ("myworkdayjobs.com", "myworkdaysite.com")
    directness = ("ats_login", 70)
    search_field = "searchText"
    board_patterns = BOARDS
    job_patterns = tuple(rf"{board}/(?:job|details)/(?:[^/?#]*/)?(?P<path>[^/?#]*_[^/?#]+)" for board in BOARDS)

    @classmethod
    def pace_at(cls, host: str) -> Pace:
        # Throttling crosses the tenants of a data centre. About 420 rapid requests trip it; 90 a minute do not.
        return Pace(0.2, slot=f"workday-{host.split('.')[-3:][0]}", per_minute=90, burst=200, has_bot_check=True)

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        found = first_match(cls.board_patterns, at)
        if not found or re.fullmatch(r"[a-z]{2}-[a-z]{2}|wday|robots\.txt", found["site"], re.I):
            return None
        tenant, site = found["tenant"].lower(), found["site"]
        path = f"recruiting/{tenant}/{site}" if at.host.endswith("myworkdaysite.com") else site
        return Board(cls.name, f"{tenant.replace('_', '-')}.{found['centre']}/{site}", f"https://{at.host}/{path}")

    @classmethod
    def key_at(cls, at: Address) -> str | None:
        found = first_match(cls.job_patterns, at)
        return cls.key(found["tenant"].replace("_", "-"), requisition(found["path"])) if found else None

    @classmethod
    def key_of(cls, board: Board, source_id: str) -> str:
        return cls.key(board.slug.partition(".")[0], source_id)

    def list_request(self, board: Board, offset: int) -> Request:
        return _search(f"{_api(board)}/jobs", {}, offset)

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return JsonRequest(_api(board) + posting.url[posting.url.index("/job/") :], meta={"dont_redirect": True})

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        # The host spells a tenant with "-" where its path may need "_".
        respelled = re.sub(r"(?<=/wday/cxs/)[^/]+", lambda tenant: tenant[0].replace("-", "_"), response.url, count=1)
        if response.status == 422 and respelled != response.url and response.request:
            return response.request.replace(url=respelled)
        if response.status == 422:
            return Problem("not_run", "HTTP 422: no such tenant in this data centre; it may have moved to another", 404)
        if response.status in (302, 303):
            return Problem("unparseable", "Workday is down for maintenance, or the tenant has left this data centre")
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        payload, applied = read_json(response), response.meta.get("facets", {})
        page, facets = Page(payload["jobPostings"]), Facets(payload.get("facets"), applied)
        if dates_descend(page.rows, utc_now()):
            # `postedOn` changes daily, and so stays out.
            rows = [tuple(pick(row, "externalPath", "title", "locationsText")) for row in page.rows]
            page.fingerprint = repr((payload["total"], rows, facets.size))
        # Only offset 0 has the total and facets, and an offset past the end serves the first page again.
        if response.meta.get("offset"):
            return page
        total = int(payload["total"])
        if total == CAP and facets.size > CAP and (slices := facets.slices()):
            return replace(page, total=facets.size, follow=[_search(response.url, each, 0) for each in slices])
        if total == CAP != facets.size:
            page.shortfall = f"Workday shows only {CAP:,} postings of a board, and this one has no facet to split it by"
        elif facets.exceed(total):
            page.shortfall = f"Workday shows {total:,} postings, and its own filters count {facets.size:,}"
        follow = (_search(response.url, applied, offset) for offset in range(PAGE, total, PAGE))
        return replace(page, total=total, follow=follow)

    def row_key(self, row: Any) -> Hashable:
        return str(row.get("externalPath") or row["bulletFields"])

    def row_id(self, row: Any) -> str:
        bullets = [str(bullet) for bullet in row.get("bulletFields") or ()]
        if not row.get("externalPath"):  # a stub, which counts towards the total
            return next((bullet for bullet in bullets if re.search(r"\d", bullet)), "")
        return requisition(row["externalPath"].rpartition("/")[2], bullets)

    def to_posting(self, row: Any, board: Board) -> Posting:
        posted_at, posted_before = parse_age(row.get("postedOn") or "", utc_now())
        return Posting(
            source_id=self.row_id(row),
            title=row["title"],
            url=board.url + row["externalPath"],
            location=row.get("locationsText"),
            posted_at=posted_at,
            posted_before=posted_before,
            employment_type=row.get("timeType"),
            workplace=stated_workplace(row.get("remoteType")),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        info = read_json(response)["jobPostingInfo"]
        country = dig(info, "jobRequisitionLocation", "country", "alpha2Code") or dig(info, "country", "descriptor")
        return replace(
            posting,
            location=join(info.get("location"), *(info.get("additionalLocations") or ()), by="; "),
            description_html=info["jobDescription"],
            posted_at=parse_time(info.get("startDate")),
            deadline=parse_deadline(info.get("endDate")),
            employment_type=info.get("timeType"),
            workplace=stated_workplace(info.get("remoteType")),
            countries=(country,),
        )


def _api(board: Board) -> str:
    host, *path = board.url.removeprefix("https://").split("/")
    tenant = path[1] if len(path) == 3 else host.partition(".")[0]
    return f"https://{host}/wday/cxs/{tenant}/{path[-1]}"


def _search(url: str, facets: Applied, offset: int) -> Request:
    """Return the request for one page of the jobs that these facets select."""
    body = {"appliedFacets": facets, "limit": PAGE, "offset": offset, "searchText": ""}
    return JsonRequest(url, data=body, headers={"Accept-Language": "en-US"}, meta={"facets": facets, "offset": offset})
