"""Recruitee: the same offers as an XML feed and as JSON."""

from __future__ import annotations

from datetime import UTC
from typing import TYPE_CHECKING

from standin.exchange import Answer, Ask
from standin.jobs import Job
from standin.vendors.base import Row, Vendor, as_xml, spoil_if_bad

if TYPE_CHECKING:
    from standin.boards import Board


class Recruitee(Vendor):
    hosts = r"[^.]+\.recruitee\.com"
    address = r"([^.]+)"
    not_found = Answer.json({"error": "Not Found"}, 404)

    def board_url(self, board: Board) -> str:
        return f"https://{board.slug}.recruitee.com"

    def job_url(self, board: Board, job: Job) -> str:
        return f"{board.url}/o/{job.title_slug}-{job.number}"

    def robots(self, host: str, boards: list[Board]) -> Answer:
        return Answer.text("User-Agent: *\nDisallow: /v/\n")

    def answer(self, board: Board, request: Ask) -> Answer:
        match request.path.rstrip("/"):
            case "/api/offers":
                return Answer.json({"offers": [_row(board, job) for job in board.rows]}, role="list")
            case "/api/feeds/offers.xml":
                feed = as_xml("offers", {"offer": [_feed_row(_row(board, job)) for job in board.rows]})
                return Answer(200, f'<?xml version="1.0" encoding="UTF-8"?>\n{feed}', "text/xml", role="list")
        return self.hosted_page(board, request)


def _feed_row(row: Row) -> Row:
    row["apply_url"] = row.pop("careers_apply_url")
    return row | {"locations": {"location": row["locations"]}}


def _row(board: Board, job: Job) -> Row:
    url, pay = board.job_url(job), job.pay
    places = [{"name": place, "city": place, "country": None, "country_code": None} for place in job.locations]
    row: Row = {
        "id": job.number,
        "slug": url.rpartition("/")[2],
        "title": job.title,
        "status": "published",
        "company_name": board.company,
        "careers_url": url,
        "careers_apply_url": f"{url}/c/new",
        "published_at": f"{job.posted.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC",
        "close_at": None,
        "location": "Remote job" if job.remote else job.location,
        "city": job.location,
        "country": None,
        "country_code": None,
        "locations": places,
        "remote": job.remote,
        "hybrid": False,
        "on_site": not job.remote,
        "employment_type_code": "fulltime_permanent",
        "department": job.department,
        "salary": {
            "min": pay and str(pay.min),
            "max": pay and str(pay.max),
            "currency": pay and pay.currency,
            "period": pay and pay.period,
        },
        "description": job.html,
        "requirements": "",
    }
    return spoil_if_bad(job, row, "id")
