import re
from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urljoin

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.pages import EMPLOYMENT, PAY, labelled, labelled_address
from jobspiders.parsing.responses import attribute_at, read_html, read_json, read_json_field
from jobspiders.parsing.rows import dig, join, pay_in, sections
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import SiteSpider

BOARD = r"[\w-]+\.brassring\.com/(?=.*[?&]partnerid=(?P<slug>\d+))(?=.*[?&]siteid=(?P<site>\d+))"
PAGE_SIZE = 50
MAX_LABEL_LENGTH = 80  # a longer value is a part of the description
HOURS = lazy_compile(r"(?:full|part)[ -]?time", re.I)
NOT_SHOWN = lazy_compile(r"reqid|hotjob|clientid|siteid|gqid|jobreqlanguage|latitude|longitude|lastupdated|jobtitle")


class BrassRingSpider(SiteSpider):
    """BrassRing, through the JSON that its search page loads, and the data in each job's page.

    Checked against: real responses for the list; notes only for a job's page, the search and an empty board
    Caveats: the list has no posting date, and does not name the employer. Each employer puts the place in other
    fields, so some places are known only from the job's page.
    """

    name = "brassring"
    domains = ("brassring.com",)
    pace = Pace(1.0, slot="brassring")
    directness = ("ats_login", 65)
    board_url = "https://{host}/TGnewUI/Search/Home/Home?partnerid={slug}&siteid={site}"
    board_patterns = (BOARD,)
    job_patterns = (rf"{BOARD}.*(?:[?&]jobid|#jobDetails)=(?P<id>\d+)",)
    page_size, search_field = PAGE_SIZE, "keyword"

    def company_of(self, board: Board) -> str:
        return board.company or f"BrassRing employer {board.slug.partition('/')[0]}"

    def list_request(self, board: Board, offset: int) -> Request:
        return _page_request(board, 1)

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        return _page_request(board, response.meta["number"] + 1)

    def read_page(self, response: Response, board: Board) -> Page:
        payload = read_json(response)
        rows = [_answers(job) for job in Page(payload["Jobs"]["Job"]).rows]
        return Page(rows, payload["JobsCount"])

    def row_id(self, row: Any) -> str:
        return str(row.get("reqid", ""))

    def to_posting(self, row: Any, board: Board) -> Posting:
        own_fields = [value for name, value in row.items() if name.startswith("formtext")]
        labels = [value for value in own_fields if len(value) <= MAX_LABEL_LENGTH]
        texts = [row.get("jobdescription"), *(value for value in own_fields if len(value) > MAX_LABEL_LENGTH)]
        url = board.url.replace("/Home/Home?", "/home/HomeWithPreLoad?")
        return Posting(
            source_id=row["reqid"],
            title=row["jobtitle"],
            url=f"{url}&PageType=JobDetails&jobid={row['reqid']}",
            location=_place(row, labels),
            description_html=sections((None, text) for text in texts),
            is_excerpt=True,  # the qualifications and the pay are often in fields that the list leaves out
            department=row.get("department"),
            employment_type=next(filter(HOURS.fullmatch, labels), None),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return Request(posting.url)

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        data = read_json_field(attribute_at(read_html(response), "input#preLoadJSON", "value"))
        questions = [each for each in data["Jobdetails"]["JobDetailQuestions"] if each.get("AnswerValue")]
        shown = [each for each in questions if not NOT_SHOWN.fullmatch(each.get("VerityZone") or "")]
        fields = [(each.get("QuestionName"), each["AnswerValue"]) for each in shown]
        city, state = labelled(fields, "city"), labelled(fields, "state|province|state ?/ ?province")
        town = join(city, state, labelled(fields, "country")) if city else None  # "Location" may be a shop
        return replace(
            posting,
            location=posting.location if "," in (posting.location or "") else town or labelled_address(fields),
            description_html=sections(fields),
            employment_type=posting.employment_type or labelled(fields, EMPLOYMENT),
            pay=pay_in(labelled(fields, PAY)),
        )


def _page_request(board: Board, number: int) -> Request:
    partner, site = board.slug.split("/")
    search = {"keyword": "", "location": "", "activeFacetCategories": [], "selectedFacets": []}
    body = {"partnerId": partner, "siteId": site, **search, "pageNumber": str(number), "pageSize": str(PAGE_SIZE)}
    url = urljoin(board.url, "/TGnewUI/Search/Ajax/ProcessSortAndShowMoreJobs")
    return JsonRequest(url, data=body, meta={"number": number})


def _answers(job: Any) -> dict[str, str]:
    """Return a row's values by the names of its questions."""
    pairs = ((dig(each, "QuestionName"), dig(each, "Value")) for each in dig(job, "Questions") or ())
    return {str(name).lower(): value.strip() for name, value in pairs if isinstance(value, str)}


def _place(row: dict[str, str], labels: list[str]) -> str | None:
    """Return the town that a field names and the coordinates confirm, or else the field `location` as it stands."""
    # These load the table of cities, which is slow.
    from jobspiders.parsing.places.by_point import town_near
    from jobspiders.parsing.places.countries import country_name

    location = row.get("location", "")
    with suppress(LookupError, ValueError, OverflowError):
        point = float(row["latitude"]), float(row["longitude"])
        names = [*re.split(r" - |,", location), *labels]  # a shop is written "0179 - POOLER"
        if ";" not in location and (town := town_near(point, names)):
            state = town.iso_state.partition("-")[2] if town.country in ("US", "CA", "AU") else None
            return join(town.name, state, country_name(town.country))
    return location
