from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting, Workplace
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.jobposting import from_schema
from jobspiders.parsing.pages import id_in
from jobspiders.parsing.responses import read_json, read_xml
from jobspiders.parsing.rows import join
from jobspiders.spiders.base.board import BoardSpider, Page, Problem

HOST = r"(?P<slug>[\w-]+(?:\.[a-z]{2})?)\.teamtailor\.com(?=[/?#]|$)"
JOB = r"/jobs/(?P<id>\d+)"
RSS_PAGE = 100
# "none" is not on-site: it is what a job has whose employer has not said.
WORKPLACES: dict[str, Workplace] = {"fully": "remote", "hybrid": "hybrid", "onsite": "onsite"}


class TeamtailorSpider(BoardSpider):
    """Teamtailor, through its RSS feed, and else its JSON Feed.

    Checked against: real responses; notes only for the paging of the RSS feed
    Caveats: only the RSS feed says whether a job is remote, and only the JSON Feed has a field for pay.
    """

    name = "teamtailor"
    domains = ("teamtailor.com",)
    pace = Pace(0.2, slot="teamtailor")
    board_url = "https://{slug}.teamtailor.com"
    board_patterns = (HOST,)
    reserved_slugs = ("www", "api", "app", "support", "docs", "tt", "api.na", "app.na", "tt.na")
    job_patterns = (rf"{HOST}(?:/[\w-]+)?{JOB}",)
    ids_per_tenant = True
    own_domain_sign = r"teamtailor-cdn\.com/assets/"  # an ordinary page that embeds the widget has other paths

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"{board.url}/jobs.rss?per_page={RSS_PAGE}&offset={offset}", meta={"offset": offset})

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        # A healthy RSS feed returns 400 now and then.
        if response.status in (400, 404) and response.meta.get("offset") == 0:
            return JsonRequest(f"{board.url}/jobs.json")
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        if response.body.lstrip().startswith(b"{"):
            feed = read_json(response)
            query = urlsplit(feed.get("next_url") or "").query
            later = [JsonRequest(f"{board.url}/jobs.json?{query}")] if feed.get("next_url") else []
            return Page(feed["items"], follow=later, company=feed.get("title"))
        channel = read_xml(response, "rss").findall("channel")[0]
        rows, first = channel.findall(".//item"), channel.findtext("item/link")
        if rows and first == response.meta.get("first_before"):
            return Page(rows, shortfall="its pages repeat")
        following = self.list_request(board, response.meta.get("offset", 0) + len(rows))
        following.meta["first_before"] = first
        return Page(rows, follow=[following] if len(rows) >= RSS_PAGE else [], company=channel.findtext("title"))

    def row_id(self, row: Any) -> str:
        """Return the id in the posting's link. Both feeds use a UUID as id, which is in no link."""
        return id_in(row["url"] if isinstance(row, dict) else row.findtext("link"), JOB)

    def to_posting(self, row: Any, board: Board) -> Posting:
        if isinstance(row, dict):
            node = {"datePosted": row.get("date_published")} | (row.get("_jobposting") or {})
            stated = from_schema(node | {"title": row["title"], "description": row.get("content_html")}, row["url"])
            return replace(stated, source_id=self.row_id(row), url=row["url"])
        places = row.findall("{*}locations/{*}location")
        names = (join(at.findtext("{*}city") or at.findtext("{*}name"), at.findtext("{*}country")) for at in places)
        return Posting(
            source_id=self.row_id(row),
            title=row.findtext("title"),
            url=row.findtext("link"),
            location=join(*names, by="; "),
            description_html=row.findtext("description"),
            posted_at=parse_time(row.findtext("pubDate")),
            department=row.findtext("{*}department"),
            workplace=WORKPLACES.get(row.findtext("remoteStatus")),
            countries=tuple(at.findtext("{*}country") for at in places),
        )
