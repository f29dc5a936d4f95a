from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import RemoteSpider


class WorkingNomadsSpider(RemoteSpider):
    """Working Nomads, through its list of exposed jobs: some fifty of the last month.

    Checked against: real responses
    """

    name = "workingnomads"
    domains = ("workingnomads.com",)
    board_url = "https://www.workingnomads.com/jobs"
    feed_url = "https://www.workingnomads.com/api/exposed_jobs/"
    job_patterns = (r"(?:www\.)?workingnomads\.com/job/go/(?P<id>\d+)",)

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_json(response))

    def row_id(self, row: Any) -> str:
        return self.id_in(row["url"]) or row["url"]

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=self.row_id(row),
            title=row["title"],
            url=row["url"],
            company=row.get("company_name"),
            location=row.get("location"),
            description_html=row.get("description"),
            posted_at=parse_time(row.get("pub_date")),
            department=row.get("category_name"),
            workplace="remote",
        )
