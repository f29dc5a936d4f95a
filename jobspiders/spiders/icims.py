from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import Response
from w3lib.url import add_or_replace_parameter

from jobspiders.fetch.hosts import SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pages import DEPARTMENT, EMPLOYMENT, id_in, labelled, labelled_address
from jobspiders.parsing.responses import attribute_at, read_whole_html, text_at
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import PortalSpider

HOST = r"(?!(?:www|cdn\w*|api|login|community|developer)\.)(?P<slug>[\w-]+\.icims\.com)"


class IcimsSpider(PortalSpider):
    """iCIMS, through its classic portal's search pages.

    Checked against: real responses
    Caveats: all tenants share one backend, asked every 2 s. Some bar crawlers in robots.txt.
    """

    name = "icims"
    domains = ("icims.com",)
    pace = Pace(SITE.gap, slot="icims")
    directness = ("ats_login", 65)
    search_field = "searchKeyword"
    board_url = "https://{slug}/jobs"
    board_patterns = (rf"{HOST}(?:/jobs\b|/?(?:[?#]|$))",)
    job_patterns = (rf"{HOST}/jobs/(?P<id>\d+)",)
    text_selector = ".iCIMS_Expandable_Text"

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"{board.url}/search?ss=1&in_iframe=1&pr=0")

    def search_request(self, request: Request, board: Board, words: str) -> Request:
        return (
            request.replace(url=add_or_replace_parameter(request.url, self.search_field, words)) if words else request
        )

    def read_page(self, response: Response, board: Board) -> Page:
        page = read_whole_html(response)
        cards = page.css(".iCIMS_ListingsPage li.iCIMS_JobCardItem")
        if not cards and "no jobs were found" not in (text_at(page, ".iCIMS_ListingsPage .iCIMS_ErrorMessage") or ""):
            raise ValueError("the page has neither jobs nor the notice that there are none")
        link = attribute_at(page, "link[rel=next]", "href")
        company = board.company or (text_at(page, "title") or "").partition("Job Listings at ")[2]
        return Page(cards, follow=[Request(response.urljoin(link))] if link and cards else [], company=company)

    def row_id(self, row: Any) -> str:
        return id_in(attribute_at(row, "a[href*='/jobs/']", "href"), r"/jobs/(?P<id>\d+)")

    def to_posting(self, row: Any, board: Board) -> Posting:
        fields = [(text_at(each, "dt"), text_at(each, "dd")) for each in row.css(".iCIMS_JobHeaderTag")]
        fields += [(text_at(each, ".field-label"), text_at(each, ".field-label + span")) for each in row.css(".header")]
        return Posting(
            source_id=self.row_id(row),
            title=text_at(row, "a h3") or "",
            url=f"{board.url}/{self.row_id(row)}/job",
            location=(labelled_address(fields) or "").replace(" | ", "; "),
            posted_at=parse_time(attribute_at(row, ".header span[title]", "title")),
            department=labelled(fields, DEPARTMENT),
            employment_type=labelled(fields, EMPLOYMENT),
            workplace="remote" if labelled(fields, "remote") == "Yes" else None,
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return Request(f"{board.url}/{posting.source_id}/job/job?in_iframe=1")

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        # A row's date has no zone, so the page's counts.
        job = super().read_detail(response, replace(posting, posted_at=None), board)
        return replace(job, company=posting.company, deadline=None)
