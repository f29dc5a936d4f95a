import re
from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import API, SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.responses import read_json, read_script_value
from jobspiders.parsing.rows import dig, labelled_place, pick, sections, stated_workplace
from jobspiders.parsing.urls import Address
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import BoardSpider, Page
from jobspiders.spiders.base.source_spec import first_match

UID = r"(?P<slug>\w{2,3}\.\w{3})\b"
HOSTED = rf"(?:www\.)?comeet\.com?/jobs/(?P<name>[^/?#]+)/{UID}"
FEED = (
    rf"(?:www\.)?comeet\.com?/careers-api/2\.0/company/{UID}/positions[^?\s]{{0,40}}\?\S{{0,80}}?token=(?P<token>\w+)"
)
WIDGET = lazy_compile(r"(?:COMEET\.init\s*\(|comeetvar\s*=)\s*\{.{0,1500}", re.S)


class ComeetSpider(BoardSpider):
    """Comeet (Spark Hire Recruit), through its hosted board, or its Careers API where a careers page embeds that.

    Checked against: real responses; notes only for the embedded widget
    Caveats: it gives no posting date. The API's token is the public one that the careers page shows to every visitor.
    """

    name = "comeet"
    domains = ("comeet.com", "comeet.co")
    id_field = "uid"
    job_patterns = (rf"{HOSTED}/[^/?#]*/(?P<id>\w+\.[\w.-]+)",)
    ids_per_tenant = True
    board_patterns = (HOSTED, FEED)

    @classmethod
    def pace_at(cls, host: str) -> Pace:
        return API if host.endswith(".co") else SITE

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        """Return the board at this URL, identified by the company's uid, which both kinds of URL hold."""
        if found := first_match((HOSTED,), at):
            return Board(cls.name, found["slug"], f"https://www.comeet.com/jobs/{found['name']}/{found['slug']}")
        found = first_match((FEED,), at)
        return cls._api_board(found["slug"], found["token"]) if found else None

    @classmethod
    def boards_in(cls, url: str, html: str) -> list[Board]:
        pairs = [found.group("slug", "token") for found in re.finditer(FEED, html)] if "careers-api" in html else []
        for script in WIDGET.findall(html):
            uid = re.search(rf"""(?:company-|comeet_)uid["']?\s*:\s*["']{UID}""", script)
            token = re.search(r"""token["']?\s*:\s*["'](\w+)""", script)
            pairs += [(uid[1], token[1])] if uid and token else []
        return [cls._api_board(*pair) for pair in pairs]

    @classmethod
    def _api_board(cls, uid: str, token: str) -> Board:
        url = f"https://www.comeet.co/careers-api/2.0/company/{uid}/positions?token={token}&details=true"
        return Board(cls.name, uid, url)

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(board.url)

    def read_page(self, response: Response, board: Board) -> Page:
        if "/careers-api/" in response.url:
            rows = read_json(response)
        elif (rows := read_script_value(response.text, "COMPANY_POSITIONS_DATA")) is None:
            api = self._api_board(board.slug, read_script_value(response.text, "COMPANY_DATA")["token"])
            return Page([], follow=[Request(api.url)], preface=True)
        return Page([row for row in Page(rows).rows if not dig(row, "is_internal")])

    def to_posting(self, row: Any, board: Board) -> Posting:
        parts = row.get("details") or dig(row, "custom_fields", "details") or ()
        in_order = sorted(parts, key=lambda part: dig(part, "order") or 0)
        # The employer's own page can be the same for every job, so it cannot stand in for the hosted one.
        hosted = f"https://www.comeet.com/jobs/company/{board.slug}/job/{row['uid']}"
        return Posting(
            source_id=row["uid"],
            title=row["name"],
            url=row.get("url_comeet_hosted_page") or hosted,
            company=row.get("company_name"),
            location=labelled_place(*pick(row.get("location"), "name", "city", "state")),
            description_html=sections((dig(part, "name"), dig(part, "value")) for part in in_order),
            department=row.get("department"),
            employment_type=row.get("employment_type"),
            seniority=row.get("experience_level"),
            workplace=stated_workplace(row.get("workplace_type")),  # `is_remote` is true for hybrid jobs too
            countries=(dig(row, "location", "country"),),
        )
