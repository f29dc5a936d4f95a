from typing import Any

from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.responses import read_json
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.remote_board import RemoteSpider

# It ends every description, and its tag is the caller's IP address in base64.
_SPAM_CHECK = lazy_compile(r"(?:<br ?/?>){0,2}Please mention the word \*\*[^<]*")


class RemoteOkSpider(RemoteSpider):
    """Remote OK, through its API: the hundred newest jobs.

    Docs: https://remoteok.com/api
    Checked against: real responses
    Attribution: name Remote OK as the source, and link to the job's page there without nofollow. Do not use its logo.
    """

    name = "remoteok"
    domains = ("remoteok.com", "remoteok.io")
    board_url = "https://remoteok.com"
    feed_url = "https://remoteok.com/api"
    job_patterns = (r"(?:www\.)?remoteok\.(?:com|io)/(?:remote-jobs|l)/(?:[^/?#]*-)?(?P<id>\d+)(?![^/?#])",)

    def read_page(self, response: Response, board: Board) -> Page:
        notice, *rows = read_json(response)
        if "legal" not in notice:
            raise ValueError("the list does not begin with its terms")
        return Page(rows)

    def to_posting(self, row: Any, board: Board) -> Posting:
        return Posting(
            source_id=row["id"],
            title=_fix_encoding(row["position"]),
            url=row["url"].replace("remoteOK.com", "remoteok.com"),
            company=_fix_encoding(row.get("company")),
            location=_fix_encoding(row.get("location")).strip(", "),
            description_html=_SPAM_CHECK.sub("", _fix_encoding(row.get("description"))),
            posted_at=parse_time(row.get("date") or row.get("epoch")),
            workplace="remote",
            pay=stated_pay(row.get("salary_min"), row.get("salary_max"), "USD", "year"),
            apply_url=None if self.id_in(row.get("apply_url")) else row.get("apply_url"),
        )


def _fix_encoding(text: object) -> str:
    """Repair text that is UTF-8 but was decoded as Latin-1, as some of this site's is."""
    from ftfy import fix_encoding

    return fix_encoding(text) if isinstance(text, str) else ""
