import re
from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, stated_workplace
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import TeaserSpider


class JobgetherSpider(TeaserSpider):
    """Jobgether, through its API: the ten newest jobs, since robots.txt bars every URL with a query.

    Checked against: real responses
    Caveats: its terms are reported to forbid automated access. Its pay can differ from the employer's own.
    """

    name = "jobgether"
    domains = ("jobgether.com",)
    board_url = "https://jobgether.com"
    feed_url = "https://jobgether.com/api/v1/jobs"
    job_patterns = (r"(?:www\.)?jobgether\.com/offer/(?P<id>[0-9a-f]{24})",)

    def read_page(self, response: Response, board: Board) -> Page:
        return Page(read_json(response)["jobs"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        pay = re.fullmatch(r"([\d.]+)-([\d.]+) (\w+)", str(row.get("salaryRange")))
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=row["url"],
            company=row.get("company"),
            location=row.get("location"),
            posted_at=parse_time(row.get("postedAt")),
            department=dig(row, "jobFunctions", 0),
            employment_type=row.get("contractType"),
            seniority=row.get("experience"),
            workplace=stated_workplace(row.get("remote")),
            pay=stated_pay(pay[1], pay[2], pay[3], None) if pay else None,
        )
