from typing import Any
from urllib.parse import urljoin

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, sections
from jobspiders.parsing.urls import address
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import SiteSpider

OWN, JOB = r"(?P<slug>[\w-]+\.jibeapply\.com)", r"(?:/[\w-]+)?/jobs/(?P<id>[\w-]*\d[\w-]*)"
FLAGGED = rf"(?P<slug>[^/]+){JOB}/?\?(?:.*&)?icims=1"


class JibeSpider(SiteSpider):
    """Jibe (iCIMS Career Sites), through the JSON that its careers pages load.

    Checked against: real responses; notes only for descriptions and an empty board
    Caveats: robots.txt asks for 5 s between requests. Some boards declare more postings than they serve.
    """

    name = "jibe"
    domains, on_any_host = ("jibeapply.com",), True
    directness = ("ats_login", 65)
    board_url = "https://{slug}"
    board_patterns = (rf"{OWN}(?![\w.-])", FLAGGED, r"(?P<slug>[^/]+)/careers-home/jobs/\d")
    site_patterns = (r"(?P<slug>[^/?#]+)",)
    own_domain_sign = r"window\._jibe\b|\.jibecdn\.com/"
    job_patterns = (
        *(OWN + JOB, FLAGGED, rf"(?P<slug>[^/]+)(?=/careers-home/){JOB}"),
        r"(?P<slug>[^/]+)/jobs/(?P<id>\d[\d-]*)\?lang=[a-z]{2}-[a-z]{2}\b",
    )
    id_field, page_size = "slug", 100

    def list_request(self, board: Board, offset: int, page: int = 1) -> Request:
        return JsonRequest(f"{board.url}/api/jobs?page={page}&limit={self.page_size}", meta={"page": page})

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        return self.list_request(board, offset, response.meta["page"] + 1)

    def read_page(self, response: Response, board: Board) -> Page:
        payload = read_json(response)
        return Page([dig(job, "data") for job in payload["jobs"]], payload["totalCount"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        text = row.get("description") or ""
        extras = [(key.title(), row.get(key)) for key in ("responsibilities", "qualifications")]
        low, high = (row.get(f"salary_{end}_value") or row.get("salary_value") for end in ("min", "max"))
        return Posting(
            source_id=row["slug"],
            title=row["title"],
            url=_job_url(row, board),
            apply_url=urljoin(board.url, row["apply_url"]) if row.get("apply_url") else None,
            company=row.get("hiring_organization"),
            location=row.get("full_location") or row.get("location_name"),
            description_html=sections([(None, text), *(part for part in extras if str(part[1]) not in text)]),
            posted_at=parse_time(row.get("posted_date")),
            department=dig(row, "categories", 0, "name"),
            employment_type=row.get("employment_type"),
            # The code is the first place's alone.
            countries=() if row.get("multipleLocations") else (row.get("country_code"),),
            pay=stated_pay(low, high, row.get("salary_currency"), row.get("salary_frequency")),
        )


def _job_url(row: Any, board: Board) -> str:
    """Return the row's own link where it has one, since some tenants serve no page at /jobs/ID."""
    usual = f"{board.url}/jobs/{row['slug']}?lang={row.get('language') or 'en-us'}"
    own = dig(row, "meta_data", "canonical_url")
    own = urljoin(board.url, own) if isinstance(own, str) and own else usual
    # `icims=1` is what marks the usual link as Jibe's on an employer's domain.
    return own if own != usual and address(own) else f"{usual}&icims=1"
