from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting, utc_now
from jobspiders.parsing.dates import parse_age
from jobspiders.parsing.responses import text_at
from jobspiders.parsing.rows import join
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import FULL_PAGE, TeaserSpider, cards


class RemotelyDeSpider(TeaserSpider):
    """remotely.de, through the first five pages of its list.

    Checked against: real responses
    Caveats: only single cards were recorded, and no whole list.
    """

    name = "remotelyde"
    domains = ("remotely.de",)
    board_url = "https://www.remotely.de/remote-jobs"
    job_patterns = (r"(?:www\.)?remotely\.de/job/(?P<id>[^/?#]+)",)
    latest_pages = 5

    def read_page(self, response: Response, board: Board) -> Page:
        rows = cards(response, 'a[href^="/job/"]:has(h3)')
        return self.window(response, rows, [self.board_url + "/seite/{page}"] if len(rows) >= FULL_PAGE else [])

    def row_id(self, row: Any) -> str:
        return self.id_in(row.attributes["href"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        # A row has "Company · Place". A featured card has the company alone, and a badge such as "Nur DE".
        company, *place = (text_at(row, "p.truncate") or text_at(row, "span.truncate") or "").rsplit(" · ", 1)
        badges = [badge.text().strip(" ·") for badge in row.css("span.text-accent-search")]
        posted_at, posted_before = parse_age(text_at(row, "span.text-text-muted") or "", utc_now())
        return Posting(
            source_id=self.row_id(row),
            title=text_at(row, "h3") or "",
            url=f"https://www.remotely.de{row.attributes['href']}",
            company=company,
            location=join(*place),
            posted_at=posted_at,
            posted_before=posted_before,
            workplace="remote" if "Vollständig remote" in badges else None,
            countries=tuple(badge.removeprefix("Nur ") for badge in badges if badge.startswith("Nur ")),
        )
