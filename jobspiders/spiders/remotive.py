from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import join, pay_in
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import RemoteSpider

_TRACKING_PIXEL = lazy_compile(r'<img src="https://remotive\.com/job/track/[^<>]*>')


class RemotiveSpider(RemoteSpider):
    """Remotive, through its API, four times a day at most. Jobs appear there a day late.

    Docs: https://github.com/remotive-com/remote-jobs-api
    Checked against: real responses
    Caveats: its robots.txt bars the API, so it is read only once remotive.com is a permitted host.
    Attribution: name Remotive as the source, and link to the job's page there. Do not pass its jobs to other boards.
    """

    name = "remotive"
    domains = ("remotive.com",)
    min_interval = 6 * 3600
    board_url = "https://remotive.com"
    feed_url = "https://remotive.com/api/remote-jobs"
    job_patterns = (r"(?:www\.)?remotive\.com/remote-jobs/[^/]+/[^/?#]*-(?P<id>\d+)(?![^/?#])",)

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_json(response)["jobs"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=row["url"],
            company=row.get("company_name"),
            location=row.get("candidate_required_location"),
            description_html=_TRACKING_PIXEL.sub("", join(row.get("description")) or ""),
            posted_at=parse_time(row.get("publication_date")),
            department=row.get("category"),
            employment_type=row.get("job_type"),
            workplace="remote",
            pay=pay_in(row.get("salary")),
        )
