from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time, split_clock
from jobspiders.parsing.mixed_encoding import decode_mixed
from jobspiders.parsing.pages import PAY, labelled
from jobspiders.parsing.responses import read_html, read_xml, text_at
from jobspiders.parsing.rows import join, pay_in, stated_workplace
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.job_pages import JobPageSpider


class HrmDirectSpider(JobPageSpider):
    """ClearCompany, through the XML feed of its board on hrmdirect.com, and each job's page.

    Checked against: a real feed, reduced; notes only for a job's page and an empty board
    Caveats: robots.txt bars clearcompany.com, so a board there is read on hrmdirect.com, where about one in ten has
    another name. The feed of a board with thousands of jobs may time out.
    """

    name = "hrmdirect"
    domains = ("hrmdirect.com", "clearcompany.com")
    pace = Pace(1.0, slot="hrmdirect")
    board_url = "https://{slug}.hrmdirect.com/employment/job-openings.php"
    board_patterns = (
        r"apply\.clearcompany\.com/(?P<slug>[\w-]+)",
        r"(?P<slug>[\w-]+)\.(?:hrmdirect|clearcompany)\.com(?=[/?#]|$)",
    )
    reserved_slugs = ("www", "api", "app", "apply", "blog", "careers-api", "careers-content", "info", "reports")
    job_patterns = (r"[\w-]+\.hrmdirect\.com/[^?#]*\?(?:[^#]*&)?req(?:_id)?=(?P<id>\d+)",)
    text_selector = "div.jobDesc"

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"https://{board.slug}.hrmdirect.com/employment/xml.php")

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_xml(decode_mixed(response.body).encode(), "source").findall(".//job"))

    def row_id(self, row: Any) -> str:
        return str(row.findtext("referencenumber", "").strip())

    def to_posting(self, row: Any, board: Board) -> Posting:
        day, _ = split_clock(row.findtext("date", ""))  # its hour and zone are wrong
        return Posting(
            source_id=self.row_id(row),
            title=row.findtext("title"),
            url=f"https://{board.slug}.hrmdirect.com/employment/job-opening.php?req={self.row_id(row)}",
            company=row.findtext("company"),
            location=join(row.findtext("city"), row.findtext("state")) or row.findtext("office"),
            description_html=row.findtext("descriptionrich"),
            is_excerpt=True,  # it is cut at 1,000 characters
            posted_at=parse_time(day),
            department=row.findtext("department"),
            workplace=stated_workplace(row.findtext("office")),
            countries=(row.findtext("country"),),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        response = response.replace(body=decode_mixed(response.body), encoding="utf-8")
        rows = read_html(response).css("tr:has(> .viewFieldName)")
        fields = [(text_at(row, ".viewFieldName"), text_at(row, ".viewFieldValue")) for row in rows]
        job = super().read_detail(response, posting, board)
        return replace(job, pay=job.pay or pay_in(labelled(fields, PAY), "US"))

    def is_gone(self, response: Response) -> bool:
        return b"jobDesc" not in response.body
