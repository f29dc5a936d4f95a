from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, sections, stated_workplace
from jobspiders.spiders.base.board import BoardSpider, Page

BOARD = r"jobs\.gem\.com/(?P<slug>[\w.%-]+)"


class GemSpider(BoardSpider):
    """Gem, through its Job Board API.

    Checked against: real responses
    Caveats: it gives no company name, and pay only where the text states it.
    """

    name = "gem"
    domains = ("jobs.gem.com", "api.gem.com")
    board_url = "https://jobs.gem.com/{slug}"
    board_patterns = (BOARD, r"api\.gem\.com/job_board/v0/(?P<slug>[\w.%-]+)")
    reserved_slugs = ("api",)
    job_patterns = (rf"{BOARD}/(?P<id>\d+|[\w-]{{16,}})(?![\w-])",)
    ids_per_tenant = True
    ids_keep_case = True

    def list_request(self, board: Board, offset: int) -> Request:
        return JsonRequest(f"https://api.gem.com/job_board/v0/{board.slug}/job_posts/")

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_json(response))

    def to_posting(self, row: Any, board: Board) -> Posting:
        # `location` is the first office alone, and can be blank.
        offices = (dig(office, "location", "name") or dig(office, "name") for office in row.get("offices") or ())
        kind = row.get("location_type")
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=f"{board.url}/{row['id']}",
            location=join(dig(row, "location", "name"), *offices, by="; "),
            description_html=sections([(None, row.get("content") or row.get("content_plain"))]),
            posted_at=parse_time(row.get("first_published_at")),
            department=dig(row, "departments", 0, "name"),
            employment_type=row.get("employment_type"),
            workplace="onsite" if kind == "in_office" else stated_workplace(kind),
        )
