from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import span, stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, pick, sections
from jobspiders.spiders.base.board import BoardSpider, Page

API = "https://api.rippling.com/platform/api/ats/v1/board"
HOST = r"ats(?:\.us1)?\.rippling\.com"
# A language such as en-GB may come first, but "go-to/jobs" is a board.
BOARD = rf"{HOST}/(?:[a-z]{{2}}-\w{{2,3}}/(?!jobs(?![\w.-]|/jobs)))?(?:embed/)?(?P<slug>[\w.%-]+)"
PAY = ("rangeStart", "rangeEnd", "currency", "frequency")


class RipplingSpider(BoardSpider):
    """Rippling, through its Job Board API.

    Checked against: real responses; notes only for pay
    Caveats: the list has no text, date or company name, and repeats a job for each of its places.
    """

    name = "rippling"
    domains = ("ats.rippling.com", "ats.us1.rippling.com", "api.rippling.com")
    id_field = "uuid"
    board_url = "https://ats.rippling.com/{slug}/jobs"
    board_patterns = (r"[\w.]+\.rippling\.com/(?:platform/api/ats/v1|api/v2)/board/(?P<slug>[\w.%-]+)", BOARD)
    reserved_slugs = ("api", "platform", "internal", "_next")
    job_patterns = (rf"{BOARD}/jobs/(?P<id>[0-9a-f-]{{36}})",)
    ids_per_tenant = True

    def list_request(self, board: Board, offset: int) -> Request:
        return JsonRequest(f"{API}/{board.slug}/jobs")

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return JsonRequest(f"{API}/{board.slug}/jobs/{posting.source_id}")

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_json(response))

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        return self.to_posting(read_json(response), board)

    def to_posting(self, row: Any, board: Board) -> Posting:
        tiers = row.get("payRangeDetails") or ()
        return Posting(
            source_id=row["uuid"],
            title=row["name"],
            url=f"{board.url}/{row['uuid']}",
            company=row.get("companyName"),
            location=join(dig(row, "workLocation", "label"), *(row.get("workLocations") or ()), by="; "),
            description_html=sections((None, dig(row, "description", part)) for part in ("company", "role")),
            posted_at=parse_time(row.get("createdOn")),
            department=dig(row, "department", "label"),
            employment_type=dig(row, "employmentType", "id"),  # `id` holds the words, and `label` the code
            pay=span(stated_pay(*pick(tier, *PAY)) for tier in tiers),
        )
