import re
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.pages import DEADLINE, EMPLOYMENT, PAY, id_in, labelled, labelled_address
from jobspiders.parsing.responses import read_html, read_xml, text_at
from jobspiders.parsing.rows import join, pay_in, sections
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.multi_site import PortalSpider

HOST = r"(?!www\.)(?P<slug>[\w-]+\.peopleadmin\.(?:com|ca))(?=[/?#]|$)"
JOB = r"/postings/(?P<id>\d+)"


class PeopleAdminSpider(PortalSpider):
    """PeopleAdmin, through its Atom feed, and each job's page.

    Checked against: a real feed, reduced; notes only for a job's page and an empty board
    Caveats: most feeds name no place, which then comes from the job's page. Some hosts bar crawlers in robots.txt.
    """

    name = "peopleadmin"
    domains = ("peopleadmin.com", "peopleadmin.ca")
    pace = Pace(SITE.gap, slot="peopleadmin")
    directness = ("ats_login", 65)
    board_url = "https://{slug}/postings/search"
    board_patterns = (HOST,)
    site_patterns = (r"(?!(?:www\.)?peopleadmin\.)(?P<slug>[^/?#]+)",)
    job_patterns = (HOST + JOB,)
    own_domain_sign = r"""href=["']/postings/(?:search|all_jobs)\.atom"""

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"{board.url}.atom")

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status == 404 and response.url.endswith("/search.atom"):
            return Request(f"https://{board.slug}/postings/all_jobs.atom")
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        feed = read_xml(response, "feed")
        return Page(feed.findall(".//{*}entry"), company=feed.findtext("{*}title", "").rpartition(": ")[0])

    def row_id(self, row: Any) -> str:
        return id_in(row.findtext("{*}id"), JOB)

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=self.row_id(row),
            title=row.findtext("{*}title"),
            url=f"https://{board.slug}/postings/{self.row_id(row)}",
            location=join(row.findtext("{*}city"), row.findtext("{*}state")),
            description_html=row.findtext("{*}content"),
            is_excerpt=True,
            posted_at=parse_time(row.findtext("{*}published")),
            department=re.sub(r" ?- ?\d+$", "", row.findtext("{*}author/{*}name", "")),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        page = read_html(response)
        form = page.css_first("#form_view") or page.css_first("#content_inner")
        if form is None or self.is_gone(response):
            raise ValueError("the page holds no posting")
        rows = [(text_at(row, "th"), row.css_first("td")) for row in form.css("tr")]
        fields = [(label, cell.text(separator=" ")) for label, cell in rows if cell]
        return replace(
            posting,
            location=posting.location or labelled_address(fields),
            description_html=sections((label, cell.inner_html) for label, cell in rows if cell) or form.inner_html,
            deadline=parse_deadline(
                labelled(fields, DEADLINE), month_first=None if board.slug.endswith(".ca") else True
            ),
            employment_type=labelled(fields, rf"full[ -]?time ?(?:/|or) ?part[ -]?time|{EMPLOYMENT}"),
            pay=pay_in(labelled(fields, PAY), "CA" if board.slug.endswith(".ca") else "US"),
        )

    def is_gone(self, response: Response) -> bool:
        """Return whether the request was redirected to the list of postings."""
        return response.url.rstrip("/").endswith(("/postings", "/postings/search"))
