import re
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.responses import read_json, read_script_value
from jobspiders.parsing.rows import dig, places_in, sections
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import SiteSpider, noted

BOARD = r"(?P<slug>[\w-]+)\.csod\.com/ux/ats/careersite/(?P<site>\d+)"
# The earlier address of a careers site. Without a number it is site 1.
OLDER = r"(?P<slug>[\w-]+)\.csod\.com/ats/careersite/\w+\.aspx(?:(?=.*[?&]site=(?P<site>\d+))|)"
CORP = r"(?:.*[?&]c=(?P<corp>[\w-]+))?"
LISTS = ("states", "countryCodes", "cities", "customFieldCheckboxKeys", "customFieldDropdowns", "customFieldRadios")
EVERYTHING = {"searchText": "", "placeID": "", "radius": None, "postingsWithinDays": None, **dict.fromkeys(LISTS, ())}


class CornerstoneSpider(SiteSpider):
    """Cornerstone OnDemand, through the JSON that its careers pages load with the token that every visitor gets.

    Checked against: real responses; notes only for paging, an empty board and dates outside the US
    Caveats: descriptions come as flattened text, and some are only a placeholder.
    """

    name = "cornerstone"
    domains = ("csod.com",)
    pace = Pace(0.2, per_minute=60, burst=10)
    directness = ("ats_login", 65)
    board_url = "https://{host}/ux/ats/careersite/{site}/home?c={corp}"
    board_patterns = (BOARD + CORP, OLDER + CORP)
    job_patterns = (rf"{BOARD}/(?:home/requisition|requisition|job)/(?P<id>\d+)",)
    id_field, page_size = "requisitionId", 25

    @classmethod
    def board_of(cls, parts: dict[str, str]) -> Board:
        return super().board_of(parts | {"site": parts["site"] or "1", "corp": parts["corp"] or parts["slug"]})

    def next_request(self, response: Response, board: Board, offset: int) -> Request:
        context = response.meta.get("context") or read_script_value(response.text, "csod.context")
        if not (cloud := re.fullmatch(r"(https://[\w-]+\.api\.csod\.com)/?", context["endpoints"]["cloud"])):
            raise ValueError("the page names an API that is not Cornerstone's")
        site, page = int(board.slug.partition("/")[2]), response.meta.get("page", 0) + 1
        body = {"careerSiteId": site, "careerSitePageId": site, "pageNumber": page, "pageSize": self.page_size}
        body |= {"cultureId": context["cultureID"], "cultureName": context["cultureName"], **EVERYTHING}
        token, meta = {"Authorization": f"Bearer {context['token']}"}, {"context": context, "page": page}
        return JsonRequest(f"{cloud[1]}/rec-job-search/external/jobs", data=body, headers=token, meta=meta)

    def read_page(self, response: Response, board: Board) -> Page:
        if "context" not in response.meta:
            return Page([], follow=[self.next_request(response, board, 0)], preface=True)
        data, culture = read_json(response)["data"], response.meta["context"]["cultureName"]
        return Page(noted(data["requisitions"], us=culture == "en-US"), data["totalCount"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = row.get("locations") or ()
        return Posting(
            source_id=row["requisitionId"],
            title=row["displayJobTitle"],
            url=board.url.replace("/home?", f"/home/requisition/{row['requisitionId']}?"),
            location=places_in(places, "city", "state", "country"),
            description_html=sections([(None, row.get("externalDescription"))]),
            posted_at=parse_time(row.get("postingEffectiveDate"), month_first=row["us"]),
            deadline=parse_deadline(row.get("postingExpirationDate"), month_first=row["us"]),
            countries=tuple(dig(at, "country") for at in places),
        )
