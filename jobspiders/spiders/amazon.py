import re
from typing import Any
from urllib.parse import parse_qsl, urlencode

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json, read_json_field
from jobspiders.parsing.rows import dig, join, sections
from jobspiders.parsing.urls import Address
from jobspiders.spiders.base.board import BoardSpider, Page
from jobspiders.spiders.base.source_spec import first_match

SITE, PAGE, WINDOW, SLICE = "https://www.amazon.jobs", 100, 10_000, "business_category[]"
NEEDS = ("basic", "preferred")
# The site's other parameters do not filter.
FILTERS = r"base_query|(?:(?:business_)?category|normalized_(?:country_code|city_name)|schedule_type_id)\[\]"


class AmazonSpider(BoardSpider):
    """amazon.jobs, through the JSON that its search page loads.

    Checked against: real responses
    Caveats: a board is a search URL's filters; without any it is the whole site, about 230 requests.
    """

    name = "amazon"
    domains = ("amazon.jobs",)
    directness = ("ats_login", 70)
    board_patterns = (r"(?:www\.)?amazon\.jobs(?![\w.-])",)
    job_patterns = (r"(?:www\.|account\.)?amazon\.jobs/(?:[\w-]+/)?jobs/(?P<id>\w*\d+)",)
    id_field, empty_proves_board = "id_icims", False

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        query = urlencode(sorted(pair for pair in parse_qsl(at.query) if re.fullmatch(FILTERS, pair[0])), safe="[]")
        board = Board(cls.name, f"amazon/{query}".rstrip("/"), f"{SITE}/en/search?{query}".rstrip("?"), "Amazon")
        return board if first_match(cls.board_patterns, at) else None

    def list_request(self, board: Board, offset: int) -> Request:
        return _search([*parse_qsl(board.url.partition("?")[2]), ("facets[]", "business_category")], offset)

    def read_page(self, response: Response, board: Board) -> Page:
        payload, filters = read_json(response), response.meta["filters"]
        if payload.get("error"):
            raise ValueError(payload["error"])
        rows, hits = payload["jobs"], payload["hits"]
        if response.meta["offset"]:
            return Page(rows)
        # `hits` stops at the window. Business categories divide the site, and their counts do not stop.
        if hits >= WINDOW and SLICE not in dict(filters):
            counts = {
                name: count for each in payload["facets"]["business_category_facet"] for name, count in each.items()
            }
            slices = [_search([*filters[:-1], (SLICE, name)], 0) for name in counts]
            return Page(rows, max(hits, sum(counts.values())), follow=slices)
        capped = f"Amazon shows only {WINDOW:,} postings of a search" if hits >= WINDOW else None
        return Page(rows, hits, follow=[_search(filters, at) for at in range(PAGE, hits, PAGE)], shortfall=capped)

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = [read_json_field(place) for place in row.get("locations") or ()]
        first = row.get("normalized_location") or row.get("location")
        needs = [(f"{kind.title()} qualifications", row.get(f"{kind}_qualifications")) for kind in NEEDS]
        return Posting(
            source_id=row["id_icims"],
            title=row["title"],
            url=SITE + (row.get("job_path") or f"/en/jobs/{row['id_icims']}"),
            company="Amazon",
            location=join(first, *(dig(place, "normalizedLocation") for place in places), by="; "),
            description_html=sections([(None, row.get("description")), *needs]),
            posted_at=parse_time(row.get("posted_date")),
            department=row.get("job_category"),
            employment_type=row.get("job_schedule_type"),
            workplace="remote" if any(dig(place, "type") == "VIRTUAL" for place in places) else None,
            countries=tuple(dig(place, "countryIso2a") for place in places),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return _search([("base_query", posting.source_id)], 0)

    def is_gone(self, response: Response) -> bool:
        return bool(read_json(response)["jobs"] == [])

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        return {each.source_id: each for each in self.read_postings(response, board)}[posting.source_id]


def _search(filters: list[tuple[str, str]], offset: int) -> Request:
    query = urlencode([*filters, ("offset", offset), ("result_limit", PAGE), ("sort", "recent")], safe="[]")
    return JsonRequest(f"{SITE}/en/search.json?{query}", meta={"filters": filters, "offset": offset})
