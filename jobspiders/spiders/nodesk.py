from dataclasses import replace
from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.responses import attribute_at, read_html, text_at
from jobspiders.parsing.rows import join, pay_in
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import TeaserSpider, cards

CARD, LINK = "li.ais-Hits-item", 'h2 a[href^="/remote-jobs/"]'


class NoDeskSpider(TeaserSpider):
    """NoDesk, through its list of remote jobs, which a script fills in.

    Checked against: real responses
    Caveats: needs a browser. Only single cards were recorded, and no whole list.
    """

    name = "nodesk"
    domains = ("nodesk.co",)
    needs_browser, render_until = True, f"{CARD} {LINK}"
    board_url = "https://nodesk.co/remote-jobs/"
    job_patterns = (r"(?:www\.)?nodesk\.co/remote-jobs/(?P<id>[^/?#]+)",)

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(cards(response, f"{CARD}:has({LINK})"))

    def row_id(self, row: Any) -> str:
        return self.id_in(attribute_at(row, LINK, "href"))

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=self.row_id(row),
            title=text_at(row, LINK) or "",
            url=f"https://nodesk.co{attribute_at(row, LINK, 'href')}",
            company=text_at(row, "h3"),
            location=join(*(region.text() for region in row.css("h5")), by="; "),
            workplace="remote",
            employment_type=text_at(row, 'h4 a[href*="-time"], h4 a[href*="/contract"], h4 a[href*="/internship"]'),
            pay=pay_in(join(*(fact.text() for fact in row.css("h4:not(:has(a))")[1:]))),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        # The page says "Anywhere" even of a job that its card limits to one country.
        apply_url = attribute_at(read_html(response), "[data-apply-url]", "data-apply-url")
        return replace(super().read_detail(response, posting, board), location=None, countries=(), apply_url=apply_url)
