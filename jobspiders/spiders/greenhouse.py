from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Pay, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.pay.money import span, stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, from_cents, pick, stated_workplace, unescape_markup
from jobspiders.parsing.words import whole_words
from jobspiders.spiders.base.board import BoardSpider, Page

API = "https://boards-api.greenhouse.io/v1/boards"
HOST = r"(?:job-)?boards(?:\.eu|\.anz)?\.greenhouse\.io"
NOT_BASE_PAY = ("bonus", "commission", "equity", "incentive", "on target", "OTE", "variable")


class GreenhouseSpider(BoardSpider):
    """Greenhouse, through its Job Board API.

    Docs: https://developers.greenhouse.io/job-board.html
    Checked against: real responses
    Caveats: boards are listed without text, which makes the response 14 times smaller.
    """

    name = "greenhouse"
    domains = ("greenhouse.io",)
    on_any_host = True
    directness = ("ats_direct", 95)
    board_url = "https://job-boards.greenhouse.io/{slug}"
    board_patterns = (
        rf"{HOST}/embed/.*[?&]for=(?P<slug>[\w.-]+)",
        rf"{HOST}/(?P<slug>[\w.-]+)",
        r"(?:boards-)?api\.greenhouse\.io/v1/boards/(?P<slug>[\w.-]+)",
    )
    embed_patterns = (r"""\b(?:boardToken|urlToken)["']?\s*:\s*["'](?P<slug>[\w.-]+)""",)
    reserved_slugs = ("embed",)
    job_patterns = (
        rf"{HOST}/[^/]+/jobs/(?P<id>\d+)",
        rf"{HOST}/embed/job_app.*[?&]token=(?P<id>\d+)",
        r".*[?&]gh_jid=(?P<id>\d+)",
    )

    def list_request(self, board: Board, offset: int) -> Request:
        return JsonRequest(f"{API}/{board.slug}/jobs?pay_transparency=true")

    def text_listings(self, board: Board, missing: int) -> list[Request]:
        return [JsonRequest(f"{API}/{board.slug}/jobs?content=true&pay_transparency=true")] if missing > 1 else []

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return JsonRequest(f"{API}/{board.slug}/jobs/{posting.source_id}?pay_transparency=true")

    def read_page(self, response: Response, board: Board) -> Page:
        payload = read_json(response)
        return Page(payload["jobs"], total=dig(payload, "meta", "total"))

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        return self.to_posting(read_json(response), board)

    def to_posting(self, row: Any, board: Board) -> Posting:
        custom = {str(dig(field, "name")).lower(): dig(field, "value") for field in row.get("metadata") or ()}
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=row.get("absolute_url") or f"{board.url}/jobs/{row['id']}",
            company=row.get("company_name"),
            location=dig(row, "location", "name"),
            description_html=unescape_markup(row.get("content") or ""),
            posted_at=parse_time(row.get("first_published")),
            deadline=parse_deadline(row.get("application_deadline")),
            department=dig(row, "departments", 0, "name"),
            employment_type=custom.get("employment type"),
            workplace=stated_workplace(custom.get("location type") or custom.get("workplace type")),
            edition=row.get("updated_at"),
            pay=span(map(_tier, row.get("pay_input_ranges") or ())),
        )


def _tier(tier: Any) -> Pay | None:
    """Return the pay of one tier. Amounts are in cents, and only the title hints at the period."""
    title = dig(tier, "title") or ""
    low, high = map(from_cents, pick(tier, "min_cents", "max_cents"))
    is_extra = whole_words(NOT_BASE_PAY).search(title) and not whole_words(("base", "salary")).search(title)
    return None if is_extra else stated_pay(low, high, dig(tier, "currency_type"), title)
