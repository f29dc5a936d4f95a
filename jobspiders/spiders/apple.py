from typing import Any
from urllib.parse import parse_qsl, urlencode

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, pick, plain_sections, sections
from jobspiders.parsing.urls import Address
from jobspiders.spiders.base.board import BoardSpider, Page
from jobspiders.spiders.base.multi_site import cookies_of

SITE = "https://jobs.apple.com"
TOKEN_URL, TOKEN_HEADER = f"{SITE}/api/v1/CSRFToken", "x-apple-csrf-token"
PAGE_SIZE = 20
FILTERS = ("location", "search")
SECTIONS = {
    None: "jobSummary",
    "Description": "description",
    "Responsibilities": "responsibilities",
    "Minimum qualifications": "minimumQualifications",
    "Preferred qualifications": "preferredQualifications",
}


class AppleSpider(BoardSpider):
    """jobs.apple.com, through the JSON that its search page loads.

    Checked against: real responses; the token from notes only
    Caveats: a board is a search URL's `location` and `search`; without them it is the whole site, about 305 requests.
    """

    name = "apple"
    domains = ("jobs.apple.com",)
    pace = Pace(1.0)
    directness = ("ats_login", 70)
    job_patterns = (r"jobs\.apple\.com/(?:[\w-]+/)?details/(?P<id>\d+)",)
    id_field, page_size, search_field, empty_proves_board = "positionId", PAGE_SIZE, "query", False

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        query = urlencode(sorted(pair for pair in parse_qsl(at.query) if pair[0] in FILTERS))
        board = Board(cls.name, f"apple/{query}".rstrip("/"), f"{SITE}/en-us/search?{query}".rstrip("?"), "Apple")
        return board if at.host in cls.domains else None

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(TOKEN_URL, meta={"asks_for_token": True})

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        return _search(board, offset // PAGE_SIZE + 1, response.meta["credentials"])

    def read_page(self, response: Response, board: Board) -> Page:
        if response.meta.get("asks_for_token"):
            # Every visitor is given a token and a cookie.
            credentials = {TOKEN_HEADER: response.headers.get(TOKEN_HEADER), "Cookie": cookies_of(response) or None}
            return Page([], preface=True, follow=[_search(board, 1, credentials)])
        found = read_json(response)["res"]
        rows, total = found["searchResults"], found["totalRecords"]
        return Page(rows, total, fingerprint=f"{total} {[dig(row, 'id') for row in rows]}")

    def row_key(self, row: Any) -> str:
        return str(row["id"])  # a job has one row for each of its places, and the total counts rows

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = row.get("locations") or ()
        return Posting(
            source_id=row["positionId"],
            title=row["postingTitle"],
            url=f"{SITE}/en-us/details/{row['positionId']}/{row.get('transformedPostingTitle') or ''}".rstrip("/"),
            company="Apple",
            location=join(*map(_place, places), by="; "),
            description_html=plain_sections([(None, row.get("jobSummary"))]),
            is_excerpt=True,
            # The date of a managed role is renewed all the time.
            posted_at=None if row.get("managedPipelineRole") else parse_time(row.get("postDateInGMT")),
            department=dig(row, "team", "teamName"),
            workplace="remote" if row.get("homeOffice") else None,
            countries=tuple(dig(place, "countryName") for place in places),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return JsonRequest(f"{SITE}/api/v1/jobDetails/{posting.source_id}?locale=en-us")

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        job = read_json(response)["res"]
        detail = self.to_posting(job, board)
        text = plain_sections((heading, job.get(key)) for heading, key in SECTIONS.items())
        # The notices for each place state the pay.
        footers = (dig(footer, "localizations", "en_US") or () for footer in job.get("postingFooters") or ())
        notices = sections((each.get("name"), each.get("content")) for footer in footers for each in footer)
        detail.description_html = join(text, notices, by="\n")
        return detail


def _search(board: Board, page: int, credentials: dict[str, Any]) -> Request:
    filters = dict(parse_qsl(board.url.partition("?")[2]))
    # A place in the URL ends in its code, as in "united-states-USA".
    places = [f"postLocation-{place.rpartition('-')[2]}" for place in filters.get("location", "").split()]
    search = {
        "query": filters.get("search", ""),
        "filters": {"locations": places} if places else {},
        "page": page,
        "locale": "en-us",
        "sort": "newest",
        "format": {"longDate": "MMMM D, YYYY", "mediumDate": "MMM D, YYYY"},
    }
    return JsonRequest(f"{SITE}/api/v1/search", data=search, headers=credentials, meta={"credentials": credentials})


def _place(place: Any) -> str | None:
    city, name, state, country = pick(place, "city", "name", "stateProvince", "countryName")
    return join(city or name, state, None if name == "United States" else country)
