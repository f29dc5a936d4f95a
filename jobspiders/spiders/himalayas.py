from typing import Any
from urllib.parse import quote_plus

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.markup import listed
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import join
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import RemoteSpider

API = "https://himalayas.app/jobs/api"
PAGE_SIZE = 20  # the most that it gives


class HimalayasSpider(RemoteSpider):
    """Himalayas, through its API: the 200 newest jobs, or as many for each query.

    Docs: https://himalayas.app/api
    Checked against: real responses
    Caveats: it lists some 90,000 jobs, so set queries.
    Attribution: name Himalayas as the source, and link to the job's page there. Do not pass its jobs to other boards.
    """

    name = "himalayas"
    domains = ("himalayas.app",)
    board_url = "https://himalayas.app/jobs"
    search_url = "https://himalayas.app/jobs?q={query}"
    job_patterns = (r"(?:www\.)?himalayas\.app/companies/(?P<id>[^/?#]+/jobs/[^/?#]+)",)
    latest_pages = 10

    def list_request(self, board: Board, offset: int) -> Request:
        if board.slug == self.name:
            return JsonRequest(f"{API}?limit={PAGE_SIZE}&offset={offset}")
        return JsonRequest(f"{API}/search?q={quote_plus(board.slug)}&sort=recent&page={offset // PAGE_SIZE + 1}")

    def read_page(self, response: Response, board: Board) -> Page:
        body = read_json(response)
        # A search has short pages before its end.
        offset = response.meta.get("page", 1) * PAGE_SIZE
        following = [self.list_request(board, offset).url] if offset < (body.get("totalCount") or 0) else []
        if board.slug == self.name and body.get("nextCursor"):
            following = [f"{API}?limit={PAGE_SIZE}&cursor={quote_plus(body['nextCursor'])}"]
        return self.window(response, body["jobs"], following)

    def row_id(self, row: Any) -> str:
        return self.id_in(row["guid"]) or row["guid"]

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=self.row_id(row),
            title=row["title"],
            url=row["guid"],
            company=row.get("companyName"),
            location=join(*listed(row.get("locationRestrictions")), by="; "),
            description_html=row.get("description"),
            posted_at=parse_time(row.get("pubDate")),
            deadline=parse_deadline(row.get("expiryDate")),
            employment_type=row.get("employmentType"),
            seniority=join(*listed(row.get("seniority"))),
            workplace="remote",
            countries=tuple(listed(row.get("locationRestrictions"))),
            pay=stated_pay(*map(row.get, ("minSalary", "maxSalary", "currency", "salaryPeriod"))),
            apply_url=None if self.id_in(row.get("applicationLink")) else row.get("applicationLink"),
        )
