import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.pages import site_name_in
from jobspiders.parsing.responses import read_html, read_json
from jobspiders.parsing.rows import dig, join, sections, stated_workplace
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.multi_site import SiteSpider, noted

PAGE, WINDOW, CATEGORIES = 200, 10_000, "facetsList=CATEGORIES,"
APP, API = "/hcmUI/CandidateExperience", "/hcmRestApi/resources/latest/recruitingCEJobRequisition"
SITE = r"/[a-z]{2}(?:-\w+)?/sites/(?P<site>[\w.%-]+)"
JOB = r"/(?:jobs/|requisitions/)?(?:job|preview)/"
SHELL = r"""(?i)api-?baseurl(?:=|:\s*)["'](https://[\w.-]+)""", r"""(?i)sitenumber(?:=|:\s*)["']([\w-]+)"""
FILLER = r"(?i)\b(?:external|careers?(?: site)?|candidate experience(?: site)?)\b(?: at\b)?"
TEXTS = {None: "Description", "Responsibilities": "Responsibilities", "Qualifications": "Qualifications"}


class OracleSpider(SiteSpider):
    """Oracle Recruiting Cloud, through the JSON that its careers pages load.

    Checked against: real responses; notes only for an empty board, employers' own domains, and categories
    Caveats: past its newest 10,000 postings, a board is read by category, and is partial if some have none.
    A mistyped site number gives the host's default site.
    """

    name = "oracle"
    domains = ("oraclecloud.com", "oraclecloud.eu")
    on_any_host = True
    directness = ("ats_direct", 85)
    search_field = "keyword"
    board_url = "https://{host}{app}/en/sites/{site}"
    board_patterns = (rf"(?P<slug>[^/]+)(?P<app>{APP}){SITE}", rf"(?P<slug>[^/]+){SITE}{JOB}\d+(?![\w-])")
    site_patterns = (rf"(?P<slug>[^/]+){SITE}",)
    own_domain_sign = "data-sitenumber="
    job_patterns = (
        rf"(?P<slug>[^/]+){APP}{SITE}{JOB}(?P<id>[^/?#]+)",
        rf"(?P<slug>[^/]+){SITE}{JOB}(?P<id>\d+)(?![\w-])",
    )
    id_field, page_size = "Id", PAGE

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        site = response.meta["site"]
        return _search(site, offset, response.meta["filter"]) if offset < WINDOW else _search(site, 0, CATEGORIES)

    def search_request(self, request: Request, board: Board, words: str) -> Request | None:
        if "site" not in request.meta:
            return None
        # The words are part of `finder`, in which punctuation separates the arguments.
        phrase = quote(" ".join(re.findall(r"[\w+#.]+", words)))
        narrowing = f"{self.search_field}=%22{phrase}%22," if phrase else ""
        return request.replace(url=_search(request.meta["site"], request.meta["offset"], narrowing).url)

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status == 404 and "/hcmRestApi/" not in response.url and (site := _site_in_url(board)):
            return _search(site, 0)
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        if "site" not in response.meta:
            stated = [found[1] for pattern in SHELL if (found := re.search(pattern, response.text))]
            search = _search(stated if len(stated) == len(SHELL) else _site_in_url(board), 0)
            company = board.company or re.sub(FILLER, "", site_name_in(read_html(response))).strip(" -|")
            return Page([], follow=[search], company=company, preface=True)
        found = read_json(response)["items"][0]
        rows, total = found["requisitionList"], found["TotalJobsCount"]
        site = "{}{app}/en/sites/{}".format(*response.meta["site"], app=APP)
        mark = repr((total, [dig(row, "Id") for row in rows]))
        follow = _slices(response.meta["site"], found) if response.meta["filter"] == CATEGORIES else ()
        return Page(noted(rows, site=site), total, follow=follow, fingerprint=mark)

    def to_posting(self, row: Any, board: Board) -> Posting:
        others = row.get("secondaryLocations") or ()
        return Posting(
            source_id=row["Id"],
            title=row["Title"],
            url=f"{board.url}/job/{row['Id']}",
            apply_url=f"{row['site']}/job/{row['Id']}",
            location=join(row.get("PrimaryLocation"), *(dig(place, "Name") for place in others), by="; "),
            posted_at=parse_time(row.get("PostedDate")),
            deadline=parse_deadline(row.get("PostingEndDate")),
            department=row.get("JobFamily") or row.get("Department"),
            employment_type=row.get("JobSchedule"),
            workplace=stated_workplace(row.get("WorkplaceTypeCode")),
            countries=(row.get("PrimaryLocationCountry"), *(dig(place, "CountryCode") for place in others)),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        origin, _, path = (posting.apply_url or posting.url).partition(f"{APP}/en/sites/")
        finder = f'ById;Id="{posting.source_id}",siteNumber={path.partition("/")[0]}'
        return JsonRequest(f"{origin}{API}Details?expand=all&onlyData=true&finder={finder}")

    def is_gone(self, response: Response) -> bool:
        return bool(read_json(response)["items"] == [])

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        job = read_json(response)["items"][0]
        text = sections((heading, job.get(f"External{key}Str")) for heading, key in TEXTS.items())
        return replace(posting, description_html=text, posted_at=parse_time(job.get("ExternalPostedStartDate")))


def _site_in_url(board: Board) -> list[str]:
    """Return the origin and site number, if the URL has them. Given an alias, the API silently serves another site."""
    found = re.fullmatch(rf"(.*){APP}/en/sites/(CX(?:_\d+)?)", board.url)
    return list(found.groups()) if found else []


def _slices(site: list[str], found: Any) -> Iterator[Request]:
    return (
        _search(site, offset, f"selectedCategoriesFacet={category['Id']},")
        for category in found.get("categoriesFacet") or ()
        for offset in range(0, min(category["TotalCount"], WINDOW), PAGE)
    )


def _search(site: list[str], offset: int, narrowing: str = "") -> Request:
    origin, number = site
    # A page that reaches past the window comes back empty, and rows shift unless they are sorted.
    limit = min(PAGE, WINDOW - offset)
    finder = f"findReqs;siteNumber={number},{narrowing}limit={limit},offset={offset},sortBy=POSTING_DATES_DESC"
    url = f"{origin}{API}s?onlyData=true&expand=requisitionList.secondaryLocations&finder={finder}"
    return JsonRequest(url, meta={"site": site, "offset": offset, "filter": narrowing})
