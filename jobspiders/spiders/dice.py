from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting, utc_now
from jobspiders.parsing.dates import parse_age
from jobspiders.parsing.responses import text_at
from jobspiders.parsing.rows import pay_in
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import TeaserSpider, cards

CARD = '[data-testid="job-card"]'


class DiceSpider(TeaserSpider):
    """Dice, through the first page of a search for remote jobs.

    Checked against: real responses
    Caveats: needs a browser. Its robots.txt bars searches, so it is read only once www.dice.com is a permitted host.
    The search also returns jobs on site. Only single cards were recorded, and no whole list.
    """

    name = "dice"
    domains = ("dice.com",)
    needs_browser, render_until = True, CARD
    search_url = "https://www.dice.com/jobs?q={query}&filters.isRemote=true"
    board_url = search_url.format(query="")
    job_patterns = (r"(?:www\.)?dice\.com/job-detail/(?P<id>[0-9a-f-]{36})",)

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(cards(response, CARD))

    def row_id(self, row: Any) -> str:
        return str(row.attributes["data-job-guid"] or "")

    def to_posting(self, row: Any, board: Board) -> Posting:
        place, _, age = next((line.text() for line in row.css("p") if "•" in line.text()), "").rpartition("•")
        posted_at, posted_before = parse_age(age, utc_now())
        return Posting(
            source_id=self.row_id(row),
            title=text_at(row, '[data-testid="job-search-job-detail-link"]') or "",
            url=f"https://www.dice.com/job-detail/{self.row_id(row)}",
            company=text_at(row, '[data-testid="job-card-company-name"]'),
            location=place,
            posted_at=posted_at,
            posted_before=posted_before,
            employment_type=text_at(row, "#employmentType-label"),
            pay=pay_in(text_at(row, "#salary-label"), "US"),
        )
