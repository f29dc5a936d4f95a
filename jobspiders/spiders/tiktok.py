from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.responses import read_json
from jobspiders.parsing.rows import dig, join, plain_sections
from jobspiders.parsing.urls import Address
from jobspiders.spiders.base.board import BoardSpider, Page

API, SITE = "https://api.lifeattiktok.com/api/v1/public/supplier/search/job/posts", "https://lifeattiktok.com/search"


class TikTokSpider(BoardSpider):
    """TikTok's careers site, through the JSON that its search page loads.

    Checked against: real rows, in an envelope from notes
    Caveats: the site is one board of about 43 requests. It states no dates and no pay.
    """

    name = "tiktok"
    domains = ("lifeattiktok.com", "careers.tiktok.com")
    pace = Pace(1.0)
    directness = ("ats_login", 70)
    job_patterns = (
        r"(?:(?:www\.)?lifeattiktok\.com|careers\.tiktok\.com)/(?:\w+/)?(?:search|position)/(?P<id>\d{10,})",
    )
    page_size, search_field = 100, "keyword"

    @classmethod
    def board_at(cls, at: Address) -> Board | None:
        return Board(cls.name, cls.name, SITE, "TikTok") if at.host.removeprefix("www.") in cls.domains else None

    def list_request(self, board: Board, offset: int) -> Request:
        paging = {"limit": self.page_size, "offset": offset}
        search = {"keyword": "", "location_code_list": [], "subject_id_list": []}
        return JsonRequest(API, data=search | paging, headers={"website-path": "tiktok"})

    def read_page(self, response: Response, board: Board) -> Page:
        body = read_json(response)
        if body["code"] != 0:  # an error has the status 200
            raise ValueError(f"it answers with the error code {body['code']}")
        total = body["data"]["count"]
        return Page(body["data"]["job_post_list"] if total else [], total)

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = [dig(row, "city_info", *["parent"] * level) for level in range(3)]
        kind = dig(row, "recruit_type", "en_name")
        return Posting(
            source_id=row["id"],
            title=row["title"],
            url=f"{SITE}/{row['id']}",
            company="TikTok",
            location=join(*(dig(place, "en_name") for place in places)),
            description_html=plain_sections([(None, row.get("description")), ("Requirements", row.get("requirement"))]),
            department=dig(row, "job_category", "en_name"),
            employment_type=kind,
            countries=tuple(dig(place, "en_name") for place in places if dig(place, "location_type") == 1),
        )
