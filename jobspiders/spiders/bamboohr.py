from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting, Workplace
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, sections
from jobspiders.spiders.base.board import BoardSpider, Page

HOST = r"(?P<slug>[\w-]+)\.bamboohr\.com(?=[/?#]|$)"
# `isRemote` is null even on remote jobs.
WORKPLACES: dict[str, Workplace] = {"0": "onsite", "1": "remote", "2": "hybrid"}


class BambooHrSpider(BoardSpider):
    """BambooHR, through the JSON that its careers page loads.

    Checked against: real responses; notes only for a board that is gone
    Caveats: the list has no text, date or company name. A customer that hires elsewhere has an empty board.
    """

    name = "bamboohr"
    domains = ("bamboohr.com",)
    pace = Pace(0.2, slot="bamboohr")
    board_url = "https://{slug}.bamboohr.com/careers"
    board_patterns = (HOST,)
    embed_patterns = (r"""data-domain=["'](?P<slug>[\w-]+)\.bamboohr\.com""",)
    reserved_slugs = ("www", "api", "app", "help", "static", "staticfe", "support", "resources", "documentation")
    job_patterns = (rf"{HOST}/(?:careers/|jobs/view\.php\?(?:.*&)?id=)(?P<id>\d+)",)
    ids_per_tenant = True
    gone_redirect = r"//(?:www\.)?bamboohr\.com"

    def list_request(self, board: Board, offset: int) -> Request:
        return JsonRequest(f"{board.url}/list")

    def detail_request(self, posting: Posting, board: Board) -> Request:
        return JsonRequest(f"{board.url}/{posting.source_id}/detail")

    def read_page(self, response: Response, board: Board) -> Page:
        payload = read_json(response)
        return Page(payload["result"], total=dig(payload, "meta", "totalCount"))

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        return self.to_posting(read_json(response)["result"]["jobOpening"] | {"id": posting.source_id}, board)

    def to_posting(self, row: Any, board: Board) -> Posting:
        # Remote jobs fill `atsLocation`, and the others `location`.
        place = [dig(row, field, key) for key in ("city", "state", "province") for field in ("location", "atsLocation")]
        country = dig(row, "location", "addressCountry") or dig(row, "atsLocation", "country")
        return Posting(
            source_id=row["id"],
            title=row["jobOpeningName"],
            url=f"{board.url}/{row['id']}",
            location=join(*place) or country,
            description_html=sections([(None, row.get("description")), ("Compensation", row.get("compensation"))]),
            posted_at=parse_time(row.get("datePosted")),
            department=row.get("departmentLabel"),
            employment_type=row.get("employmentStatusLabel"),
            seniority=row.get("minimumExperience"),
            workplace=WORKPLACES.get(str(row.get("locationType"))),
            countries=(country,),
        )
