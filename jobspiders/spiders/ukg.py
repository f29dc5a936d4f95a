from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import JsonRequest, Response

from jobspiders.items import Board, Posting, Workplace
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.responses import read_json, read_script_value
from jobspiders.parsing.rows import dig, join
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import PortalSpider
from jobspiders.spiders.vendors.ukg import pay_of, place_of

HOST = r"(?:recruiting\d?\.ultipro\.(?:com|ca)|[\w-]+\.rec\.pro\.ukg\.net)"
BOARD = HOST + r"/(?P<slug>\w+)/JobBoard/(?P<site>[0-9a-f-]{36})"
NEWEST_FIRST = [{"Value": "postedDateDesc", "PropertyName": "PostedDate", "Ascending": False}]
NO_PROFILE = dict.fromkeys(("PreferredJobs", "Educations", "LicenseAndCertifications", "Skills", "SkippedSkills"), ())
WORKPLACES: dict[int, Workplace] = {0: "hybrid", 1: "onsite", 2: "remote"}


class UkgSpider(PortalSpider):
    """UKG Pro Recruiting (UltiPro), through the JSON that its careers pages load.

    Checked against: real responses; notes only for pay and an empty board
    Caveats: robots.txt bars the only listing, so a board is read only once its host is among `permitted_hosts`.
    It never names the employer.
    """

    name = "ukg"
    domains = ("ultipro.com", "ultipro.ca", "rec.pro.ukg.net")
    directness = ("ats_login", 65)
    search_field = "opportunitySearch.QueryString"
    board_url = "https://{host}/{slug}/JobBoard/{site}"
    board_patterns = (BOARD,)
    job_patterns = (rf"{BOARD}/Opportunity\w+\?(?:.*&)?opportunityId=(?P<id>[0-9a-f-]{{36}})",)
    id_field, page_size = "Id", 50

    def list_request(self, board: Board, offset: int) -> Request:
        search = {"Top": self.page_size, "Skip": offset, "QueryString": "", "OrderBy": NEWEST_FIRST, "Filters": []}
        body = {"opportunitySearch": search, "matchCriteria": {**NO_PROFILE, "hasNoLicenses": False}}
        url = f"{board.url}/JobBoardView/LoadSearchResults"
        return JsonRequest(url, data=body, headers={"X-Requested-With": "XMLHttpRequest"})

    def read_page(self, response: Response, board: Board) -> Page:
        payload = read_json(response)
        return Page(payload["opportunities"], payload["totalCount"])

    def to_posting(self, row: Any, board: Board) -> Posting:
        places = row.get("Locations") or ()
        return Posting(
            source_id=row["Id"],
            title=row["Title"],
            url=f"{board.url}/OpportunityDetail?opportunityId={row['Id']}",
            location=join(*map(place_of, places), by="; "),
            posted_at=parse_time(row.get("PostedDate")),
            department=row.get("JobCategoryName"),
            employment_type={True: "Full time", False: "Part time"}.get(row.get("FullTime")),
            workplace=WORKPLACES.get(row.get("JobLocationType")),
            countries=tuple(dig(at, "Address", "Country", "Name") for at in places),
        )

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        job = read_script_value(response.text, "CandidateOpportunityDetail")
        return replace(posting, description_html=job["Description"], pay=pay_of(job))
