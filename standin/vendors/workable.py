"""Workable: no validators, and one entry for each place of a job."""

from __future__ import annotations

from typing import TYPE_CHECKING

from standin.exchange import Answer, Ask
from standin.jobs import Job
from standin.vendors.base import Row, Vendor, spoil_if_bad

if TYPE_CHECKING:
    from standin.boards import Board


class Workable(Vendor):
    hosts = r"apply\.workable\.com"
    address = r"[^/]+(?:/api/v1/widget/accounts)?/([^/]+)"

    def board_url(self, board: Board) -> str:
        return f"https://apply.workable.com/{board.slug}/"

    def job_url(self, board: Board, job: Job) -> str:
        return f"{board.url}j/{_shortcode(job)}/"

    def robots(self, host: str, boards: list[Board]) -> Answer:
        return Answer.text("User-agent: *\nDisallow:\nContent-Signal: search=yes, ai-input=yes, ai-train=no\n")

    def unknown(self, request: Ask, boards: list[Board]) -> Answer:
        """Redirect a short link, which names no board, to the link that does."""
        links = (
            board.job_url(job) for board in boards for job in board.jobs if request.path == f"/j/{_shortcode(job)}"
        )
        link = next(links, None)
        return Answer.redirect(link, 301) if link else self.not_found

    def answer(self, board: Board, request: Ask) -> Answer:
        if not request.path.startswith("/api/"):
            return self.hosted_page(board, request)
        with_text = request.query.get("details") == "true"
        rows = [_row(job, place, with_text) for job in board.rows for place in job.locations]
        return Answer.json({"name": board.company, "description": "", "jobs": rows}, role="list")


def _shortcode(job: Job) -> str:
    return f"{job.number:010X}"


def _row(job: Job, place: str, with_text: bool) -> Row:
    link = f"https://apply.workable.com/j/{_shortcode(job)}"
    city, _, region = place.partition(", ")
    row: Row = {
        "shortcode": _shortcode(job),
        "title": job.title,
        "url": link,
        "shortlink": link,
        "application_url": f"{link}/apply",
        "published_on": job.posted.date().isoformat(),
        "created_at": job.posted.date().isoformat(),
        "country": "",
        "state": region,
        "city": city,
        "locations": [{"country": "", "countryCode": "", "city": city, "region": region or None, "hidden": False}],
        "telecommuting": job.remote,
        "employment_type": "Full-time",
        "department": job.department,
    }
    if with_text:
        row["description"] = job.html_with_pay
    return spoil_if_bad(job, row, "shortcode")
