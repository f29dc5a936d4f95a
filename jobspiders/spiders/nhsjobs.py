from collections.abc import Iterator
from typing import Any
from urllib.parse import quote, urlencode

from scrapy import Request
from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.responses import read_whole_html, read_xml
from jobspiders.parsing.rows import join, pay_in, plain_sections
from jobspiders.rules.searches import Area, SearchTerms
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.search_site import Query, SearchSpider

SITE = "https://www.jobs.nhs.uk"


class NhsJobsSpider(SearchSpider):
    """NHS Jobs, for health care in England and Wales, through its XML search.

    Checked against: notes only
    Caveats: the whole country is searched, since a search near a town has been reported to find nothing.
    """

    name = "nhsjobs"
    domains, countries = ("jobs.nhs.uk",), ("GB",)
    directness = ("ats_login", 70)
    board_url, parameters = f"{SITE}/candidate/search/results", ("keyword",)
    job_patterns = (r"(?:www\.|beta\.)?jobs\.nhs\.uk/candidate/jobadvert/(?P<id>[^/?#]+)",)
    latest_pages = 40

    @classmethod
    def queries(cls, terms: SearchTerms, area: Area) -> Iterator[Query]:
        return ({"keyword": words} for words in terms.words_in("en"))

    def query_request(self, query: Query, page: int) -> Request:
        url = f"{SITE}/api/v1/search_xml?{urlencode(query)}&sort=publicationDateDesc&limit=100&page={page}"
        return Request(url, headers={"Accept": "application/xml"})  # it answers 406 to a request for JSON

    def read_page(self, response: Response, board: Board) -> Page:
        feed = read_xml(response, "nhsJobs")
        has_more = response.meta.get("page", 1) < int(feed.findtext("totalPages") or 0)
        return self.results(response, board, feed.findall("vacancyDetails"), has_more)

    def row_id(self, row: Any) -> str:
        return str(row.findtext("reference") or "")

    def to_posting(self, row: Any, board: Board) -> Posting:
        # A place is a town and its postcode, as in "Bradford, BD9 6RJ".
        towns = ((place.text or "").rsplit(",", 1)[0] for place in row.iterfind("locations/location"))
        return Posting(
            source_id=self.row_id(row),
            title=row.findtext("title"),
            url=f"{SITE}/candidate/jobadvert/{quote(self.row_id(row), safe='')}",
            company=row.findtext("employer"),
            location=join(*(join(town, "United Kingdom") for town in towns), by="; "),
            description_html=plain_sections([(None, row.findtext("description"))]),
            is_excerpt=True,
            posted_at=parse_time(row.findtext("postDate")),
            deadline=parse_deadline(row.findtext("closeDate")),
            employment_type=row.findtext("type"),
            countries=("GB",),
            pay=pay_in(row.findtext("salary"), "GB"),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return Request(posting.url)

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        page = read_whole_html(response)
        while repeated := page.css_first("main .show-mobile, main script, main form"):
            repeated.decompose()
        if (advert := page.css_first("main")) is None:
            raise ValueError("the page has no advert")
        return Posting(posting.source_id, posting.title, posting.url, description_html=advert.html)
