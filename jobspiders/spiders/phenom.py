import re
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json, read_script_value
from jobspiders.parsing.rows import join
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import CAREERS_HOST, PortalSpider, cookies_of, noted

SITE, DATA = r"(?P<path>/(?P<site>(?:global|[a-z]{2})/[a-z]{2}))", "phApp.ddo"
CAREERS = rf"{CAREERS_HOST}(?P<slug>[^/]+){SITE}"
# Shared links often wrap the id in the tenant's number and the site's name: QUILUS + R1207 + EXTERNALENUS.
WRAPPED = r"(?-i:(?:\w{4,6}?(?:US|GLOBAL)|[A-Z]{5}\d{4})(?P<id>\w+?\d)(?:EN[A-Z]{2})?EXTERNAL)"
JOBS = (rf"{CAREERS}/job/{WRAPPED}", rf"{CAREERS}/job/(?P<id>[^/?#]*\d[^/?#]*)")
SEARCH = {"ddoKey": "refineSearch", "deviceType": "desktop", "pageName": "search-results", "siteType": "external"}
EVERYTHING = {
    "pageId": "page20",
    "jdsource": "facets",
    "all_fields": ["category", "country", "state", "city"],
    "jobs": True,
    "counts": True,
    "global": True,
    "clearAll": False,
    "isSliderEnable": False,
    "keywords": "",
    "sortBy": "",
    "subsearch": "",
    "selected_fields": {},
    "locationData": {},
}


class PhenomSpider(PortalSpider):
    """Phenom, through the JSON that its careers pages load, or else the rows that they embed.

    Checked against: real responses for rows and details; notes only for the site's settings, paging and an empty board
    Caveats: it is a front end to another ATS, whose own board is cheaper to read. If both are watched, their
    postings are joined by the link to apply.
    """

    name = "phenom"
    on_any_host = True
    directness = ("ats_login", 65)
    search_field = "keywords"
    board_url = "https://{host}{path}"
    board_patterns = (rf"{CAREERS}/search-results\b", *JOBS)
    site_patterns = (rf"(?P<slug>[^/?#]+)(?:{SITE}(?![\w-]))?",)
    own_domain_sign = r'"widgetApiEndpoint"|\bphApp\.ddo\b'
    job_patterns = JOBS
    id_field, page_size = "jobId", 100

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"{board.url}/search-results" if "/" in board.slug else board.url)

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        if not (site := response.meta.get("site") or _settings(response)):
            return Request(f"{board.url}/search-results?from={offset}")
        page = {"lang": site["locale"], "country": site["country"], "from": offset, "size": self.page_size}
        body = {**SEARCH, **EVERYTHING, **page}
        return JsonRequest(response.urljoin("/widgets"), data=body, headers=site["headers"], meta={"site": site})

    def read_page(self, response: Response, board: Board) -> Page:
        if site := response.meta.get("site"):
            found = read_json(response)["refineSearch"]
        elif _settings(response):
            return Page([], follow=[self.next_request(response, board, 0)], preface=True)
        else:
            found = read_script_value(response.text, DATA)["eagerLoadRefineSearch"]
        if found["status"] != 200:
            raise ValueError(f"the search has the status {found['status']}")
        return Page(noted(found["data"]["jobs"], base=(site or {}).get("baseUrl") or board.url), found["totalHits"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=row["jobId"],
            title=row["title"],
            url=f"{row['base'].rstrip('/')}/job/{quote(str(row['jobId']))}",
            apply_url=row.get("applyUrl"),
            location=join(*row.get("multi_location") or [row.get("location") or row.get("cityStateCountry")], by="; "),
            posted_at=parse_time(row.get("postedDate")),
            department=row.get("category"),
            employment_type=row.get("type"),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        job = read_script_value(response.text, DATA)["jobDetail"]["data"]["job"]
        pay = stated_pay(job.get("salaryMin"), job.get("salaryMax"), None, None)
        return replace(posting, description_html=job["description"], pay=pay)


def _settings(response: Response) -> dict[str, Any] | None:
    """Read the search settings from the board's page.

    Some tenants accept a search only with the cookies and token that their page gives to every visitor.
    """
    site = read_script_value(response.text, "phApp")
    token = re.search(r'"csrfToken"\s*:\s*"([\w-]+)', response.text)
    headers = {"Cookie": cookies_of(response) or None, "x-csrf-token": token and token[1]}
    return {**site, "headers": headers} if site and "locale" in site else None
