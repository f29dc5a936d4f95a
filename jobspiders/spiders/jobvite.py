import re
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import Response
from selectolax.lexbor import LexborHTMLParser, LexborNode

from jobspiders.fetch.hosts import SITE
from jobspiders.items import Board, Posting
from jobspiders.parsing.pages import id_in
from jobspiders.parsing.responses import read_whole_html, text_at
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.job_pages import JobPageSpider

BOARD = r"jobs\.jobvite\.com/(?:careers/|api/company/)?(?P<slug>[\w.-]+)"
JOB = r"/job/(?P<id>[\w-]+)"
NO_JOBS = lazy_compile(r"\bno\s+(?:\w+\s+){0,2}(?:jobs|positions|openings|results)\b", re.I)
SHOWN_OF_TOTAL = lazy_compile(r"(\d+)\s+[^\W\d]+\s+(\d+)")


class JobviteSpider(JobPageSpider):
    """Jobvite, through its search pages and each job's page.

    Checked against: real responses, reduced; notes only for paging, the table theme and an empty board
    Caveats: the list has no text or date. A board whose template needs a browser is reported as unreadable.
    """

    name = "jobvite"
    domains = ("jobs.jobvite.com",)
    pace = SITE
    directness = ("ats_direct", 85)
    board_url = "https://jobs.jobvite.com/{slug}"
    board_patterns = (BOARD,)
    embed_patterns = (r"""(?:data-careersite=|careersiteName:\s*)["'](?P<slug>[\w.-]+)""",)
    reserved_slugs = ("__assets__", "api", "careers")
    job_patterns = (BOARD + JOB,)
    ids_per_tenant = True
    ids_keep_case = True
    gone_redirect = r"[?&]invalid=1"
    text_selector = ".jv-job-detail-description"

    def list_request(self, board: Board, offset: int) -> Request:
        return _search(board, 0, [])

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return Request(f"{posting.url}?fr=true&nl=1")

    def read_page(self, response: Response, board: Board) -> Page:
        page = read_whole_html(response)
        rows = page.css(".jv-job-list a[href*='/job/']")
        if not rows and not _says_no_jobs(page):
            raise ValueError("the page has neither jobs nor the notice that there are none")
        counts = SHOWN_OF_TOTAL.search(re.sub("[,.]", "", text_at(page, ".jv-pagination-text") or ""))  # 1-50 of 224
        total = int(counts[2]) if counts else None
        has_more = int(counts[1]) < int(counts[2]) if counts else page.css_first(".jv-pagination-next")
        ids = [self.row_id(row) for row in rows]
        if ids == response.meta.get("ids_before") and ids:
            return Page(rows, shortfall="its pages repeat")
        following = _search(board, response.meta.get("page", 0) + 1, ids)
        return Page(rows, total, follow=[following] if has_more and rows else [])

    def row_id(self, row: Any) -> str:
        return id_in(row.attributes["href"], JOB)

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=self.row_id(row),
            title=text_at(row, ".jv-job-list-name") or row.text(separator=" "),
            url=f"{board.url}/job/{self.row_id(row)}",
            location=text_at(row, ".jv-job-list-location") or text_at(_line_of(row), ".jv-job-list-location"),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        is_count = re.fullmatch(r"\d+ \w+", posting.location or "")  # "2 Locations"
        return super().read_detail(response, replace(posting, location=None) if is_count else posting, board)


def _search(board: Board, number: int, ids_before: list[str]) -> Request:
    # "View all" is not the whole board. Without `fr` and `nl`, many boards redirect to their employer's site.
    return Request(f"{board.url}/search?p={number}&fr=true&nl=1", meta={"page": number, "ids_before": ids_before})


def _says_no_jobs(page: LexborHTMLParser) -> bool:
    """Return whether the page says that it has no jobs.

    A template that a browser fills in holds these words too, whatever the board has.
    """
    page.strip_tags(["script", "style"])
    is_plain = page.css_first("[class*=jv-]") and not page.css_first("[ng-repeat*=job], a[href*='/job/']")
    return bool(is_plain and NO_JOBS.search(text_at(page, "body") or ""))


def _line_of(link: LexborNode) -> LexborNode:
    node: LexborNode | None = link
    while node and node.tag not in ("tr", "li"):
        node = None if "jv-job-list" in (node.attributes.get("class") or "").split() else node.parent
    return node or link
