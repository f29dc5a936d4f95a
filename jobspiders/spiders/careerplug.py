import re
from dataclasses import replace
from typing import Any

from scrapy import Request
from scrapy.http import Response
from selectolax.lexbor import LexborNode

from jobspiders.fetch.hosts import SITE, Pace
from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.jobposting import job_postings
from jobspiders.parsing.pages import id_in, without_label
from jobspiders.parsing.responses import attribute_at, read_whole_html, text_at
from jobspiders.parsing.rows import stated_workplace
from jobspiders.patterns import lazy_compile
from jobspiders.spiders.base.board import Page
from jobspiders.spiders.base.multi_site import PortalSpider

DOMAIN = r"(?:careerplug|apscareerportal)\.com(?=[/?#]|$)"
JOB = r"/jobs/(?P<id>\d+)"
ADDRESS = lazy_compile(r"([A-Z]{2})-(\D+?)(?:-\d{5}.*)?")  # as in "PA-Wilkes-Barre-18702"
WORKPLACE = lazy_compile(r"\b(?:Hybrid|Remote|On-?site)\b.*")


class CareerPlugSpider(PortalSpider):
    """CareerPlug, through its board's pages and each job's page.

    Checked against: notes only
    Caveats: a franchise's board names the brand, and not the owner of each shop.
    """

    name = "careerplug"
    domains = ("careerplug.com", "apscareerportal.com")
    pace = Pace(SITE.gap, slot="careerplug")
    board_url = "https://{slug}/jobs"
    board_patterns = (rf"(?!(?:www|app|support|assets|cdn)\.)(?P<slug>[\w-]+\.{DOMAIN})",)
    job_patterns = (rf"[\w-]+\.{DOMAIN}{JOB}",)
    ids_per_tenant = False
    gone_redirect = r"/user/sign_in"

    def read_page(self, response: Response, board: Board) -> Page:
        page = read_whole_html(response)
        if only_id := id_in(response.url, JOB):  # a board with one job redirects to it
            (job,) = job_postings(response.text, response.url)
            return Page([replace(job, source_id=only_id, url=f"{board.url}/{only_id}")])
        links = [link for link in page.css("a[href*='/jobs/']") if self.row_id(link)]
        if not (links or page.css_first("#job_table")):
            raise ValueError("the page has no list of jobs")
        following = attribute_at(page, "a.next_page:not(.disabled), .pagination a[rel~=next]", "href")
        rows = list({self.row_id(link): link for link in reversed(links)}.values())[::-1]
        return Page(rows, follow=[Request(response.urljoin(following))] if following and rows else [])

    def row_id(self, row: Any) -> str:
        return row.source_id if isinstance(row, Posting) else id_in(row.attributes.get("href"), JOB)

    def to_posting(self, row: Any, board: Board) -> Posting:
        if isinstance(row, Posting):
            return row
        item = _item_around(row)
        place = without_label(item.css_first(".job-location"))
        day = re.sub(r"-(\d\d)$", r"-20\1", without_label(item.css_first(".job-post-date")))
        town, workplace = WORKPLACE.sub("", place).strip(), WORKPLACE.search(place)
        return Posting(
            source_id=self.row_id(row),
            title=text_at(item, ".job-title .name") or text_at(item, ".job-title") or row.text(separator=" "),
            url=f"{board.url}/{self.row_id(row)}",
            location=found.expand(r"\2, \1") if (found := ADDRESS.fullmatch(town)) else town or place,
            posted_at=parse_time(day, month_first=True),
            employment_type=without_label(item.css_first(".job-type")),
            workplace=workplace and stated_workplace(workplace[0]),
        )


def _item_around(link: LexborNode) -> LexborNode:
    """Return the largest element that holds this job alone. In one layout, the fields stand beside the link."""
    item, own = link, id_in(link.attributes.get("href"), JOB)
    while (parent := item.parent) and parent.tag != "body" and parent.id != "job_table":
        if any(id_in(each.attributes.get("href"), JOB) not in ("", own) for each in parent.css("a[href]")):
            break
        item = parent
    return item
