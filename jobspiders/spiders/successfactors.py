import re
from typing import Any
from urllib.parse import urljoin

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import SITE
from jobspiders.items import Board, Posting
from jobspiders.parsing.pages import id_in
from jobspiders.parsing.responses import attribute_at, read_html, read_whole_html, read_xml, text_at
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.multi_site import CAREERS_HOST, SiteSpider
from jobspiders.spiders.vendors.successfactors import from_feed, from_job_page, from_portal, from_search

BRAND = r"(?P<path>/(?P<site>[\w-]+))?"
ID = r"/job/[^/?#]+/(?P<id>\d+)(?:-[a-z]{2}_[a-z]{2})?(?:[/?#]|$)"
# Other sites have /job/title/number too, but these ids have nine digits, or ten that begin with 1.
JOB = rf"(?P<slug>[^/]+){BRAND}(?=/job/[^/?#]+/(?:1?\d{{9}}(?:/?(?:[?#]|$)|/\D)|\d+-[a-z]{{2}}_[a-z]{{2}})){ID}"
OWN = r"(?P<slug>[\w-]+\.jobs2web\.com)"
PORTAL = r"career\w*\.(?:successfactors|sapsf)\.\w+/(?=.*[?&]company=(?P<slug>\w+))(?P<portal>career|sfcareer/)"


class SuccessFactorsSpider(SiteSpider):
    """SAP SuccessFactors, through a careers site's feed or else its search pages, and the older portal's XML.

    Checked against: real responses for search pages, details and the older portal; notes only for the feed and tiles
    Caveats: the feed holds every brand of a host. robots.txt bars the older portal, and the only listing of a site
    that has no feed and builds its search in the browser.
    """

    name = "successfactors"
    domains = ("jobs2web.com", "successfactors.com", "successfactors.eu", "sapsf.com", "sapsf.eu", "sapsf.cn")
    on_any_host, pace = True, SITE
    directness = ("ats_login", 65)
    search_field = "q"
    board_url = "https://{host}{path}"
    board_patterns = (PORTAL, CAREERS_HOST + JOB, rf"(?!www\.){OWN}(?![\w.-])")
    site_patterns = (rf"(?P<slug>[^/]+){BRAND}/(?:search|job|go|content|viewalljobs)\b", r"(?P<slug>[^/?#]+)")
    own_domain_sign = r"/platform/(?:js|css)/j2w/|\bj2w\.init\("
    job_patterns = (rf"{PORTAL}.*[?&](?:jobId|career_job_req_id)=(?P<id>\d+)", JOB, OWN + BRAND + ID)

    @classmethod
    def board_of(cls, parts: dict[str, str]) -> Board:
        portal = Board(cls.name, parts["slug"], "https://{host}/career?company={slug}".format_map(parts))
        return portal if parts["portal"] else super().board_of(parts)

    def list_request(self, board: Board, offset: int) -> Request:
        if "?company=" in board.url:
            return Request(f"{board.url}&career_ns=job_listing_summary&resultType=XML", meta={"route": "portal"})
        # The feed's name is spelled so. A site without one may redirect to an error page, which robots.txt bars.
        # It is built on demand, which can take minutes.
        search = _search(board, 0)
        meta = {"route": "feed", "dont_redirect": True, "if_too_large": search, "if_too_slow": search}
        return Request(urljoin(board.url, "/sitemal.xml"), meta=meta)

    def search_request(self, request: Request, board: Board, words: str) -> Request | None:
        if request.meta["route"] == "feed":  # it can have 38 MB, and takes no words
            search = _search(board, 0)
            request = request.replace(url=search.url, meta=search.meta)
        return super().search_request(request, board, words)

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.meta.get("route") == "feed" and (not 400 <= response.status < 500 or response.status in (404, 410)):
            return _search(board, 0)
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        route = response.meta["route"]
        if route == "portal":
            mended = response.replace(body=re.sub(rb"<>[^<]*</>", b"", response.body))
            return Page(read_xml(mended, "Job-Listing").findall(".//Job"))
        if route == "feed" and b"<rss" in response.body[:1000]:
            return Page(read_xml(response, "rss").findall("channel//item"))
        if route == "feed":
            return Page([], follow=[_search(board, 0)], preface=True)
        return _table_page(response, board) if route == "search" else _tile_page(response, board)

    def row_id(self, row: Any) -> str:
        if row.tag == "Job":
            return str(row.findtext("ReqId", "").strip())
        link = row.findtext("link", "").strip() if row.tag == "item" else attribute_at(row, "a.jobTitle-link", "href")
        return id_in(link, f"(?i){ID}")

    def to_posting(self, row: Any, board: Board) -> Posting:
        read = {"Job": from_portal, "item": from_feed}.get(row.tag, from_search)
        return read(row, board, self.row_id(row))

    def detail_request(self, posting: Posting, board: Board) -> Request | None:
        return None if "?company=" in board.url else Request(posting.url)

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        return from_job_page(response.text, posting)


def _search(board: Board, offset: int, route: str = "search") -> Request:
    url = f"{board.url}/{route}/?q=&sortColumn=referencedate&sortDirection=desc&startrow={offset}"
    return Request(url, meta={"route": route, "offset": offset})


def _table_page(response: Response, board: Board) -> Page:
    page, offset = read_whole_html(response), response.meta["offset"]
    if rows := page.css("tr.data-row"):
        total = int(re.sub(r"\D", "", text_at(page, ".paginationLabel b:last-of-type") or ""))
        return Page(rows, total, follow=[_search(board, offset + len(rows))] if offset + len(rows) < total else [])
    if offset or (page.css_first("#noresults") and not page.css_first("li.job-tile")):
        return Page([])
    return Page([], follow=[_search(board, 0, "tile-search-results")], preface=True)


def _tile_page(response: Response, board: Board) -> Page:
    """Parse one page of tiles. Tiles have no total: they end with a bare doctype, or with a repeated page."""
    rows, offset = read_html(response).css("li.job-tile"), response.meta["offset"]
    if not rows and not (offset and len(response.body.strip()) < 30):
        return Page([], shortfall="the site has no feed, and its search pages hold no jobs that a crawler can read")
    links = [row.attributes.get("data-url") for row in rows]
    request = _search(board, offset + len(rows), "tile-search-results")
    request.meta["links"] = links
    return Page(rows, follow=[request] if rows and links != response.meta.get("links") else [])
