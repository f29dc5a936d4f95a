import re
from dataclasses import replace
from typing import Any
from urllib.parse import urljoin

from scrapy import Request
from scrapy.http import JsonRequest, Response
from w3lib.url import add_or_replace_parameter, url_query_parameter

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, stated_workplace
from jobspiders.spiders.base.board import Page, Problem
from jobspiders.spiders.base.multi_site import SiteSpider, employer_in, noted

OWN, HOST = r"(?!www\.)(?P<slug>[\w-]+\.eightfold\.ai)", r"(?P<slug>[^/]+)"
JOB, NAMED = r"/careers(?:/job/|(?:/\w*)?\?(?:.*&)?pid=)", r"(?=.*[?&]domain=(?P<site>[\w.-]+))"
ELSEWHERE = (rf"{HOST}{JOB}(?P<id>\d{{12,15}})(?!\d)", rf"{HOST}{NAMED}{JOB}(?P<id>\d{{8,15}})(?!\d)")
DOMAIN = r"""(?:_EF_GROUP_ID\s*=\s*["']|id="pcsx-data"[^>]*>\{(?:&#34;|&quot;)domain[^:]+: ?&#?\w+;)([\w.-]+)"""


class EightfoldSpider(SiteSpider):
    """Eightfold, through whichever of its two careers APIs the tenant has.

    Checked against: real responses; notes only for the switch to the older API, its details, and an empty board
    Caveats: 10 rows a request, so the first page stands for the board. Some tenants serve only 2,000 rows.
    """

    name = "eightfold"
    domains, on_any_host = ("eightfold.ai",), True
    directness = ("ats_direct", 85)
    search_field = "query"
    board_patterns = (rf"{OWN}{NAMED}?(?:/careers\b|/?$)", *reversed(ELSEWHERE))
    site_patterns = (rf"(?P<slug>[^/?#]+){NAMED}?",)
    own_domain_sign = r'window\._EF_GROUP_ID|id="pcsx-data"'
    job_patterns = (rf"{OWN}{JOB}(?P<id>\d+)", *ELSEWHERE)
    page_size = 10
    pace = Pace(0.2, per_minute=40, burst=60)  # one crawler met 403 after about 290 rapid requests

    @classmethod
    def board_of(cls, parts: dict[str, str]) -> Board:
        # Only on Eightfold's shared host does the domain tell boards apart.
        slug = f"{parts['host']}/{parts['site']}" if parts["host"] == "app.eightfold.ai" else parts["host"]
        return Board(cls.name, slug, f"https://{parts['host']}/careers{parts['site'] and '?domain='}{parts['site']}")

    @classmethod
    def key(cls, tenant: str, source_id: str) -> str:
        # A tenant is served both at quillmark.eightfold.ai and at jobs.quillmark.example, and links to either.
        return super().key(employer_in(tenant), source_id)

    def list_request(self, board: Board, offset: int) -> Request:
        domain = url_query_parameter(board.url, "domain")
        return _search(board, domain) if domain else Request(board.url)

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        request = _ask(add_or_replace_parameter(response.url, "start", str(offset)), response.meta["domain"])
        # After a good page, a 403 is the firewall's rate limit, which a few minutes' wait lifts.
        request.meta.update(throttle_statuses=(403, 405), max_retry_times=5)
        return request

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status == 403 and b"PCSX" in response.body and response.meta.get("older"):
            return _ask(response.meta["older"], response.meta["domain"])
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        if "domain" not in response.meta:
            found = re.search(DOMAIN, response.text)
            request = _search(board, found[1]) if found else _ask(f"{_api(board)}/apply/v2/jobs?start=0&num=10", "")
            return Page([], follow=[request], preface=True)
        payload = read_json(response)
        data = payload if "positions" in payload else payload["data"]
        rows = noted(data["positions"], domain=response.meta["domain"] or data["domain"])
        mark = repr((data.get("count"), [(dig(row, "id"), dig(row, "name")) for row in rows]))
        return Page(rows, data.get("count"), fingerprint=mark if data.get("sortBy") == "timestamp" else None)

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=row["id"],
            title=row["name"],
            url=f"{board.url.partition('?')[0]}/job/{row['id']}?domain={row['domain']}",
            location=join(*row.get("locations") or [row.get("location")], by="; "),
            posted_at=parse_time(row.get("postedTs") or row.get("creationTs") or row.get("t_create")),
            department=join(*unit) if isinstance(unit := row.get("department"), list) else unit,
            workplace=stated_workplace(row.get("workLocationOption") or row.get("work_location_option")),
        )

    def detail_request(self, posting: Posting, board: Board) -> Request:
        api, domain = _api(board), url_query_parameter(posting.url, "domain") or ""
        url = f"{api}/pcsx/position_details?position_id={posting.source_id}&domain={domain}&hl=en"
        return _ask(url, domain, older=f"{api}/apply/v2/jobs/{posting.source_id}?domain={domain}")

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        job = read_json(response)
        text = dig(job, "data", "jobDescription") or job["job_description"]
        link = dig(job, "data", "positionUserActions", "applyAction", "applyUrl") or job.get("apply_redirect_url")
        return replace(posting, description_html=text, apply_url=link)


def _api(board: Board) -> str:
    return urljoin(board.url, "/api")


def _search(board: Board, domain: str) -> Request:
    url = f"{_api(board)}/pcsx/search?domain={domain}&query=&location=&start=0&sort_by=timestamp"
    return _ask(url, domain, older=f"{_api(board)}/apply/v2/jobs?domain={domain}&start=0&num=10")


def _ask(url: str, domain: str, older: str | None = None) -> Request:
    return JsonRequest(url, meta={"domain": domain, "older": older, "throttle_statuses": (405,)})
