from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.responses import read_xml
from jobspiders.parsing.rows import join
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import RemoteSpider

CATEGORIES = (
    *("remote-back-end-programming", "remote-front-end-programming", "remote-full-stack-programming"),
    *("remote-devops-sysadmin", "remote-design", "remote-product", "remote-customer-support"),
    *("remote-sales-and-marketing", "remote-management-and-finance", "all-other-remote"),
)
_BEFORE_COUNTRY = lazy_compile("(?:,? and |, )?[\U0001f1e6-\U0001f1ff]{2}")  # its flag


class WeWorkRemotelySpider(RemoteSpider):
    """We Work Remotely, through its RSS feeds.

    Docs: https://weworkremotely.com/remote-job-rss-feed
    Checked against: real responses
    Caveats: the main feed holds ten jobs a category, so each category's feed is read whenever it changes.
    Attribution: name We Work Remotely as the source, and link to the job's page there.
    """

    name = "weworkremotely"
    domains = ("weworkremotely.com",)
    board_url = "https://weworkremotely.com"
    job_patterns = (r"(?:www\.)?weworkremotely\.com/(?:remote-jobs|listings)/(?P<id>[^/?#]+)",)
    latest_pages = 2

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"{self.board_url}/remote-jobs.rss")

    def read_page(self, response: Response, board: Board) -> Page:
        items = read_xml(response, "rss").find("channel").iter("item")
        rows = [{field.tag: (field.text or "").strip() for field in item} for item in items]
        return self.window(response, rows, (f"{self.board_url}/categories/{each}-jobs.rss" for each in CATEGORIES))

    def row_id(self, row: Any) -> str:
        return self.id_in(row["link"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        company, colon, title = row["title"].partition(": ")
        # `country` limits a job even where `region` is "Anywhere in the World". `state` is the employer's seat.
        countries = _BEFORE_COUNTRY.split(row.get("country", ""))
        return Posting(
            source_id=self.row_id(row),
            title=title if colon else company,
            url=row["link"],
            company=company if colon else None,
            location=join(*countries, by="; ") or row.get("region"),
            description_html=row.get("description"),
            posted_at=parse_time(row.get("pubDate")),
            deadline=parse_deadline(row.get("expires_at")),
            department=row.get("category"),
            employment_type=row.get("type"),
            workplace="remote",
        )
