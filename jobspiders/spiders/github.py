from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.config import Config
from jobspiders.items import Board, Kind, Posting, utc_now
from jobspiders.parsing.job_lists import ListRow, listing_rows, table_rows
from jobspiders.parsing.responses import read_json, text_of
from jobspiders.parsing.rows import pay_in
from jobspiders.parsing.urls import Address
from jobspiders.rules.searches import SearchTerms
from jobspiders.spiders.base.board import BoardSpider, Page, Problem
from jobspiders.spiders.base.source_spec import first_match
from jobspiders.spiders.registry import catalogue

LISTINGS, README = ".github/scripts/listings.json", "README.md"
# Where an owner's repositories keep their list, as branch and file.
DEFAULT_INTERVAL = {"simplifyjobs": ("dev", LISTINGS), "vanshb03": ("dev", LISTINGS), "speedyapply": ("main", README)}
WELL_KNOWN = (
    f"SimplifyJobs/Summer2027-Internships/dev/{LISTINGS}",
    f"SimplifyJobs/New-Grad-Positions/dev/{LISTINGS}",
    f"vanshb03/Summer2027-Internships/dev/{LISTINGS}",
    *(
        f"speedyapply/2027-SWE-College-Jobs/main/{file}"
        for file in (README, "NEW_GRAD_USA.md", "INTERN_INTL.md", "NEW_GRAD_INTL.md")
    ),
)
_REPOSITORY = r"(?!(?:about|orgs|sponsors|topics)/)(?P<owner>[\w-]+)/(?P<name>[\w.-]+?)(?:\.git)?"
_FILE = r"(?:refs/heads/)?(?P<branch>[^/?#]+)(?:/(?P<file>[^?#]+\.(?:md|markdown|json)))?"


class GithubSpider(BoardSpider):
    """Job lists on GitHub, from a listings.json or from the tables of a Markdown file.

    Checked against: real responses
    Caveats: lists have no descriptions. Behind a short link, a job cannot be joined to the employer's own posting.
    """

    name = "github"
    kind = Kind.LIST
    domains = ("github.com", "raw.githubusercontent.com")
    directness = ("aggregator", 20)
    board_patterns = (
        rf"(?:www\.)?github\.com/{_REPOSITORY}(?:/(?:blob|raw|tree)/{_FILE})?/?(?:[?#]|$)",
        rf"raw\.githubusercontent\.com/{_REPOSITORY}/{_FILE}(?:[?#]|$)",
    )

    @classmethod
    def own_boards(cls, config: Config, terms: SearchTerms | None = None) -> list[Board]:
        return [cls.board_named(slug) for slug in WELL_KNOWN]

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        if not (found := first_match(cls.board_patterns, at)):
            return None
        branch, file = DEFAULT_INTERVAL.get(found["owner"].lower(), ("HEAD", README))
        return cls.board_named(f"{found['owner']}/{found['name']}/{found['branch'] or branch}/{found['file'] or file}")

    @classmethod
    def board_named(cls, slug: str) -> Board:
        owner, name, branch, file = slug.split("/", 3)
        label = f"{owner}/{name}" if file in (LISTINGS, README) else f"{owner}/{name}/{file}"
        return Board(cls.name, slug, f"https://github.com/{owner}/{name}/blob/{branch}/{file}", label, cls.kind)

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"https://raw.githubusercontent.com/{board.slug}")

    def on_error(self, response: Response, board: Board) -> Request | Problem:
        if response.status == 404 and response.url.endswith(LISTINGS):
            return Request(response.url.removesuffix(LISTINGS) + README)
        return super().on_error(response, board)

    def read_page(self, response: Response, board: Board) -> Page:
        if response.url.lower().endswith(".json"):
            rows = listing_rows(read_json(response))
        else:
            rows = table_rows(text_of(response), utc_now())
        return Page(
            [row for row in rows if not row.is_closed],
            withdrawn=[row.url for row in rows if row.is_closed and row.url],
            discovered=_boards_behind(rows),
        )

    def row_id(self, row: Any) -> str:
        return str(row.url)

    def to_posting(self, row: ListRow, board: Board) -> Posting:
        return Posting(
            source_id=row.url,
            title=row.title or "",
            url=row.url,
            company=row.company,
            location=row.location,
            posted_at=row.posted_at,
            posted_before=row.posted_before,
            department=row.category,
            employment_type="Internship" if "internships" in board.slug.lower() else None,
            pay=pay_in(row.pay, "US"),
            sponsorship=row.sponsorship,
            citizenship=row.citizenship,
            term=row.term,
            degrees=row.degrees,
        )


def _boards_behind(rows: list[ListRow]) -> list[Board]:
    """Return the ATS boards that the rows link to. A closed row still shows where its employer hires."""
    found: dict[str, Board] = {}
    for row in rows:
        if (board := catalogue().board_at(row.url)) and board.kind is Kind.ATS:
            board.company = row.company
            found.setdefault(board.key, board)
    return list(found.values())
