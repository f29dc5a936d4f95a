import re
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Pay, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, pick, places_in
from jobspiders.spiders.base.board import BoardSpider, Page

BOARD = r"careers\.hireology\.com/(?P<slug>[\w-]+)(?=[/?#]|$)"
PAGE_SIZE = 100


class HireologySpider(BoardSpider):
    """Hireology, through the JSON that its careers pages load.

    Checked against: notes only
    """

    name = "hireology"
    domains = ("hireology.com",)
    pace = Pace(0.6, slot="hireology")
    board_url = "https://careers.hireology.com/{slug}"
    board_patterns = (BOARD, r"api\.hireology\.com/v2/public/careers/(?P<slug>[\w-]+)")
    reserved_slugs = ("sitemaps", "static", "assets")
    job_patterns = (rf"{BOARD}/(?P<id>\d+)",)
    page_size = PAGE_SIZE

    def list_request(self, board: Board, offset: int) -> Request:
        return _page_request(board, 1)

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        return _page_request(board, response.meta["number"] + 1)

    def read_page(self, response: Response, board: Board) -> Page:
        payload = read_json(response)
        return Page(payload["data"], payload.get("count"))

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=row["id"],
            title=row["name"],
            url=f"{board.url}/{row['id']}/description",
            company=dig(row, "organization", "name"),
            location=places_in(row.get("locations") or (), "city", "state"),
            description_html=row.get("job_description"),
            posted_at=parse_time(row.get("created_at")),
            department=dig(row, "job_family", "name"),
            employment_type=row.get("employment_status"),
            workplace="remote" if row.get("remote") else None,
            pay=_pay(row.get("compensation"), dig(row, "locations", 0, "zip_code")),
        )


def _page_request(board: Board, number: int) -> Request:
    query = f"page={number}&page_size={PAGE_SIZE}&sort=jobs.created_at&sort_dir=desc"
    return JsonRequest(f"https://api.hireology.com/v2/public/careers/{board.slug}?{query}", meta={"number": number})


def _pay(stated: Any, postal_code: object) -> Pay | None:
    """Return the range or the single amount, whichever the employer chose."""
    # No currency is stated. Its employers are in the US and Canada, whose postal codes have letters.
    currency = "USD" if re.match(r"\d{5}", str(postal_code)) else None
    low, high, amount, period = pick(stated, "comp_range_min", "comp_range_max", "comp_single_amount", "comp_period")
    as_range, as_amount = stated_pay(low, high, currency, period), stated_pay(amount, amount, currency, period)
    return (as_amount or as_range) if dig(stated, "is_comp_range") is False else (as_range or as_amount)
