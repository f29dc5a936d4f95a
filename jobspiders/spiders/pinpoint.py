from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, labelled_place, pick, sections, stated_workplace
from jobspiders.spiders.base.board import BoardSpider, Page

HOST = r"(?P<slug>[\w-]+)\.pinpointhq\.com(?=[/?#]|$)"
PARTS = ("description", "key_responsibilities", "skills_knowledge_expertise", "benefits")
PAY = ("minimum", "maximum", "currency", "frequency")
SUSPECTED_CAP = 1000


class PinpointSpider(BoardSpider):
    """Pinpoint, through its postings feed.

    Checked against: real responses
    Caveats: it gives no date, country or company name. A list of exactly 1,000 may be capped, and counts as partial.
    """

    name = "pinpoint"
    domains = ("pinpointhq.com",)
    pace = Pace(0.2, slot="pinpoint")
    board_url = "https://{slug}.pinpointhq.com"
    board_patterns = (HOST,)
    reserved_slugs = ("www", "app", "api", "developers", "help", "support")
    job_patterns = (rf"{HOST}(?:/[\w-]+)?/postings/(?P<id>[0-9a-f-]{{36}})",)
    ids_per_tenant = True
    own_domain_sign = r"""(?s)\A(?=.*pinpointhq\.com).*["'](?:/[\w-]{2,5})?/postings(?:\.json|/[0-9a-f]{8}-)"""
    gone_redirect = r"//(?:www\.)?pinpointhq\.com"

    def list_request(self, board: Board, offset: int) -> Request:
        return JsonRequest(f"{board.url}/postings.json")

    def read_page(self, response: Response, board: Board) -> Page:
        rows = read_json(response)["data"]
        capped = "it lists exactly 1,000, which may be a cap" if len(rows) == SUSPECTED_CAP else None
        return Page(rows, shortfall=capped)

    def row_id(self, row: Any) -> str:
        """Return the UUID that the posting's links hold, which is not the row's `id`."""
        return str(row.get("path") or row["url"]).rstrip("/").rpartition("/")[2]

    def to_posting(self, row: Any, board: Board) -> Posting:
        # Figures can be there although the employer has hidden them.
        pay = [row.get(f"compensation_{key}") if row.get("compensation_visible") else None for key in PAY]
        return Posting(
            source_id=self.row_id(row),
            title=row["title"],
            url=row.get("url") or board.url + row["path"],
            location=labelled_place(*pick(row.get("location"), "name", "city", "province")),
            description_html=sections((row.get(f"{part}_header"), row.get(part)) for part in PARTS),
            deadline=parse_deadline(row.get("deadline_at")),
            department=dig(row, "job", "department", "name"),
            employment_type=row.get("employment_type_text") or row.get("employment_type"),
            workplace=stated_workplace(row.get("workplace_type")),
            pay=stated_pay(*pay),
        )
