from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, pay_in
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.job_pages import JobPageSpider

HOST = r"(?P<slug>[\w-]+)\.breezy\.hr(?=[/?#]|$)"


class BreezySpider(JobPageSpider):
    """Breezy HR, through its board's JSON and each job's page.

    Checked against: real responses; notes only for a board that is gone
    Caveats: all boards share one edge, which returns 403 when it is asked too fast.
    """

    name = "breezy"
    domains = ("breezy.hr",)
    pace = Pace(SITE.gap, slot="breezy")
    board_url = "https://{slug}.breezy.hr"
    board_patterns = (HOST,)
    reserved_slugs = ("www", "app", "api", "assets-cdn", "gallery-cdn", "attachments-cdn", "developer", "help")
    job_patterns = (rf"{HOST}/p/(?P<id>[0-9a-f]{{12,}})",)
    ids_per_tenant = True
    own_domain_sign = r"assets-cdn\.breezy\.hr/breezy-portal"
    gone_redirect = r"//(?:www\.)?breezy\.hr"
    text_selector = "div.description"

    def list_request(self, board: Board, offset: int) -> Request:
        return JsonRequest(f"{board.url}/json")

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status == 403:
            return Problem("not_run", "HTTP 403: the host asks us to slow down, or refuses crawlers", 403, excused=True)
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_json(response))

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = [row.get("location"), *(row.get("locations") or ())]
        countries = tuple(dict.fromkeys(code for place in places if (code := dig(place, "country", "id"))))
        is_anywhere = any(dig(place, "remote_details", "value") == "remote" for place in places)
        return Posting(
            source_id=row["id"],
            title=row["name"],
            url=f"{board.url}/p/{row.get('friendly_id') or row['id']}",
            company=dig(row, "company", "name"),
            location=join(*(dig(place, "name") for place in places), "Anywhere" if is_anywhere else None, by="; "),
            posted_at=parse_time(row.get("published_date")),
            department=row.get("department"),
            employment_type=dig(row, "type", "name"),
            workplace="remote" if any(dig(place, "is_remote") for place in places) else None,
            countries=countries,
            pay=pay_in(row.get("salary"), *countries),
        )
