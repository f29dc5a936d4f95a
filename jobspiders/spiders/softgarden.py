import re
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import API, SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.jobposting import from_schema
from jobspiders.parsing.responses import read_html, read_json, text_at
from jobspiders.parsing.rows import join
from jobspiders.parsing.urls import Address
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.job_pages import JobPageSpider
from jobspiders.spiders.base.source_spec import first_match

HOST = r"(?P<slug>[\w-]+)\.(?:softgarden\.io|(?P<career>career)\.softgarden\.de)(?=[/?#]|$)"
CLASSIC, CAREER_SITE = ".softgarden.io", "@career"
ALL_IDS = lazy_compile(rb"complete_job_id_list\s*=[\s\w=]*\[([^\]]*)\]")


class SoftgardenSpider(JobPageSpider):
    """softgarden, through a career site's schema.org feed, or a classic board's page and each job's page.

    Checked against: real responses for the feed, less its text; notes only for the classic board
    Caveats: a name on one kind of host need not exist on the other. The feed does not say whether a job is remote.
    """

    name = "softgarden"
    domains = ("softgarden.io", "career.softgarden.de")
    board_patterns = (HOST,)
    reserved_slugs = ("www", "api", "app", "static", "cdn", "jobdb", "certificate", "matomo")
    job_patterns = (rf"{HOST}/jobs?/(?P<id>\d+)",)
    ids_per_tenant = True
    own_domain_sign = r"pcw-cdn\.softgarden\.de|/jobs\.feed\.json"

    @classmethod
    def pace_at(cls, host: str) -> Pace:
        return Pace(SITE.gap, slot="softgarden") if host.endswith(CLASSIC) else Pace(API.gap, slot="softgarden-feeds")

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        found = first_match(cls.board_patterns, at)
        if not found or found["slug"] in cls.reserved_slugs:
            return None
        return Board(cls.name, found["slug"] + (CAREER_SITE if found["career"] else ""), f"https://{at.host}")

    @classmethod
    def key_of(cls, board: Board, source_id: str) -> str:
        return cls.key(board.slug.removesuffix(CAREER_SITE), source_id)

    def list_request(self, board: Board, offset: int) -> Request:
        if board.url.endswith(CLASSIC):
            return Request(f"{board.url}/de/vacancies")
        return JsonRequest(f"{board.url}/jobs.feed.json")

    def read_page(self, response: Response, board: Board) -> Page:
        if not board.url.endswith(CLASSIC):
            feed = read_json(response)
            return Page(feed["dataFeedElement"], total=feed.get("numberOfItems"))
        ids = set(re.findall(rb"\d+", ALL_IDS.findall(response.body)[0]))
        return Page(read_html(response).css("div.matchElement[id^=job_id_]"), total=len(ids))

    def row_id(self, row: Any) -> str:
        if isinstance(row, dict):
            return str(row["item"]["identifier"]["value"] or "")
        return str(row.id.removeprefix("job_id_"))

    def to_posting(self, row: Any, board: Board) -> Posting:
        if isinstance(row, dict):
            url = row["item"].get("url") or f"{board.url}/jobs/{self.row_id(row)}"  # it may lead to another ATS
            return replace(from_schema(row["item"], url), source_id=self.row_id(row), url=url, deadline=None)
        places = [place.text() for place in row.css(".ProjectGeoLocationCity .location-view-item")]
        return Posting(
            source_id=self.row_id(row),
            title=text_at(row, ".title a") or "",
            url=f"{board.url}/job/{self.row_id(row)}?l=de",
            company=text_at(row, ".sg_company_id"),
            location=join(*(place.strip(", \n") for place in places), by="; ")
            or text_at(row, ".ProjectGeoLocationCity"),
            department=text_at(row, ".jobcategory"),
            seniority=text_at(row, ".audience"),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        # `validThrough` is always two years ahead.
        return replace(super().read_detail(response, posting, board), deadline=None)
