import re
from dataclasses import replace
from typing import Any
from urllib.parse import urljoin

from scrapy import Request
from scrapy.http import JsonRequest, Response
from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.url import add_or_replace_parameter

from jobspiders.fetch.hosts import SITE
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pages import without_label
from jobspiders.parsing.responses import attribute_at, read_html, read_json, text_at
from jobspiders.parsing.rows import join
from jobspiders.parsing.text import parse_html
from jobspiders.parsing.urls import is_web_link
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import PortalSpider

HOST = r"(?P<slug>[^/?#]+)(?P<prefix>/(?P<site>[a-z]{2}(?:-[a-z]{2})?)(?=[/?#]|$))?"
# The word for "job", the place, the title, the employer's number and the job's.
JOB = rf"{HOST}/[^\d/?#][^/?#]*/[^/?#]+/[^/?#]+/\d{{2,6}}/(?P<id>\d{{11,12}})/?(?:[?#]|$)"
PAGE_SIZE = 500
NO_PLACE = lazy_compile(r"(?:multiple|various|several)(?: locations)?", re.I)


class TalentBrewSpider(PortalSpider):
    """Radancy TalentBrew, through its search results or, where robots.txt bars those, its search pages.

    Checked against: real responses; notes only for the paging of search pages and an empty board
    Caveats: it is a front for an ATS. A job that both list becomes one posting once its page here has been read.
    Search pages have about 15 rows, so a large board takes minutes.
    """

    name = "talentbrew"
    on_any_host, pace = True, SITE
    directness = ("ats_login", 65)
    ids_per_tenant, search_field = False, "Keywords"
    board_url = "https://{slug}{prefix}/search-jobs"
    board_patterns = (JOB,)
    site_patterns = (HOST,)
    job_patterns = (JOB,)
    own_domain_sign = r"//(?:tbcdn\.talentbrew\.com|cdn\.radancy\.eu)/(?:company|js|bundles)/"
    text_selector = ".ats-description"

    def list_request(self, board: Board, offset: int) -> Request:
        request = _results_request(board, 1)
        request.meta["if_disallowed"] = _search_page_request(board, 1)
        return request

    def search_request(self, request: Request, board: Board, words: str) -> Request | None:
        field = self.search_field if request.meta["is_json"] else "k"
        return request.replace(url=add_or_replace_parameter(request.url, field, words)) if words else None

    def read_page(self, response: Response, board: Board) -> Page:
        number, is_json = response.meta["number"], response.meta["is_json"]
        if is_json and number == 1 and not response.body.lstrip().startswith(b"{"):
            # Without its language prefix, the request may be redirected to a web page.
            return Page([], follow=[_search_page_request(board, 1)], preface=True)
        page = parse_html(read_json(response)["results"]) if is_json else read_html(response)
        links = _job_links(page)
        total = attribute_at(page, "[data-total-job-results]", "data-total-job-results")
        if total is None:
            return Page(list(links.values()), shortfall="its search page does not say how many jobs it has")
        last = int(attribute_at(page, "[data-total-job-results]", "data-total-pages") or 1)
        following = (_results_request if is_json else _search_page_request)(board, number + 1)
        following.meta["ids_before"] = list(links)
        has_more = links and number < last and list(links) != response.meta.get("ids_before")
        fingerprint = None if last <= 1 else f"{total} {' '.join(links)}"
        return Page(list(links.values()), int(total), follow=[following] if has_more else [], fingerprint=fingerprint)

    def row_id(self, row: Any) -> str:
        return str(row.attributes["data-job-id"] or "")

    def to_posting(self, row: Any, board: Board) -> Posting:
        item = _item_around(row)
        places = (without_label(each) for each in item.css(".job-location"))
        return Posting(
            source_id=self.row_id(row),
            title=text_at(item, "h2, h3, h4, .job-title") or row.text(separator=" "),
            url=urljoin(board.url, row.attributes["href"]),
            location=join(*(place for place in places if not NO_PLACE.fullmatch(place)), by="; "),
            posted_at=parse_time(without_label(item.css_first(".job-date-posted"))),
            department=without_label(item.css_first(".job-category")).replace("|", ", "),
            employment_type=without_label(item.css_first(".job-type")),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        # This link names the same job on the ATS behind the site.
        link = attribute_at(read_html(response), "meta[name=search-job-apply-url]", "content") or ""
        return replace(super().read_detail(response, posting, board), apply_url=link if is_web_link(link) else None)


def _results_request(board: Board, number: int) -> Request:
    query = f"CurrentPage={number}&RecordsPerPage={PAGE_SIZE}&SearchResultsModuleName=Search+Results"
    return JsonRequest(f"{board.url}/results?{query}", meta={"number": number, "is_json": True})


def _search_page_request(board: Board, number: int) -> Request:
    """Return the request for a search page. Most sites bar /search-jobs/ in robots.txt, but not /search-jobs."""
    return Request(f"{board.url}?p={number}", meta={"number": number, "is_json": False, "reports_own_failure": True})


def _job_links(page: LexborHTMLParser) -> dict[str, LexborNode]:
    """Return each job's first link, by its id. Lists of featured or saved jobs stand outside the results."""
    links: dict[str, LexborNode] = {}
    for link in (page.css_first("#search-results") or page).css("a[href][data-job-id]"):
        links.setdefault(link.attributes["data-job-id"] or "", link)
    return links


def _item_around(link: LexborNode) -> LexborNode:
    """Return the list item or table row that holds a job's link, or else the link."""
    node = link.parent
    while node and node.tag not in ("li", "tr") and node.id != "search-results-list":
        node = node.parent
    return node if node and node.tag in ("li", "tr") else link
