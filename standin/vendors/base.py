"""The base class and helpers of the fake ATS vendors."""

from __future__ import annotations

import json
import re
from abc import ABC, abstractmethod
from html import escape
from typing import TYPE_CHECKING, Any

from standin.exchange import Answer, Ask
from standin.jobs import Job

if TYPE_CHECKING:
    from standin.boards import Board

Row = dict[str, Any]


class Vendor(ABC):
    hosts: str  # A pattern for every host that the vendor serves.
    address: str  # A pattern for the start of host and path, whose group is a board's slug.
    not_found = Answer.text("Not Found", 404)

    @abstractmethod
    def board_url(self, board: Board) -> str: ...

    @abstractmethod
    def job_url(self, board: Board, job: Job) -> str: ...

    @abstractmethod
    def robots(self, host: str, boards: list[Board]) -> Answer: ...

    @abstractmethod
    def answer(self, board: Board, request: Ask) -> Answer: ...

    def find(self, request: Ask, boards: list[Board]) -> Board | None:
        match = re.match(self.address, request.host + request.path)
        slug = match[1].lower() if match else None
        return next((board for board in boards if board.slug.lower() == slug and self.serves(board, request)), None)

    def serves(self, board: Board, request: Ask) -> bool:
        """Return whether a board with the right slug is the one that was requested."""
        return True

    def unknown(self, request: Ask, boards: list[Board]) -> Answer:
        """Return the response for a board that does not exist."""
        return self.not_found

    def hosted_page(self, board: Board, request: Ask) -> Answer:
        """Return the HTML page that people see: the board's, or a job's with its JSON-LD."""
        url = request.url.partition("?")[0].rstrip("/")
        if url == board.url.rstrip("/"):
            return Answer(body=f"<!doctype html><title>Jobs at {escape(board.company)}</title><div id=app></div>")
        job = next((job for job in board.jobs if board.job_url(job).rstrip("/") == url), None)
        if job is None:
            return Answer(404, "<!doctype html><title>Not found</title>", role="detail")
        posting = {
            "@context": "https://schema.org",
            "@type": "JobPosting",
            "title": job.title,
            "description": job.html_with_pay,
            "datePosted": job.posted.isoformat(),
            "hiringOrganization": {"@type": "Organization", "name": board.company},
            "jobLocation": {"@type": "Place", "address": {"addressLocality": job.location}},
        }
        data = json.dumps(posting).replace("<", "\\u003c")
        head = f'<title>{escape(job.title)}</title><script type="application/ld+json">{data}</script>'
        return Answer(body=f"<!doctype html>{head}<main>{job.html_with_pay}</main>", role="detail")


def spoil_if_bad(job: Job, row: Row, *id_keys: str) -> Row:
    """Return the row or, for a job without a title, a bad row that keeps its id and has null for all else."""
    return row if job.title else {key: value if key in id_keys else None for key, value in row.items()}


def as_xml(tag: str, value: object) -> str:
    """Serialise a value as XML: a dict becomes child elements, a list repeats the tag, and markup goes into CDATA."""
    if isinstance(value, list):
        return "".join(as_xml(tag, item) for item in value)
    if isinstance(value, dict):
        inner = "".join(as_xml(key, item) for key, item in value.items())
    elif isinstance(value, bool):
        inner = str(value).lower()
    elif isinstance(value, str) and "</" in value:
        inner = f"<![CDATA[{value.replace(']]>', ']]]]><![CDATA[>')}]]>"
    else:
        inner = "" if value is None else escape(str(value), quote=False)
    return f"<{tag}>{inner}</{tag}>"
