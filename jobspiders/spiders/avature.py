import re
from dataclasses import replace
from typing import Any
from urllib.parse import urljoin, urlsplit

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.pages import DEPARTMENT, EMPLOYMENT, labelled, labelled_address, site_name_in
from jobspiders.parsing.responses import attribute_at, read_html, read_whole_html, text_at
from jobspiders.parsing.rows import sections
from jobspiders.parsing.urls import Address
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import SiteSpider
from jobspiders.spiders.base.source_spec import first_match
from jobspiders.spiders.vendors.avature import place_on

LOCALE, PORTAL = r"(?P<locale>/[a-z]{2}_[a-z]{2})", r"/(?P<site>[\w-]+)"
OWN = rf"(?!www\.|sandbox|uat)(?P<slug>[\w-]+\.avature\.net){LOCALE}?+{PORTAL}"
PAGE = r"(?:/?(?:[?#]|$)|/(?-i:[A-Z][a-z]))"  # a portal's pages are named as SearchJobs is, and its assets are not
DETAIL = r"/(?P<kind>Job|Folder|Project|Pipeline)Detail"
JOB = rf"{DETAIL}(?:/(?:[^/?#]*/)?|/?\?(?:.*&)?(?P=kind)Id=)(?P<id>\d+)(?:[/?&#]|$)"
APPLY = r"/(?:Login|ApplicationMethods|Register)/?\?(?:.*&)?(?P<kind>job)Id=(?P<id>\d+)"
ELSEWHERE = (
    rf"(?P<slug>[^/]+){LOCALE}{PORTAL}{JOB}",
    rf"(?P<slug>[^/]+){PORTAL}(?-i:{DETAIL})/[^/?#]+/(?P<id>\d+)(?:[/?#]|$)",
)
NEXT = "a.paginationNextLink, .paginationNextLink a"
FIELD, LEGEND, LAST_OFFSET = ".article__content__view__field", ".list-controls__text__legend", 2000


class AvatureSpider(SiteSpider):
    """Avature, through a portal's search pages.

    Checked against: real responses; notes only for the last page and the cap
    Caveats: about 8 rows a request, and only the first 2,000 can be read. Many tenants refuse crawlers with HTTP 406.
    """

    name = "avature"
    domains, on_any_host = ("avature.net",), True
    pace = Pace(SITE.gap, slot="avature")
    directness = ("ats_login", 65)
    board_url = "https://{host}{locale}/{site}/SearchJobs"
    board_patterns = (OWN + PAGE, *ELSEWHERE, rf"(?P<slug>[^/]+){LOCALE}{PORTAL}/SearchJobs\b")
    site_patterns = (rf"(?P<slug>[^/]+){LOCALE}?+{PORTAL}",)
    own_domain_sign = r'name="avature\.portal\.id"'
    job_patterns = (OWN + JOB, OWN + APPLY, *ELSEWHERE)
    page_size = 1  # each portal has its own, so any page may have another after it

    @classmethod
    def key_at(cls, at: Address) -> str | None:
        found = first_match(cls.job_patterns, at)
        return cls.key(found["slug"], _id(found)) if found else None

    def list_request(self, board: Board, offset: int) -> Request:
        return _ask(f"{board.url}/")

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        # Some portals name the offset otherwise, which only their next link shows.
        link = attribute_at(read_html(response), NEXT, "href")
        return _ask(response.urljoin(link or f"?jobOffset={offset}"))

    def read_page(self, response: Response, board: Board) -> Page:
        page, offset = read_whole_html(response), response.meta.get("offset", 0)
        legend = attribute_at(page, LEGEND, "aria-label") or text_at(page, LEGEND) or ""
        size = re.search(r"(\d[\d,.]*)[^\d+]*$", legend)  # "999+" is no total
        total = int(re.sub(r"\D", "", size[1])) if size else None
        if rows := _title_links(page):
            return Page(rows, total, company=board.company or site_name_in(page))
        if offset > LAST_OFFSET:
            return Page([], shortfall=f"Avature shows only the first {LAST_OFFSET:,} postings of a board")
        # The page past the end still has a next link.
        is_end = total == 0 or (offset and page.css_first(NEXT))
        if not is_end and "No jobs found" not in (text_at(page, ".article--result") or ""):
            raise ValueError("the page has neither jobs nor the notice that there are none")
        return Page([])

    def row_id(self, row: Any) -> str:
        return _id(_job(row))

    def to_posting(self, row: Any, board: Board) -> Posting:
        card = row
        while card.parent and card.tag not in ("article", "li", "tr"):
            card = card.parent
        url = urljoin(board.url, row.attributes["href"])
        return Posting(self.row_id(row), row.text(), url, location=place_on(card) if card.parent else None)

    def detail_request(self, posting: Posting, board: Board) -> Request:
        # The board's host redirects to the employer's, which rows link to. A closed job ends in a 404.
        return _ask(urlsplit(posting.url)._replace(netloc=urlsplit(board.url).netloc).geturl())

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        blocks = read_html(response).css(f".article--details {FIELD}")
        fields = [(text_at(block, f"{FIELD}__label"), text_at(block, f"{FIELD}__value")) for block in blocks]
        # A short labelled field is a fact about the job, and the first without a label repeats the title.
        is_text = (len(value or "") > 200 or (not label and value != posting.title) for label, value in fields)
        return replace(
            posting,
            location=posting.location or labelled_address(fields),
            description_html=sections(
                (None, block.html) for block, wanted in zip(blocks, is_text, strict=True) if wanted
            ),
            department=labelled(fields, DEPARTMENT),
            employment_type=labelled(fields, EMPLOYMENT),
        )


def _ask(url: str) -> Request:
    return Request(url, meta={"throttle_statuses": (406,)})


def _title_links(page: Any) -> list[Any]:
    """Return one link for each job, which has several: the one in a heading is its title, or else the first."""
    links: dict[str, Any] = {}
    for link in (*page.css(":is(h2, h3, h4, h5) a[href]"), *page.css("a[href*=Detail]")):
        if found := _job(link):
            links.setdefault(_id(found), link)
    return list(links.values())


def _job(link: Any) -> Any:
    """Match a link to a job's page, but not a share button, which holds the job's URL in its query."""
    return re.match(rf"(?i)(?:https?://)?[^?:]*?{JOB}", link.attributes["href"] or "")


def _id(found: re.Match[str]) -> str:
    """Return a job's id. Jobs, folders, projects and pipelines may each be numbered separately."""
    return f"{found['kind']}-{found['id']}".lower().removeprefix("job-")
