from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.basespiders.board import BoardSpider, Page
from jobspiders.items import Board, Pay, Posting
from jobspiders.parsing.bodies import read_json
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.money import span, stated_pay
from jobspiders.parsing.rows import dig, pick, places_in, stated_workplace


class AshbySpider(BoardSpider):
    """Ashby, through its Job Postings API.

    Docs: https://developers.ashbyhq.com/docs/public-job-posting-api
    Checked against: real responses
    Caveats: an employer can switch the API off, which answers 404 while the hosted board is live.
    """

    name = "ashby"
    domains = ("ashbyhq.com",)
    on_any_host = True
    directness = ("ats_direct", 95)
    board_url = "https://jobs.ashbyhq.com/{slug}"
    board_patterns = (r"(?:jobs\.ashbyhq\.com|api\.ashbyhq\.com/posting-api/job-board)/(?P<slug>[^/?#]+)",)
    reserved_slugs = ("api", "meeting", "b")
    job_patterns = (r"jobs\.ashbyhq\.com/[^/]+/(?P<id>[0-9a-f-]{36})", r".*[?&]ashby_jid=(?P<id>[0-9a-f-]{36})")

    def list_request(self, board: Board, offset: int) -> Request:
        name = quote(board.slug, safe="")
        return JsonRequest(f"https://api.ashbyhq.com/posting-api/job-board/{name}?includeCompensation=true")

    def read_page(self, response: Response, board: Board) -> Page:
        jobs = Page(read_json(response.body)["jobs"]).rows
        return Page([job for job in jobs if dig(job, "isListed") is not False])

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = [row, *(row.get("secondaryLocations") or ())]
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=row.get("jobUrl") or f"{board.url}/{row['id']}",
            location=places_in(places, "location"),
            description_html=row.get("descriptionHtml"),
            posted_at=parse_time(row.get("publishedAt")),
            department=row.get("department"),
            employment_type=row.get("employmentType"),
            # `isRemote` is also true on hybrid jobs.
            workplace=stated_workplace(row.get("workplaceType")) or ("remote" if row.get("isRemote") else None),
            countries=tuple(dig(place, "address", "postalAddress", "addressCountry") for place in places),
            pay=_pay(row.get("compensation")),
        )


def _pay(compensation: Any) -> Pay | None:
    tiers = [part for tier in dig(compensation, "compensationTiers") or () for part in dig(tier, "components") or ()]
    parts = [*(dig(compensation, "summaryComponents") or ()), *tiers]
    return span(
        stated_pay(*pick(part, "minValue", "maxValue", "currencyCode", "interval"))
        for part in parts
        if dig(part, "compensationType") == "Salary"
    )
