from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.markup import listed
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import RemoteSpider

API = "https://www.arbeitnow.com/api/job-board-api"


class ArbeitnowSpider(RemoteSpider):
    """Arbeitnow, through the first five pages of its API. Most of its jobs are on site, in Germany.

    Docs: https://www.arbeitnow.com/blog/job-board-api
    Checked against: notes only
    Attribution: link back to Arbeitnow.
    """

    name = "arbeitnow"
    domains = ("arbeitnow.com", "arbeitnow.fr")
    board_url = "https://www.arbeitnow.com"
    feed_url = f"{API}?page=1"
    job_patterns = (r"(?:www\.)?arbeitnow\.\w+/jobs/companies/[^/]+/(?P<id>[^/?#]+)",)
    id_field = "slug"
    latest_pages = 5

    def read_page(self, response: Response, board: Board) -> Page:
        body = read_json(response)
        return self.window(response, body["data"], [API + "?page={page}"] if dig(body, "links", "next") else [])

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=row["slug"],
            title=row["title"],
            url=row["url"],
            company=row.get("company_name"),
            location=row.get("location"),
            description_html=row.get("description"),
            posted_at=parse_time(row.get("created_at")),
            employment_type=join(*listed(row.get("job_types"))),
            workplace="remote" if row.get("remote") else None,  # it is false on some remote jobs too
        )
