import html
import re
from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.responses import read_xml
from jobspiders.parsing.rows import join
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import SiteSpider

LANGUAGE = r"(?P<language>[a-z]{2}(?:-[a-z]{2})?)(?![\w-])"
BOARD = rf"careers\.pageuppeople\.com/(?:mob/)?(?P<slug>\d+)/(?P<channel>\w+)/{LANGUAGE}"
# On an employer's domain, only the link to the application form names the account.
FORM = r"secure\.dc\d+\.pageuppeople\.com/apply/(?P<slug>\d+)/"
JOB = "{http://pageuppeople.com/}"


class PageUpSpider(SiteSpider):
    """PageUp, through its RSS feed.

    Checked against: real responses, reduced
    Caveats: the feed does not name the employer, and may outlive an employer's move to another ATS.
    """

    name = "pageup"
    domains = ("pageuppeople.com",)
    pace = Pace(0.5, slot="pageup")
    directness = ("ats_login", 65)
    board_patterns = (BOARD, rf"{FORM}.*[?&]sLanguage={LANGUAGE}")
    job_patterns = (rf"{BOARD}/job/(?P<id>\d+)", rf"{FORM}.*[?&]lJobID=(?P<id>\d+)")

    @classmethod
    def board_of(cls, parts: dict[str, str]) -> Board:
        slug = f"{parts['slug']}/{parts['channel'] or 'cw'}/{parts['language']}".lower()
        return Board(cls.name, slug, f"https://careers.pageuppeople.com/{slug}/listing/")

    def company_of(self, board: Board) -> str:
        return board.company or f"PageUp employer {board.slug.partition('/')[0]}"

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"https://careers.pageuppeople.com/{board.slug}/rss")

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_xml(response, "rss").findall("channel")[0].findall(".//item"))

    def row_id(self, row: Any) -> str:
        return str(row.findtext(f"{JOB}refNo", "").strip())

    def to_posting(self, row: Any, board: Board) -> Posting:
        text = row.findtext(f"{JOB}description") or row.findtext("description", "")
        return Posting(
            source_id=self.row_id(row),
            title=row.findtext("title"),
            url=f"https://careers.pageuppeople.com/{board.slug}/job/{self.row_id(row)}",
            location=_places(row.findtext(f"{JOB}location", "")),
            description_html=text if "<" in text else html.unescape(text),  # some feeds escape it twice
            posted_at=parse_time(row.findtext("pubDate")),
            deadline=parse_deadline(row.findtext(f"{JOB}closingDate")),
            department=row.findtext(f"{JOB}category"),
            employment_type=row.findtext(f"{JOB}workType"),
        )


def _places(location: str) -> str | None:
    """Turn "VIC|Melbourne,WA|Perth" into "Melbourne, VIC; Perth, WA". A comma that starts no region stays."""
    places = re.split(r",(?=[^,|]*\|)", location)
    return join(*(join(*reversed(place.split("|"))) for place in places), by="; ")
