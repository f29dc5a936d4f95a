import html
from typing import Any
from urllib.parse import urljoin

from scrapy.http import Response
from selectolax.lexbor import LexborNode

from jobspiders.items import Board, Posting, utc_now
from jobspiders.parsing.dates import parse_age
from jobspiders.parsing.markup import listed, nodes_of_type
from jobspiders.parsing.responses import attribute_at, text_at
from jobspiders.parsing.rows import dig, pay_in, stated_workplace
from jobspiders.parsing.text import html_to_text
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import FULL_PAGE, RemoteSpider, cards

LINK = '[data-id="job-card-title"]'


class BuiltInSpider(RemoteSpider):
    """Built In, through the first five pages of its remote jobs. Its robots.txt bars searches.

    Checked against: real responses
    Caveats: its terms are reported to forbid automated access. A job's text is the site's summary of it.
    """

    name = "builtin"
    domains = ("builtin.com",)
    board_url = "https://builtin.com/jobs/remote"
    job_patterns = (r"(?:www\.)?builtin\.com/job/(?:[^/?#]+/)+(?P<id>\d+)",)
    latest_pages = 5

    def read_page(self, response: Response, board: Board) -> Page:
        # The summaries are in the page's JSON-LD, and all else is in its cards.
        lists = (node.get("itemListElement") for node, _ in nodes_of_type(response.text, "ItemList"))
        summaries = {self.id_in(dig(each, "url")): dig(each, "description") for some in lists for each in listed(some)}
        found = cards(response, '[data-id="job-card"]')
        rows = [(card, summaries.get(self.id_in(attribute_at(card, LINK, "href")))) for card in found]
        return self.window(response, rows, [self.board_url + "?page={page}"] if len(rows) >= FULL_PAGE else [])

    def row_id(self, row: Any) -> str:
        return self.id_in(attribute_at(row[0], LINK, "href"))

    def to_posting(self, row: Any, board: Board) -> Posting:
        card, summary = row
        posted_at, posted_before = parse_age(text_at(card, "span:has(> .fa-clock)") or "", utc_now())
        # "3 Locations" has them in its tooltip.
        tooltip = attribute_at(card, "div:has(> .fa-location-dot) + * [data-bs-title]", "data-bs-title")
        mode = _beside(card, "house-building") or ""
        return Posting(
            source_id=self.row_id(row),
            title=text_at(card, LINK) or "",
            url=urljoin(self.board_url, attribute_at(card, LINK, "href")),
            company=text_at(card, '[data-id="company-title"]'),
            location=html_to_text(tooltip).replace("\n", "; ") if tooltip else _beside(card, "location-dot"),
            description_html=html.escape(summary) if isinstance(summary, str) else None,
            posted_at=posted_at,
            posted_before=posted_before,
            seniority=_beside(card, "trophy"),
            workplace="remote" if "Remote" in mode else stated_workplace(mode),  # "Remote or Hybrid"
            pay=pay_in(_beside(card, "sack-dollar")),
        )


def _beside(card: LexborNode, icon: str) -> str | None:
    return text_at(card, f"div:has(> .fa-{icon}) + *")
