import re
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json, text_of
from jobspiders.parsing.rows import join, pay_in, pick, stated_workplace
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import PortalSpider

HOST = r"(?!(?:www|feeds|admin)\.)(?P<slug>[\w-]+\.(?:isolvedhire|applicantpro)\.com)(?=[/?#]|$)"
TENANT_NUMBER = r"""\bdomain_?id["']?\s*:\s*["']?(\d+)"""


class IsolvedSpider(PortalSpider):
    """isolved Hire and ApplicantPro, through the JSON that their boards load, and each job's page.

    Checked against: a real response for the list; notes only for the board's page, a job's page and an empty board
    Caveats: the list does not name the employer.
    """

    name = "isolved"
    domains = ("isolvedhire.com", "applicantpro.com")
    pace = Pace(1.0, slot="isolved")
    board_url = "https://{slug}/jobs/"
    board_patterns = (HOST,)
    job_patterns = (rf"{HOST}/jobs/(?P<id>\d+)",)
    gone_redirect = r"/notset\.php"

    def list_request(self, board: Board, offset: int) -> Request:
        # Only the board's page has the tenant's number, so the cursor keeps it for later reads.
        return _jobs_request(board, board.cursor) if board.cursor else Request(board.url)

    def read_page(self, response: Response, board: Board) -> Page:
        if "number" not in response.meta:
            number = re.findall(TENANT_NUMBER, text_of(response), re.I)[0]
            return Page([], follow=[_jobs_request(board, number)], preface=True)
        payload = read_json(response)
        if not payload["success"]:
            raise ValueError("the service reports a failure")
        return Page(payload["data"]["jobs"], payload["data"].get("jobCount"), cursor=response.meta["number"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        country = row.get("iso3") or ""
        currency = {"USA": "USD", "CAN": "CAD"}.get(country)
        period = row.get("payTypeFrame") or row.get("payType")
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=row.get("jobUrl") or f"{board.url}{row['id']}",
            location=join(*pick(row, "city", "abbreviation")) or row.get("jobLocation"),
            posted_at=parse_time(row.get("startDateRef")),
            deadline=None if row.get("untilFilled") else parse_deadline(row.get("endDateRef")),
            department=row.get("classification") or row.get("orgTitle"),
            employment_type=row.get("employmentType"),
            workplace=stated_workplace(row.get("workplaceType")),
            countries=(country,),
            pay=stated_pay(row.get("minSalary"), row.get("maxSalary"), currency, period)
            or pay_in(row.get("payDetails") or None, *(["US"] if country == "USA" else [])),
        )


def _jobs_request(board: Board, number: str) -> Request:
    # Without `getParams` the response is a PHP error.
    url = f"https://{board.slug}/core/jobs/{number}?getParams=%7B%22isInternal%22%3A0%7D"
    return JsonRequest(url, meta={"number": number})
