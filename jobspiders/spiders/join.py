from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import SITE
from jobspiders.items import Board, Pay, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_html, read_json, text_at
from jobspiders.parsing.rows import dig, from_cents, join, pick, stated_workplace
from jobspiders.spiders.base.board import BoardSpider, Page

BOARD = r"(?:www\.)?join\.com/(?:[a-z]{2}/)?companies/(?P<slug>[\w.%-]+)"
QUERY = """query { publicJobs(input: {companyId: %d, paginationPage: {page: %d, pageSize: 100}}) {
items { id idParam title workplaceType remoteType createdAt city { cityName countryName } country { iso3166 }
category { name } employmentType { name } } pageInfo { page pageCount rowCount } } }"""


class JoinSpider(BoardSpider):
    """JOIN, through its company page and, past that page's five jobs, the GraphQL query that the page makes.

    Checked against: real responses; notes only for pay, and for a board of several pages
    Caveats: the number in a job's URL changes when the ad is republished, so an older link may not find its posting.
    """

    name = "join"
    domains = ("join.com",)
    pace = SITE
    directness = ("ats_direct", 85)
    board_url = "https://join.com/companies/{slug}"
    board_patterns = (BOARD,)
    job_patterns = (rf"{BOARD}/(?:jobs/)?(?P<id>\d+)",)
    ids_per_tenant = True

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(board.url)

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return Request(posting.url)

    def read_page(self, response: Response, board: Board) -> Page:
        if company_id := response.meta.get("company_id"):
            jobs = read_json(response)["data"]["publicJobs"]
            later = range(2, jobs["pageInfo"]["pageCount"] + 1) if jobs["pageInfo"]["page"] == 1 else ()
            return Page(jobs["items"], follow=(_query(company_id, number) for number in later))
        state = _state(response)
        company, rows, total = state["company"], state["jobs"]["items"], state["jobs"]["pagination"]["total"]
        # A new employer's URL can show a placeholder company.
        if company["domain"].lower() not in response.url.lower().partition("?")[0].split("/"):
            return Page([], shortfall=f"the page is that of another company, {company['domain']}")
        return Page(
            rows, total, follow=[_query(company["id"], 1)] if len(rows) < total else [], company=company["name"]
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        return self.to_posting(_state(response)["job"], board)

    def to_posting(self, row: Any, board: Board) -> Posting:
        city = join(*pick(row.get("city"), "cityName", "countryName"))
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=f"{board.url}/{row.get('idParam') or row['id']}",
            location=join(city, "Anywhere" if row.get("remoteType") == "ANYWHERE" else None, by="; "),
            description_html=row.get("schemaDescription"),
            posted_at=parse_time(row.get("createdAt")),
            department=dig(row, "category", "name"),
            employment_type=dig(row, "employmentType", "name"),
            workplace=stated_workplace(row.get("workplaceType")),
            countries=(dig(row, "country", "iso3166"),),
            pay=None if dig(row, "settings", "showSalary") is False else _pay(row),
        )


def _state(response: Response) -> Any:
    script = text_at(read_html(response), "script#__NEXT_DATA__") or ""
    return read_json(script.encode())["props"]["pageProps"]["initialState"]


def _query(company_id: int, number: int) -> Request:
    data = {"query": QUERY % (company_id, number)}
    return JsonRequest("https://join.com/candidate-api/graphql", data=data, meta={"company_id": company_id})


def _pay(row: Any) -> Pay | None:
    ends = row.get("salaryAmountFrom"), row.get("salaryAmountTo")
    low, high = (from_cents(dig(end, "amount")) for end in ends)
    return stated_pay(low, high, dig(ends, 0, "currency") or dig(ends, 1, "currency"), row.get("salaryFrequency"))
