import re
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import attribute_at, read_html, read_json, read_json_field, text_of
from jobspiders.parsing.rows import dig, join, pay_in, sections
from jobspiders.parsing.scripts import string_arguments
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import SiteSpider

DOMAINS = tuple(f"zohorecruit.{ending}" for ending in ("com", "eu", "in", "com.au", "ca", "jp"))
HOST = rf"(?!(?:www|static|help)\.)(?P<slug>[\w-]+\.(?:{'|'.join(map(re.escape, DOMAINS))}))(?=[/?#]|$)"
PAGE = r"/jobs/(?P<site>[\w%-]+)"
OWN_DOMAIN_JOB = r"(?P<slug>[^/]+)/jobs/(?P<site>careers)/(?P<id>\d{15,19})(?!\d)"
ANY_CITY = lazy_compile(r"(?:pan|all over|across|anywhere|multiple|various)\b", re.I)  # as in "Pan India"
MAX_ROWS = 750  # of a careers page


class ZohoSpider(SiteSpider):
    """Zoho Recruit, through the data in its careers page, and in a job's page where the list has no text.

    Checked against: real rows in a rebuilt page; notes only for a job's page and an empty board
    Caveats: a page shows at most 750 jobs, and a board that has as many closes none. Each page weighs about 2 MB.
    """

    name = "zoho"
    domains = DOMAINS
    on_any_host, pace = True, Pace(SITE.gap, slot="zoho")
    board_url = "https://{slug}/jobs/{site}"
    board_patterns = (rf"{HOST}(?:{PAGE}|(?:/careers|/jobs)?/?(?:[?#]|$))", OWN_DOMAIN_JOB)
    site_patterns = (rf"(?P<slug>[^/?#]+)(?:{PAGE})?",)
    job_patterns = (rf"{HOST}{PAGE}/(?P<id>\d+)", OWN_DOMAIN_JOB)
    own_domain_sign = r"(?:&#34;|&quot;)(?:Posting_Title|Job_Opening_Name)(?:&#34;|&quot;)"

    @classmethod
    def board_of(cls, parts: dict[str, str]) -> Board:
        parts["site"] = parts["site"] or "Careers"
        return super().board_of(parts)

    def read_page(self, response: Response, board: Board) -> Page:
        page = read_html(response)
        rows = Page(read_json((attribute_at(page, "input#jobs", "value") or "").encode())).rows
        settings = read_json_field(attribute_at(page, "input[value*=org_info]", "value"))
        return Page(
            [row for row in rows if dig(row, "Publish") is not False],
            company=dig(settings, "org_info", "company_name"),
            shortfall=f"its page shows only {MAX_ROWS} of its jobs" if len(rows) == MAX_ROWS else None,
        )

    def to_posting(self, row: Any, board: Board) -> Posting:
        country = row.get("Country") or row.get("Country1")
        return Posting(
            source_id=row["id"],
            title=row.get("Posting_Title") or row["Job_Opening_Name"],
            url=f"{board.url}/{row['id']}",
            location=_places(row.get("City") or "", row.get("State"), country),
            description_html=sections([(None, row.get("Job_Description"))]),
            posted_at=parse_time(row.get("Date_Opened")),
            employment_type=row.get("Job_Type"),
            workplace="remote" if row.get("Remote_Job") else None,
            countries=(country,),
            pay=pay_in(row.get("Salary") or None),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return Request(posting.url)

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        jobs = next(string_arguments(text_of(response), r"\bjobs\s*=\s*JSON\.parse"), None)
        return replace(posting, description_html=sections([(None, read_json_field(jobs)[0]["Job_Description"])]))


def _places(city: str, state: object, country: object) -> str | None:
    """Return the row's places. `City` is free text, and `State` belongs to only one of the cities in a list."""
    if ANY_CITY.match(city):
        return join(country) or city
    if city.count(",") < 2:
        return join(city, state, country)
    return join(*(join(each, country) for each in city.split(",") if each.strip()), by="; ")
