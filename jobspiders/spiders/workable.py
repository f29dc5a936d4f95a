from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, places_in
from jobspiders.spiders.base.board import BoardSpider, Page


class WorkableSpider(BoardSpider):
    """Workable, through the API of its jobs widget.

    Docs: https://help.workable.com/hc/en-us/articles/115012771647
    Checked against: real responses
    Caveats: the host throttles early, sometimes for hours. A job with several places comes once for each.
    """

    name = "workable"
    domains = ("workable.com",)
    pace = Pace(1.0, per_minute=10, burst=6)  # it has returned 429 to about 8 requests in 40 s
    id_field = "shortcode"
    board_url = "https://apply.workable.com/{slug}"
    board_patterns = (
        r"(?:apply|www)\.workable\.com/api/(?:v\d/)?(?:widget/)?accounts/(?P<slug>[\w-]+)",
        r"apply\.workable\.com/(?P<slug>[\w-]+)",
        r"(?P<slug>[\w-]+)\.workable\.com(?=[/?#]|$)",
    )
    embed_patterns = (r"whr_embed\(\s*(?P<slug>\d+)",)  # the account's number serves as its name
    reserved_slugs = ("j", "api", "apply", "www", "jobs", "help", "resources")
    job_patterns = (r"[\w-]+\.workable\.com/(?:[\w-]+/)?j/(?P<id>[0-9a-z]{8,12})\b",)

    def list_request(self, board: Board, offset: int) -> Request:
        return JsonRequest(f"https://apply.workable.com/api/v1/widget/accounts/{board.slug}?details=true")

    def read_page(self, response: Response, board: Board) -> Page:
        payload = read_json(response)
        return Page(payload["jobs"], company=payload.get("name"))

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = row.get("locations") or [row]
        return Posting(
            source_id=row["shortcode"],
            title=row["title"],
            url=f"{board.url}/j/{row['shortcode']}/",
            location=places_in(places, "city", "region", "state", "country"),
            description_html=row.get("description"),
            posted_at=parse_time(row.get("published_on")),
            department=row.get("department"),
            employment_type=row.get("employment_type"),
            seniority=row.get("experience"),
            degrees=(row.get("education"),),
            workplace="remote" if row.get("telecommuting") else None,
            countries=tuple(dig(place, "countryCode") for place in places),
        )
