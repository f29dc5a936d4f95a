from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import API, SITE, Pace
from jobspiders.items import Board, Pay, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import span, stated_pay
from jobspiders.parsing.responses import read_json, read_script_value
from jobspiders.parsing.rows import dig, join, pay_in, pick, stated_workplace
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.job_pages import JobPageSpider

API_HOST = "api.ashbyhq.com"


class AshbySpider(JobPageSpider):
    """Ashby, through its Job Postings API or, where an employer has switched that off, the data in its hosted board.

    Docs: https://developers.ashbyhq.com/docs/public-job-posting-api
    Checked against: real responses; notes only for the hosted board
    Caveats: the API returns 404 both for a board that is gone and where it is off, so such a board costs two requests.
    """

    name = "ashby"
    domains = ("ashbyhq.com",)
    on_any_host = True
    directness = ("ats_direct", 95)
    board_url = "https://jobs.ashbyhq.com/{slug}"
    board_patterns = (r"(?:jobs\.ashbyhq\.com|api\.ashbyhq\.com/posting-api/job-board)/(?P<slug>[^/?#]+)",)
    reserved_slugs = ("api", "meeting", "b")
    job_patterns = (r"jobs\.ashbyhq\.com/[^/]+/(?P<id>[0-9a-f-]{36})", r".*[?&]ashby_jid=(?P<id>[0-9a-f-]{36})")

    @classmethod
    def pace_at(cls, host: str) -> Pace:
        return API if host == API_HOST else SITE

    def list_request(self, board: Board, offset: int) -> Request:
        name = quote(board.slug, safe="")
        return JsonRequest(f"https://{API_HOST}/posting-api/job-board/{name}?includeCompensation=true")

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status == 404 and API_HOST in response.url:
            # The API's 404 does not say that the board is gone, so it must not stand in for the page's own failure.
            return Request(board.url, meta={"reports_own_failure": True})
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        if not (not_found := response.meta.get("in_place_of")):
            jobs = read_json(response)["jobs"]
        elif (jobs := _hosted_jobs(response)) is None:
            return Page([], shortfall=not_found, preface=True)  # the page returns 200 for any name
        return Page([job for job in Page(jobs).rows if dig(job, "isListed") is not False])

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = [row, *(row.get("secondaryLocations") or ())]
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=row.get("jobUrl") or f"{board.url}/{row['id']}",
            location=join(*(dig(place, "location") or dig(place, "locationName") for place in places), by="; "),
            description_html=row.get("descriptionHtml"),
            posted_at=parse_time(row.get("publishedAt") or row.get("publishedDate")),
            department=row.get("department") or row.get("departmentName"),
            employment_type=row.get("employmentType"),
            # `isRemote` is also true on hybrid jobs.
            workplace=stated_workplace(row.get("workplaceType")) or ("remote" if row.get("isRemote") else None),
            countries=tuple(dig(place, "address", "postalAddress", "addressCountry") for place in places),
            pay=_pay(row.get("compensation")) or pay_in(row.get("compensationTierSummary")),
        )


def _hosted_jobs(response: Response) -> Any:
    if (data := read_script_value(response.text, "__appData")) is None:
        raise ValueError("the page has no data")
    return board["jobPostings"] if (board := data.get("jobBoard")) else None


def _pay(compensation: Any) -> Pay | None:
    tiers = [part for tier in dig(compensation, "compensationTiers") or () for part in dig(tier, "components") or ()]
    parts = [*(dig(compensation, "summaryComponents") or ()), *tiers]
    return span(
        stated_pay(*pick(part, "minValue", "maxValue", "currencyCode", "interval"))
        for part in parts
        if dig(part, "compensationType") == "Salary"
    )
