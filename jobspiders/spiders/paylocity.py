import re
from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_script_value
from jobspiders.parsing.rows import dig, join, pick
from jobspiders.parsing.urls import Address, address
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.job_pages import JobPageSpider
from jobspiders.spiders.base.source_spec import first_match

# A job's URL names no board. Nothing shows that numbered hosts share their ids, so the host stands for the tenant.
JOBS = r"(?P<slug>\d*recruiting)\.paylocity\.com/recruiting/jobs"
NO_NAME = lazy_compile(r"\s*\[\d+\]$|^(?:(?:current|jobs?|careers?|employment|open(?:ings)?|opportunities) ?)+$", re.I)


class PaylocitySpider(JobPageSpider):
    """Paylocity, through the data in its board's page, and each job's page.

    Checked against: real responses; notes only for a board that is empty or gone
    Caveats: a job's URL does not name its board; the link "View All Jobs" on its page does.
    """

    name = "paylocity"
    domains = ("paylocity.com",)
    pace = Pace(SITE.gap, slot="paylocity")
    directness = ("ats_direct", 85)
    id_field = "JobId"
    board_patterns = (rf"{JOBS}/all/(?P<guid>[0-9a-f-]{{36}})",)
    job_patterns = (rf"{JOBS}/(?:details|apply)/(?P<id>\d+)",)
    ids_per_tenant = True
    gone_redirect = "JobNotFound"
    text_selector = ".job-listing-header, .job-listing-header + div"

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        found = first_match(cls.board_patterns, at)
        return found and Board(cls.name, found["guid"], f"https://{at.host}/recruiting/jobs/All/{found['guid']}")

    @classmethod
    def boards_in(cls, url: str, html: str) -> list[Board]:
        """Find the boards that a page links to. A job's page links to its board by the path alone."""
        at = address(url)
        path = at and cls.key_at(at) and re.search(r"/recruiting/jobs/all/[0-9a-f-]{36}", html, re.I)
        board = cls.board_at(at._replace(path=path[0])) if at and path else None
        return [board] if board else []

    @classmethod
    def key_of(cls, board: Board, source_id: str) -> str:
        return cls.key(board.url.removeprefix("https://").partition(".")[0], source_id)

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(board.url)

    def read_page(self, response: Response, board: Board) -> Page:
        data = read_script_value(response.text, "window.pageData")
        rows = [row for row in Page(data["Jobs"]).rows if not dig(row, "IsInternal")]
        return Page(rows, company=NO_NAME.sub("", data.get("ModuleTitle") or ""))

    def to_posting(self, row: Any, board: Board) -> Posting:
        city, state, country = pick(row.get("JobLocation"), "City", "State", "Country")
        return Posting(
            source_id=row["JobId"],
            title=row["JobTitle"],
            url=f"{board.url.partition('/recruiting/')[0]}/Recruiting/Jobs/Details/{row['JobId']}",
            location=join(city, state) if city else row.get("LocationName"),
            posted_at=parse_time(row.get("PublishedDate")),  # the job's page is five hours off
            department=row.get("HiringDepartment"),
            workplace="remote" if row.get("IsRemote") else None,
            countries=(country,),
        )
