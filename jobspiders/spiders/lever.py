from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, pick, sections, stated_workplace
from jobspiders.parsing.urls import Address
from jobspiders.spiders.base.board import BoardSpider, Page
from jobspiders.spiders.base.source_spec import first_match

EU, PAGE = "@eu", 500


class LeverSpider(BoardSpider):
    """Lever, through its Postings API.

    Docs: https://github.com/lever/postings-api
    Checked against: real responses
    Caveats: a site's name is case-sensitive, and the same name in the EU region is another board.
    """

    name = "lever"
    domains = ("lever.co",)
    directness = ("ats_direct", 95)
    board_url = "https://jobs.lever.co/{slug}"
    board_patterns = (
        r"jobs(?P<eu>\.eu)?\.lever\.co/(?P<slug>[\w.-]+)",
        r"api(?P<eu>\.eu)?\.lever\.co/v0/postings/(?P<slug>[\w.-]+)",
    )
    embed_patterns = (r"""leverJobsOptions\s*=\s*\{[^}]{0,500}?accountName["']?\s*:\s*["'](?P<slug>[\w.-]+)""",)
    job_patterns = (r"jobs(?:\.eu)?\.lever\.co/[^/]+/(?P<id>[0-9a-f-]{36})",)

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        found = first_match(cls.board_patterns, at)
        if found and found["eu"]:
            return Board(cls.name, found["slug"] + EU, f"https://jobs.eu.lever.co/{found['slug']}")
        return super().board_at(at)

    def list_request(self, board: Board, offset: int) -> Request:
        return JsonRequest(_api(board), meta={"if_too_large": _page(board, 0)})

    def read_page(self, response: Response, board: Board) -> Page:
        rows, skip = read_json(response), response.meta.get("skip")
        return Page(rows, follow=[_page(board, skip + len(rows))] if rows and skip is not None else [])

    def to_posting(self, row: Any, board: Board) -> Posting:
        # The requirements are in `lists`, and the pay is often in `additional`.
        parts = [
            (None, row.get("description") or row.get("descriptionPlain")),
            *((dig(each, "text"), f"<ul>{dig(each, 'content') or ''}</ul>") for each in row.get("lists") or ()),
            (None, row.get("additional") or row.get("additionalPlain")),
            (None, row.get("salaryDescription")),
        ]
        places = dig(row, "categories", "location"), *(dig(row, "categories", "allLocations") or ())
        return Posting(
            source_id=row["id"],
            title=row["text"],
            url=row.get("hostedUrl") or f"{board.url}/{row['id']}",
            location=join(*places, by="; "),
            description_html=sections(parts),
            posted_at=parse_time(row.get("createdAt")),
            department=dig(row, "categories", "department") or dig(row, "categories", "team"),
            employment_type=dig(row, "categories", "commitment"),
            workplace=stated_workplace(row.get("workplaceType")),
            countries=(row.get("country"),),
            pay=stated_pay(*pick(row.get("salaryRange"), "min", "max", "currency", "interval")),
        )


def _api(board: Board) -> str:
    host = "api.eu.lever.co" if board.slug.endswith(EU) else "api.lever.co"
    return f"https://{host}/v0/postings/{board.slug.removesuffix(EU)}?mode=json"


def _page(board: Board, skip: int) -> Request:
    return JsonRequest(f"{_api(board)}&skip={skip}&limit={PAGE}", meta={"skip": skip})
