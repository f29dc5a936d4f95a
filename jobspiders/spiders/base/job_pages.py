"""The base spider for a source that has descriptions only on each posting's own web page."""

import re
from dataclasses import replace
from typing import ClassVar

from scrapy import Request
from scrapy.http import Response

from jobspiders.items import Board, Posting
from jobspiders.parsing.jobposting import job_postings
from jobspiders.parsing.responses import read_html
from jobspiders.parsing.rows import sections
from jobspiders.patterns import lazy_compile
from jobspiders.rules.identity import overlay
from jobspiders.spiders.base.board import BoardSpider

_COMMENT = lazy_compile(r"<!--.*?(?:-->|\Z)", re.S)  # employers leave withdrawn text in these


class JobPageSpider(BoardSpider):
    """Reads a posting's description from its web page.

    The page's JobPosting only fills in what the row leaves out, since it often names just one of several places.
    """

    text_selector: ClassVar[str | None] = None  # where the text is on a page without a JobPosting

    def detail_request(self, posting: Posting, board: Board) -> Request | None:
        return Request(posting.url)

    def read_detail(self, response: Response, posting: Posting, board: Board) -> Posting:
        page = read_html(response)
        marked_up = job_postings(page.html or "", response.url)
        # A page with several is the board's list, to which a closed posting may redirect.
        stated = marked_up[0] if len(marked_up) == 1 else replace(posting, description_html=None)
        parts = page.css(self.text_selector) if self.text_selector else []
        text = stated.description_html or sections((None, part.inner_html) for part in parts) or ""
        # A row's company may be no more than the board's slug.
        company = stated.company or posting.company
        return replace(overlay(stated, posting), company=company, description_html=_COMMENT.sub("", text))
