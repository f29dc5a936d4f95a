from typing import Any

from scrapy import Request
from scrapy.http import Response

from jobspiders.fetch.hosts import SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.mixed_encoding import decode_mixed
from jobspiders.parsing.pages import DEADLINE, PAY, id_in, labelled
from jobspiders.parsing.responses import text_at
from jobspiders.parsing.rows import join, pay_in, sections
from jobspiders.parsing.scripts import string_arguments
from jobspiders.parsing.text import parse_html
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import BoardSpider, Page

BOARD = r"(?:[\w-]+\.)?applitrack\.com/(?P<slug>[\w-]+)(?=/onlineapp\b|/?$)"
OPENINGS = lazy_compile(r"\(<b>(\d[\d,]*)</b>\s+openings?\)")
ROW_START = lazy_compile(r"""(?=<ul class=['"]postingsList['"])""")


class AppliTrackSpider(BoardSpider):
    """Frontline AppliTrack, for school districts in the US and Canada, through the script that writes its list.

    Checked against: notes only
    Caveats: a job names its school but no town, so its place comes from its text or the district's name.
    Scouting does not find a district that names no town in either: add those near you by name or URL.
    """

    name = "applitrack"
    domains = ("applitrack.com",)
    pace = Pace(SITE.gap, slot="applitrack")
    directness = ("ats_login", 65)
    board_url = "https://www.applitrack.com/{slug}/onlineapp"
    board_patterns = (BOARD,)
    reserved_slugs = ("olacommon", "onlineapp", "apps")
    job_patterns = (rf"{BOARD}.*[?&](?:AppliTrackJobId|posJobCodes)=(?P<id>\d+(?:_\d+)?)",)
    ids_per_tenant = True

    def list_request(self, board: Board, offset: int) -> Request:
        return Request(f"{board.url}/jobpostings/Output.asp?all=1")

    def read_page(self, response: Response, board: Board) -> Page:
        written = "".join(string_arguments(decode_mixed(response.body), r"document\.write"))
        # Each row is parsed alone, so that a tag which its text leaves open does not swallow the next.
        parts = ROW_START.split(written)
        if "AppliTrackListContent" not in parts[0] or "</form>" not in parts[-1]:
            raise ValueError("no whole list of jobs")
        if len(parts) == 1 and "JobID:" in written:
            raise ValueError("the jobs are in an unknown layout")
        rows = [parse_html(part).css_first("ul.postingsList") for part in parts[1:]]
        # This number counts a job once in each of its categories, as the rows do.
        declared = int(found[1].replace(",", "")) if (found := OPENINGS.search(parts[0])) else 0
        shortfall = f"it declares {declared:,} rows, and {len(rows):,} arrived" if declared > len(rows) else None
        return Page(rows, shortfall=shortfall)

    def row_id(self, row: Any) -> str:
        # On a board that districts share, the id ends in the district's number.
        return id_in(row.id, r"^p(?P<id>\d+(?:_\d+)?)")

    def to_posting(self, row: Any, board: Board) -> Posting:
        items = [each for each in row.css("li") if each.css_first("span.label")]
        fields = [(text_at(each, ".label"), "".join(part.text() for part in each.css(".normal"))) for each in items]
        text = row.css_first("[id^=DescriptionText]")
        return Posting(
            source_id=self.row_id(row),
            title=text_at(row, "#wrapword") or "",
            url=f"{board.url}/jobpostings/view.asp?AppliTrackJobId={self.row_id(row)}",
            company=labelled(fields, "district"),
            description_html=sections([(None, text and text.inner_html)]),
            posted_at=parse_time(labelled(fields, "date posted"), month_first=True),
            deadline=parse_deadline(labelled(fields, DEADLINE), month_first=True),
            # As a place, a school such as "Houston Middle School" would be taken for a town.
            department=join(labelled(fields, "position type"), labelled(fields, "location")),
            pay=pay_in(labelled(fields, PAY)),
        )
