from collections.abc import Iterator
from typing import Any, ClassVar
from urllib.parse import urlencode

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, places_in, sections, stated_workplace
from jobspiders.rules.searches import Area, SearchTerms
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.search_site import Query, SearchSpider

SITE = "https://jobs.workable.com"
SECTIONS = {None: "description", "Requirements": "requirementsSection", "Benefits": "benefitsSection"}


class WorkableSearchSpider(SearchSpider):
    """Workable's search across the employers who use it, through the JSON that its page loads.

    Checked against: notes only
    Caveats: a search gives 100 jobs in no order of time. Of a larger one, the last day's jobs are read too.
    """

    name = "workablesearch"
    domains = ("jobs.workable.com",)
    pace = Pace(2.0, per_minute=10, burst=6)  # it answers 429 when pressed
    directness = ("career_hub", 60)  # its page for a job has the employer's own form
    board_url, parameters = f"{SITE}/search", ("query", "location", "workplace")
    job_patterns = (r"jobs\.workable\.com/(?:[a-z]{2}/)?view/(?P<id>[\w-]+)",)
    ids_keep_case, latest_pages, newest_first = True, 5, False
    recent_filter: ClassVar[Query] = {"day_range": "1"}

    @classmethod
    def queries(cls, terms: SearchTerms, area: Area) -> Iterator[Query]:
        country = area.country_name
        # It takes no distance, so the towns nearby are found by a search of the country.
        for location in (join(*area.address.split(", "), country) or "", country):
            for words in terms.words_in("en"):
                yield {"query": words, "location": location, "workplace": "remote" if terms.remote_only else ""}

    def query_request(self, query: Query, page: int) -> Request:
        return JsonRequest(f"{SITE}/api/v1/jobs?{urlencode(query)}")

    def read_page(self, response: Response, board: Board) -> Page:
        body = read_json(response)
        token = body.get("nextPageToken")  # sent back under that name, it gives the first page again
        return self.results(response, board, body["jobs"], bool(token), {"pageToken": token})

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=row["url"],
            company=dig(row, "company", "title"),
            location=places_in([row.get("location")], "city", "subregion", "countryName"),
            description_html=sections((heading, row.get(key)) for heading, key in SECTIONS.items()),
            posted_at=parse_time(row.get("created")),
            department=row.get("department"),
            employment_type=row.get("employmentType"),
            workplace=stated_workplace(row.get("workplace")),
            countries=(dig(row, "location", "countryName"),),
        )
