from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, pay_in, pick, plain_sections
from jobspiders.rules.searches import Area, SearchTerms
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.search_site import Query, SearchSpider

API, SITE = "https://jobsearch.api.jobtechdev.se/search", "https://arbetsformedlingen.se/platsbanken/annonser"
PAGE_SIZE = 100
HOURS = {"Heltid": "Full-time", "Deltid": "Part-time"}


class ArbetsformedlingenSpider(SearchSpider):
    """Arbetsförmedlingen, Sweden's public employment service, through its open API.

    Docs: https://jobsearch.api.jobtechdev.se
    Checked against: real responses
    Caveats: most titles are Swedish, and roles are not translated into Swedish, so add yours in Swedish to `roles`.
    """

    name = "arbetsformedlingen"
    domains, countries = ("arbetsformedlingen.se", "jobsearch.api.jobtechdev.se"), ("SE",)
    pace = Pace(1.0)
    profile_advice = "For Swedish adverts, add your role in Swedish to `roles`."
    board_url, parameters = SITE, ("q",)
    job_patterns = (r"(?:www\.)?arbetsformedlingen\.se/platsbanken/annonser/(?P<id>\d+)",)
    latest_pages = 21  # its largest offset is 2,000

    @classmethod
    def queries(cls, terms: SearchTerms, area: Area) -> Iterator[Query]:
        # Nearly any search of the whole country fits in its pages, and a town's name would leave out the towns nearby.
        return ({"q": words} for words in terms.words_in("en"))

    def query_request(self, query: Query, page: int) -> Request:
        offset = (page - 1) * PAGE_SIZE
        return JsonRequest(f"{API}?{urlencode(query)}&limit={PAGE_SIZE}&offset={offset}&sort=pubdate-desc")

    def read_page(self, response: Response, board: Board) -> Page:
        body = read_json(response)
        has_more = response.meta.get("page", 1) * PAGE_SIZE < body["total"]["value"]
        page = self.results(response, board, [row for row in body["hits"] if not dig(row, "removed")], has_more)
        page.withdrawn = [f"{SITE}/{dig(row, 'id')}" for row in body["hits"] if dig(row, "removed")]
        return page

    def to_posting(self, row: Any, board: Board) -> Posting:
        city, municipality, country = pick(row.get("workplace_address"), "city", "municipality", "country")
        town = city.title() if city and city.isupper() else city
        return Posting(
            source_id=row["id"],
            title=row["headline"],
            url=f"{SITE}/{row['id']}",
            company=dig(row, "employer", "name") or dig(row, "employer", "workplace"),
            location=join(town or municipality, "Sweden" if country == "Sverige" else country),
            description_html=plain_sections([(None, dig(row, "description", "text"))]),
            posted_at=parse_time(row.get("publication_date")),
            deadline=parse_deadline(row.get("application_deadline")),
            department=dig(row, "occupation", "label"),
            employment_type=HOURS.get(dig(row, "working_hours_type", "label")),
            countries=("SE",) if country == "Sverige" else (),
            pay=pay_in(row.get("salary_description"), "SE"),
            apply_url=dig(row, "application_details", "url"),
        )
