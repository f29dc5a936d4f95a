from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting, Workplace
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json, read_xml
from jobspiders.parsing.rows import dig, pick, places_in, sections
from jobspiders.spiders.base.board import BoardSpider, Page, Problem

HOST = r"(?P<slug>[\w-]+)\.recruitee\.com(?=[/?#]|$)"
FEED, API = "/api/feeds/offers.xml", "/api/offers/"
# The three flags are independent, so the freest one that is set counts.
WORKPLACES: dict[str, Workplace] = {"remote": "remote", "hybrid": "hybrid", "on_site": "onsite"}


class RecruiteeSpider(BoardSpider):
    """Recruitee, through its XML feed, and else its Careers Site API.

    Docs: https://docs.recruitee.com/reference/offers
    Checked against: real responses of the API; notes only for the feed
    Caveats: the API needs the employer's token from 10 February 2027. A job's URL holds no id.
    """

    name = "recruitee"
    domains = ("recruitee.com",)
    pace = Pace(0.2, slot="recruitee")
    board_url = "https://{slug}.recruitee.com"
    board_patterns = (HOST,)
    reserved_slugs = ("www", "app", "api", "docs", "support")
    job_patterns = (rf"{HOST}(?:/l/[\w-]+)?/(?P<id>o/[^/?#]+)",)
    ids_per_tenant = True
    # An ordinary page that embeds the widget has the assets too, but no such links of its own.
    own_domain_sign = r"""(?s)\A(?=.*(?:recruiteecdn\.com|window\.recruitee\b)).*href=["'](?:/l/[\w-]+)?/o/"""

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(board.url + FEED)

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        problem = super().on_error(response, board)
        if response.url.endswith(FEED) and response.status in (401, 403, 404, 406, 410):
            return JsonRequest(board.url + API)
        if response.status == 401:
            return Problem("not_run", "HTTP 401: the feed is not there, and the API needs the employer's token")
        return problem

    def read_page(self, response: Response, board: Board) -> Page:
        if response.body.lstrip().startswith(b"{"):
            return Page(read_json(response)["offers"])
        return Page([_as_json(offer) for offer in read_xml(response, "offers").iter("offer")])

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = row.get("locations") or [row]
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=row.get("careers_url") or f"{board.url}/o/{row['slug']}",
            company=row.get("company_name"),
            location=places_in(places, "city", "state", "country") or row.get("location"),
            description_html=sections((None, row.get(key)) for key in ("description", "requirements")),
            posted_at=parse_time(row.get("published_at")),
            deadline=parse_deadline(row.get("close_at")),
            department=row.get("department"),
            employment_type=row.get("employment_type_code"),
            seniority=row.get("experience_code"),
            degrees=(row.get("education_code"),),
            workplace=next((kind for flag, kind in WORKPLACES.items() if row.get(flag) in (True, "true")), None),
            countries=tuple(dig(place, "country_code") for place in places),
            pay=stated_pay(*pick(row.get("salary"), "min", "max", "currency", "period")),
        )


def _as_json(element: Any) -> Any:
    """Convert a feed element to the API's JSON form. The feed's element names are the API's keys."""
    children = element.findall("*")
    if element.tag == "locations":
        return [_as_json(child) for child in children]
    return {child.tag: _as_json(child) for child in children} if children else (element.text or "").strip()
