from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response
from w3lib.url import add_or_replace_parameter, url_query_parameter

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import join, pick
from jobspiders.spiders.base.board import BoardSpider, Page, Problem

BOARD = r"(?:www\.)?careers-page\.com/(?P<slug>[\w-]+)(?=[/?#]|$)"


class ManatalSpider(BoardSpider):
    """Manatal, through its open API, and else the JSON that careers-page.com loads.

    Checked against: real responses for careers-page.com; notes only for the open API and an empty board
    Caveats: there are no dates, and the employer is not named. Many boards are agencies' boards.
    """

    name = "manatal"
    domains = ("careers-page.com", "api.manatal.com")
    pace = Pace(0.5, slot="manatal")
    board_url = "https://www.careers-page.com/{slug}"
    board_patterns = (BOARD,)
    reserved_slugs = ("api", "static")
    job_patterns = (rf"{BOARD}/job/(?P<id>\w+)",)
    id_field = "hash"

    def list_request(self, board: Board, offset: int) -> Request:
        url = f"https://core.api.manatal.com/open/v3/career-page/{board.slug}/jobs/?page=1&page_size=100"
        return JsonRequest(url, meta={"has_other_route": True})

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status in (404, 410) and response.meta.get("has_other_route"):  # it has only 10 rows a page
            return JsonRequest(f"https://www.careers-page.com/api/v1.0/c/{board.slug}/jobs/?page=1")
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        payload = read_json(response)
        number = url_query_parameter(payload["next"] or "", "page")
        later = [JsonRequest(add_or_replace_parameter(response.url, "page", number))] if number else []
        return Page(payload["results"], payload["count"], follow=later)

    def to_posting(self, row: Any, board: Board) -> Posting:
        low, high, currency = pick(row, "salary_min", "salary_max", "currency_code")
        return Posting(
            source_id=row["hash"],
            title=row["position_name"],
            url=f"{board.url}/job/{row['hash']}",
            location=join(*pick(row, "city", "state", "country")) or row.get("location_display"),
            description_html=row.get("description"),
            employment_type=row.get("contract_details"),
            workplace="remote" if row.get("is_remote") else None,
            countries=(row.get("country"),),
            pay=stated_pay(low, high, currency, None) if row.get("is_salary_visible") else None,
        )
