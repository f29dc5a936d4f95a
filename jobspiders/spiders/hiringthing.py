import re
from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.pages import id_in
from jobspiders.parsing.responses import read_xml
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import PortalSpider

# Payroll and HR firms resell it under their own domains, all served by one backend.
DOMAINS = (
    *("hiringthing.com", "alphastaff-hiring.com", "careconnecthiring.com", "elevate-ats.com", "exponentats.com"),
    *("gnahiring.com", "hireonthego.com", "iconnecthire.com", "nexstarrecruiter.com", "oasisrecruit.com"),
    *("primepay-recruit.com", "prismhr-hire.com", "rippling-ats.com", "verahr-hiring.com", "viewpointhr-ats.com"),
)
HOST = rf"(?!(?:www|app|api|assets)\.)(?P<slug>[\w-]+\.(?:{'|'.join(map(re.escape, DOMAINS))}))(?=[/?#]|$)"
JOB = r"/job/(?P<id>\d+)"


class HiringThingSpider(PortalSpider):
    """HiringThing and its resellers, through its RSS feed.

    Checked against: real responses, reduced
    Caveats: the feed has no date, pay or type of employment.
    """

    name = "hiringthing"
    domains = DOMAINS
    pace = Pace(0.5, slot="hiringthing")
    board_url = "https://{slug}"
    board_patterns = (HOST,)
    site_patterns = (r"(?!(?:www\.)?hiringthing\.com)(?P<slug>[^/?#]+)",)
    job_patterns = (HOST + JOB,)

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"{board.url}/api/rss.xml")

    def read_page(self, response: Response, board: Board) -> Page:
        channel = read_xml(response, "rss").findall("channel")[0]
        return Page(channel.findall(".//item"), company=channel.findtext("title", "").removesuffix(" Jobs"))

    def row_id(self, row: Any) -> str:
        return id_in(row.findtext("link"), JOB)

    def to_posting(self, row: Any, board: Board) -> Posting:
        whole_text = row.findtext("{http://search.yahoo.com/mrss/}description")
        return Posting(
            source_id=self.row_id(row),
            title=row.findtext("title"),
            url=row.findtext("link"),
            location=row.findtext("location"),
            description_html=whole_text or row.findtext("description"),
            is_excerpt=not whole_text,
            department=row.findtext("category"),
        )
