from dataclasses import replace
from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.jobposting import from_schema
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig
from jobspiders.rules.searches import SearchTerms
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import RemoteSpider
from jobspiders.spiders.base.search_site import pages_to_read

SITE = "https://teaching-vacancies.service.gov.uk"
API = f"{SITE}/api/v1/jobs.json"


class TeachingVacanciesSpider(RemoteSpider):
    """Teaching Vacancies, the list of jobs in England's state schools, through its API.

    Checked against: notes only
    Caveats: it takes no search, so the whole list is read once a day. Its text is only the first part of an advert.
    Attribution: Open Government Licence 3.0. No fee may be charged for hiring someone through its listings.
    """

    name = "teachingvacancies"
    domains = ("teaching-vacancies.service.gov.uk",)
    follows_profile = True
    directness = ("ats_login", 70)
    board_url, feed_url = f"{SITE}/jobs", f"{API}?page=1"
    job_patterns = (r"teaching-vacancies\.service\.gov\.uk/jobs/(?P<id>[^/?#]+)",)
    latest_pages = 150  # it has had 69

    @classmethod
    def suits(cls, terms: SearchTerms) -> bool:
        return "education" in terms.families and bool(terms.areas_in(["GB"]))

    def read_page(self, response: Response, board: Board) -> Page:
        body = read_json(response)
        last = min(dig(body, "meta", "totalPages") or 1, pages_to_read(board, self.latest_pages))
        has_more = response.meta.get("page", 1) < last
        return self.window(response, body["data"], [API + "?page={page}"] if has_more else [])

    def row_id(self, row: Any) -> str:
        return self.id_in(row["url"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        posting = from_schema(row, row["url"])
        return replace(posting, source_id=self.row_id(row), countries=posting.countries or ("GB",))
