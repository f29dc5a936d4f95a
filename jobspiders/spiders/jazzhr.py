from typing import Any
from urllib.parse import urljoin

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.pages import id_in
from jobspiders.parsing.responses import attribute_at, read_html, text_at
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.job_pages import JobPageSpider

HOST = r"(?P<slug>[\w-]+)\.applytojob\.com(?=[/?#]|$)"
JOB = r"/apply/(?:jobs/details/|(?!jobs\b|confirm\b|embed\b))(?P<id>\w+)"
# The board has two layouts: a table, and a list.
ROW = "tr[id^=row_job_], li.list-group-item:has(.list-group-item-heading a)"
LINK = "a.job_title_link, .list-group-item-heading a"
PLACE = "td:last-child:not(:first-child), li li:has(i.fa-map-marker)"


class JazzHrSpider(JobPageSpider):
    """JazzHR, through its board and each job's page.

    Checked against: real responses, reduced; notes only for an empty board and a job page without JSON-LD
    Caveats: the board has no text, date or company name. JazzHR's XML feed is not used, as it can lag by a day.
    """

    name = "jazzhr"
    domains = ("applytojob.com", "app.jazz.co")
    pace = Pace(SITE.gap, slot="jazzhr")
    board_url = "https://{slug}.applytojob.com/apply"
    board_patterns = (HOST, r"app\.jazz\.co/(?:feeds/export/jobs|widgets/\w+/create)/(?P<slug>[\w-]+)")
    reserved_slugs = ("www", "app", "api")
    job_patterns = (HOST + JOB,)
    ids_per_tenant = ids_keep_case = True
    gone_redirect = r"//(?:[\w-]+\.)?(?:jazzhr\.com|jazz\.co)\b"
    text_selector = "div.job_description, #job-description"

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"{board.url}/jobs")

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        has_no_table = response.status == 404 and response.url == f"{board.url}/jobs"
        return Request(board.url) if has_no_table else super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        page = read_html(response)
        rows = page.css(ROW)
        _, in_table, rest = response.body.rpartition(b'id="row_job_')
        is_whole = (b"</table>" if in_table else b"</html>") in rest
        # Links without rows are a layout that we do not know, and no empty board.
        is_empty = page.css_first("#job_listings_wrapper") and not page.css_first("a[href*='/jobs/details/']")
        if not is_whole or not (rows or is_empty):
            raise ValueError("no whole list of jobs")
        return Page(rows)

    def row_id(self, row: Any) -> str:
        return id_in(attribute_at(row, LINK, "href"), JOB)

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=self.row_id(row),
            title=text_at(row, LINK) or "",
            url=urljoin(board.url, attribute_at(row, LINK, "href")).partition("?")[0],
            location=text_at(row, PLACE),
            department=text_at(row, ".resumator_department"),
        )
