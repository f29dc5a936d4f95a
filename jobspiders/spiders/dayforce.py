import json
import re
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response
from w3lib.url import url_query_parameter

from jobspiders.basespiders.board import Page, Problem
from jobspiders.basespiders.sites import SiteSpider, cookies_of
from jobspiders.items import Board, Posting
from jobspiders.parsing.bodies import read_json
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.money import stated_pay
from jobspiders.parsing.rows import dig, join, pick, sections

SITE, CULTURE = "https://jobs.dayforcehcm.com", r"(?:(?P<culture>[a-z]{2}-[a-z]{2})(?![\w-])/?)?+"
TOKEN, NAME = f"{SITE}/api/auth/csrf", r'"candidateCorrespondenceClientName":("(?:[^"\\]|\\.)*")'
BOARD = rf"jobs\.dayforcehcm\.com/{CULTURE}(?!api/|_next/)(?P<slug>[\w-]+)(?:/(?P<site>[\w-]+))?"
OLDER = rf"[\w-]+\.dayforcehcm\.com/CandidatePortal/{CULTURE}(?P<slug>[\w-]+)(?:/Site/(?P<site>[\w-]+))?"
TEXTS = ("jobDescriptionHeader", "jobDescription", "jobDescriptionFooter")


class DayforceSpider(SiteSpider):
    """Dayforce, through the JSON that its careers pages load with the token that every visitor gets.

    Checked against: real responses; notes only for the token and an empty board
    Caveats: a board is read in the language of its URL, and looks empty in one that the employer does not publish.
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
        culture, tenant, site = board.url.split("/")[3:]
        token = response.meta.get("token")
        token = token or {"X-CSRF-TOKEN": read_json(response)["csrfToken"], "Cookie": cookies_of(response)}
        body = {"clientNamespace": tenant, "jobBoardCode": site, "cultureCode": culture, "paginationStart": offset}
        url = f"{SITE}/api/geo/{tenant}/jobposting/search"
        return JsonRequest(url, data=body, headers=token, meta={"token": token})

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        # The search knows best whether a board is gone.
        is_page_missing = response.status == 404 and "/api/" not in response.url
        return JsonRequest(TOKEN) if is_page_missing else super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        if "/api/" not in response.url:
            name = re.search(NAME, response.text)
            return Page([], follow=[JsonRequest(TOKEN)], company=name and json.loads(name[1]), preface=True)
        if "token" not in response.meta:
            return Page([], follow=[self.next_request(response, board, 0)], preface=True)
        payload = read_json(response)
        return Page(payload["jobPostings"], payload["maxCount"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        url, places = f"{board.url}/jobs/{row['jobPostingId']}", row.get("postingLocations") or ()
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
        culture, tenant, _ = board.url.split("/")[3:]
        number = url_query_parameter(posting.apply_url or "", "jobBoardId")
        url = f"{SITE}/api/geo/{tenant}/jobposting/{tenant}/{culture}/{number}/{posting.source_id}"
        return JsonRequest(url) if number else None

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        return self.to_posting(read_json(response), board)


def _place(at: Any) -> str | None:
    """A full address begins with a site's code and street, so it serves only where no city is named."""
    town = join(dig(at, "cityName"), dig(at, "stateCode"), dig(at, "isoCountryCode"))
    return town if dig(at, "cityName") else dig(at, "formattedAddress") or town
