import re
from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.markup import listed
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import join
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.remote_board import RemoteSpider


class JobicySpider(RemoteSpider):
    """Jobicy, through its API: the hundred newest jobs, once an hour at most.

    Docs: https://jobi.cy/apidocs
    Checked against: real responses
    Attribution: credit Jobicy with a direct link, and send applicants to the job's page there.
    """

    name = "jobicy"
    domains = ("jobicy.com",)
    min_interval = 3600
    board_url = "https://jobicy.com"
    feed_url = "https://jobicy.com/api/v2/remote-jobs?count=100"
    job_patterns = (r"(?:www\.)?jobicy\.com/jobs/(?P<id>\d+)",)

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status == 404 and re.search(rb'"jobs":\s*\[\s*\]', response.body):
            return Problem("empty", "")  # this is how it says that it has no jobs
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_json(response)["jobs"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=row["id"],
            title=row["jobTitle"],
            url=row["url"],
            company=row.get("companyName"),
            location=row.get("jobGeo"),
            description_html=row.get("jobDescription"),
            posted_at=parse_time(row.get("pubDate")),
            department=join(*listed(row.get("jobIndustry"))),
            employment_type=join(*listed(row.get("jobType"))),
            seniority=row.get("jobLevel"),
            workplace="remote",
            pay=stated_pay(*map(row.get, ("salaryMin", "salaryMax", "salaryCurrency", "salaryPeriod"))),
        )
