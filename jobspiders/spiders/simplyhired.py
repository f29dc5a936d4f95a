from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.responses import text_at
from jobspiders.parsing.rows import pay_in, stated_workplace
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import TeaserSpider, cards

LINK = '[data-testid="searchSerpJobTitle"] a'


class SimplyHiredSpider(TeaserSpider):
    """SimplyHired, through the first page of a search for remote jobs.

    Checked against: real responses
    Caveats: it often returns 403. Only single cards were recorded, and no whole list.
    """

    name = "simplyhired"
    domains = ("simplyhired.com",)
    search_url = "https://www.simplyhired.com/search?q={query}&l=remote"
    board_url = search_url.format(query="")
    job_patterns = (r"(?:www\.)?simplyhired\.com/job/(?P<id>[\w-]+)",)

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(cards(response, '[data-testid="searchSerpJob"]'))

    def row_id(self, row: Any) -> str:
        return str(row.attributes["data-jobkey"] or "")

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=self.row_id(row),
            title=text_at(row, LINK) or "",
            url=f"https://www.simplyhired.com/job/{self.row_id(row)}",
            company=text_at(row, '[data-testid="companyName"]'),
            location=text_at(row, '[data-testid="searchSerpJobLocation"]'),
            workplace=stated_workplace(text_at(row, '[data-testid="remoteAttrChip-0"]')),
            pay=pay_in(text_at(row, '[data-testid="salaryChip-0"]'), "US"),
        )
