import json
import re
from typing import Any, NamedTuple

from scrapy import Request
from scrapy.http import JsonRequest, Response
from w3lib.url import url_query_parameter

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, pick, sections
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.multi_site import SiteSpider, cookies_of

SITE, CULTURE = "https://jobs.dayforcehcm.com", r"(?:(?P<culture>[a-z]{2}-[a-z]{2})(?![\w-])/?)?+"
TOKEN, NAME = f"{SITE}/api/auth/csrf", r'"candidateCorrespondenceClientName":("(?:[^"\\]|\\.)*")'
BOARD = rf"jobs\.dayforcehcm\.com/{CULTURE}(?!api/|_next/)(?P<slug>[\w-]+)(?:/(?P<site>[\w-]+))?"
OLDER = rf"[\w-]+\.dayforcehcm\.com/CandidatePortal/{CULTURE}(?P<slug>[\w-]+)(?:/Site/(?P<site>[\w-]+))?"
CULTURES = r'"isoCultureCodes":(\[[^\]]*\])'
TEXTS = ("jobDescriptionHeader", "jobDescription", "jobDescriptionFooter")


class Search(NamedTuple):
    headers: dict[str, str]
    culture: str
    untried: list[str] | None  # the cultures that the employer publishes; None until the board's page is read


class DayforceSpider(SiteSpider):
    """Dayforce, through the JSON that its careers pages load with the token that every visitor gets.

    Checked against: real responses; notes only for the token and an empty board
    Caveats: a board is read in one language: that of its URL or, if that has no jobs, the first that has some.
    """

    name = "dayforce"
    domains = ("dayforcehcm.com",)
    directness = ("ats_direct", 85)
    board_patterns = (OLDER, BOARD)
    job_patterns = (rf"{OLDER}/Posting/View/(?P<id>\d+)", rf"{BOARD}/jobs/(?P<id>\d+)")
    id_field, page_size, empty_proves_board = "jobPostingId", 25, False

    @classmethod
    def board_of(cls, parts: dict[str, str]) -> Board:
        path, culture = f"{parts['slug']}/{parts['site'] or 'CANDIDATEPORTAL'}", parts["culture"] or "en-US"
        return Board(cls.name, f"{path}/{culture}", f"{SITE}/{culture[:2].lower()}{culture[2:].upper()}/{path}")

    def list_request(self, board: Board, offset: int) -> Request:
        # Only the board's page names the employer.
        return JsonRequest(TOKEN) if board.company else Request(board.url)

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        return _search(board, response.meta["search"], offset)

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status != 404 or "/api/" in response.url:
            return super().on_error(response, board)
        # The search knows best whether a board is gone.
        if "search" in response.meta:
            return Problem("empty", "it has no jobs in the language of its URL, and no page that names another")
        return JsonRequest(TOKEN, meta={"cultures": []})

    def read_page(self, response: Response, board: Board) -> Page:
        search: Search | None = response.meta.get("search")
        if "/api/" not in response.url:
            name, listed = re.search(NAME, response.text), re.search(CULTURES, response.text)
            cultures = [each for each in json.loads(listed[1] if listed else "[]") if re.fullmatch(r"[\w-]+", each)]
            if search:
                return _in_another_culture(board, search._replace(untried=cultures))
            token = JsonRequest(TOKEN, meta={"cultures": cultures})
            return Page([], follow=[token], company=name and json.loads(name[1]), preface=True)
        payload = read_json(response)
        if search is None:
            headers = {"X-CSRF-TOKEN": payload["csrfToken"], "Cookie": cookies_of(response)}
            search = Search(headers, board.url.split("/")[3], response.meta.get("cultures"))
            return Page([], follow=[_search(board, search, 0)], preface=True)
        if payload["maxCount"] == 0 and not payload["jobPostings"] and not response.meta.get("offset"):
            return _in_another_culture(board, search)
        rows = [row | {"culture": search.culture} if isinstance(row, dict) else row for row in payload["jobPostings"]]
        return Page(rows, payload["maxCount"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        culture, tenant, site = board.url.split("/")[3:]
        url = f"{SITE}/{row.get('culture', culture)}/{tenant}/{site}/jobs/{row['jobPostingId']}"
        places = row.get("postingLocations") or ()
        texts = pick(row.get("jobPostingContent") or row, *TEXTS)
        facts = {dig(each, "name"): dig(each, "value") for each in row.get("jobPostingAttributes") or ()}
        return Posting(
            source_id=row["jobPostingId"],
            title=row["jobTitle"],
            url=url,
            # Only the row has its board's number, which the detail's URL needs.
            apply_url=f"{url}/apply?jobBoardId={row['jobBoardId']}" if row.get("jobBoardId") else None,
            location=join(*map(_place, places), by="; "),
            description_html=sections((None, text) for text in texts),
            is_excerpt="jobPostingContent" not in row,  # its header and footer often hold the pay
            posted_at=parse_time(row.get("postingStartTimestampUTC")),
            deadline=parse_deadline(row.get("postingExpiryTimestampUTC")),
            department=facts.get("JobFamily"),
            employment_type=facts.get("EmploymentIndicator"),
            workplace="remote" if row.get("hasVirtualLocation") else None,
            countries=tuple(dig(at, "isoCountryCode") for at in places),
            # `PayType` says "Salary" beside hourly figures too.
            pay=stated_pay(facts.get("HiringMinRate"), facts.get("HiringMaxRate"), row.get("isoCurrencyRegion"), None),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request | None:
        culture, tenant = posting.url.split("/")[3:5]
        number = url_query_parameter(posting.apply_url or "", "jobBoardId")
        url = f"{SITE}/api/geo/{tenant}/jobposting/{tenant}/{culture}/{number}/{posting.source_id}"
        return JsonRequest(url) if number else None

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        return self.to_posting(read_json(response), board)


def _search(board: Board, search: Search, offset: int) -> Request:
    tenant, site = board.url.split("/")[4:]
    body = {"clientNamespace": tenant, "jobBoardCode": site, "cultureCode": search.culture, "paginationStart": offset}
    url = f"{SITE}/api/geo/{tenant}/jobposting/search"
    return JsonRequest(url, data=body, headers=search.headers, meta={"search": search})


def _in_another_culture(board: Board, search: Search) -> Page:
    """Retry an empty search in another culture (locale), since one that the employer does not publish is empty too."""
    if search.untried is None:
        return Page([], follow=[Request(board.url, meta={"search": search})], preface=True)
    others = [each for each in search.untried if each.casefold() != search.culture.casefold()]
    if not others:
        return Page([], 0)
    return Page([], follow=[_search(board, Search(search.headers, others[0], others), 0)], preface=True)


def _place(at: Any) -> str | None:
    """Return a place's name. The full address begins with a site code and street, so it is used only without a city."""
    town = join(dig(at, "cityName"), dig(at, "stateCode"), dig(at, "isoCountryCode"))
    return town if dig(at, "cityName") else dig(at, "formattedAddress") or town
