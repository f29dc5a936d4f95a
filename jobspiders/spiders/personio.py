from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_xml
from jobspiders.parsing.rows import join, sections
from jobspiders.parsing.urls import Address
from jobspiders.spiders.base.board import BoardSpider, Page, Problem
from jobspiders.spiders.base.source_spec import first_match

HOST = r"(?P<slug>[\w-]+)\.jobs\.personio\.(?P<tld>de|com)(?=[/?#]|$)"
SALARY = ("min", "max", "currencyCode", "type")


class PersonioSpider(BoardSpider):
    """Personio, through its XML feed.

    Docs: https://developer.personio.de/docs/retrieving-open-job-positions
    Checked against: real responses
    Caveats: the employer must switch the feed on. A position has text only in the languages it was written in.
    """

    name = "personio"
    domains = ("jobs.personio.de", "jobs.personio.com")
    pace = Pace(0.2, slot="personio")
    board_url = "https://{slug}.jobs.personio.de"
    board_patterns = (HOST,)
    job_patterns = (rf"{HOST}/job/(?P<id>\d+)",)
    ids_per_tenant = True

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        found = first_match(cls.board_patterns, at)
        return Board(cls.name, found["slug"], f"https://{at.host}") if found else None

    def list_request(self, board: Board, offset: int) -> Request:
        return _feed(f"{board.url}/xml")

    def text_listings(self, board: Board, missing: int) -> list[Request]:
        return [_feed(f"{board.url}/xml?language={language}") for language in ("en", "de", "es", "nl", "fr")]

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status not in (307, 404):
            return super().on_error(response, board)
        # A few boards are served on only one of the two domains.
        if response.url.startswith(f"{board.url}/"):
            other = "com" if board.url.endswith(".de") else "de"
            return _feed(response.url.replace(board.url, f"https://{board.slug}.jobs.personio.{other}"))
        return Problem("not_run", f"HTTP {response.status}: the board is gone, or its XML feed is switched off", 404)

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_xml(response, "workzag-jobs").findall(".//position"))

    def row_id(self, row: Any) -> str:
        return str(row.findtext("id", "").strip())

    def to_posting(self, row: Any, board: Board) -> Posting:
        offices = row.findtext("office"), *(office.text for office in row.findall("additionalOffices/office"))
        parts = row.findall("jobDescriptions/jobDescription")
        contract = row.findtext("employmentType")
        return Posting(
            source_id=self.row_id(row),
            title=row.findtext("name"),
            url=f"{board.url}/job/{self.row_id(row)}",
            company=row.findtext("subcompany"),
            location=join(*offices, by="; "),
            description_html=sections((part.findtext("name"), part.findtext("value")) for part in parts),
            posted_at=parse_time(row.findtext("createdAt")),
            department=row.findtext("department"),
            employment_type=row.findtext("schedule") if contract == "permanent" else contract,
            seniority=row.findtext("seniority"),
            pay=stated_pay(*(row.findtext(f"salaryInformation/{key}") for key in SALARY)),
        )


def _feed(url: str) -> Request:
    # A board that is gone redirects to Personio's own site, which returns 429 to every crawler.
    return Request(url, meta={"dont_redirect": True})
