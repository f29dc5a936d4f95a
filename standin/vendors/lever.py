"""Lever: a bare array, a case-sensitive site name, two regions and a crawl delay."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from standin.exchange import Answer, Ask
from standin.jobs import Job
from standin.vendors.base import Row, Vendor, spoil_if_bad

if TYPE_CHECKING:
    from standin.boards import Board


class Lever(Vendor):
    hosts = r"(api|jobs)(\.eu)?\.lever\.co"
    address = r"[^/]+(?:/v0/postings)?/([^/]+)"
    not_found = Answer.json({"ok": False, "error": "Document not found"}, 404)

    def board_url(self, board: Board) -> str:
        return f"https://jobs{'.eu' if board.data_centre == 'eu' else ''}.lever.co/{board.slug}"

    def job_url(self, board: Board, job: Job) -> str:
        return f"{board.url}/{job.uuid}"

    def robots(self, host: str, boards: list[Board]) -> Answer:
        return Answer.text("User-agent: *\nAllow: /\nCrawl-delay: 1\n")

    def serves(self, board: Board, request: Ask) -> bool:
        return board.slug in request.path.split("/") and (board.data_centre == "eu") == (".eu." in request.host)

    def answer(self, board: Board, request: Ask) -> Answer:
        if request.host.startswith("jobs."):
            return self.hosted_page(board, request)
        match request.path.strip("/").split("/")[3:]:
            case [] if request.query.get("mode") != "json" and "text/html" in request.headers.get("Accept", ""):
                return Answer(body="<!doctype html><ul class='postings'></ul>", role="list")
            case []:
                return Answer.json([_row(board, job) for job in board.rows], etag=True, role="list")
            case [uuid] if job := next((job for job in board.jobs if job.uuid == uuid), None):
                return Answer.json(_row(board, job), etag=True, role="detail")
        return self.not_found


def _row(board: Board, job: Job) -> Row:
    # Lever keeps a posting's headed lists, and what follows them, apart from its description.
    opening, *rest = re.split(r"<h3>([^<]*)</h3><ul>(.*?)</ul>", job.html)
    row: Row = {
        "id": job.uuid,
        "text": job.title,
        "hostedUrl": board.job_url(job),
        "applyUrl": f"{board.job_url(job)}/apply",
        "createdAt": int(job.posted.timestamp() * 1000),
        "categories": {"location": job.location, "allLocations": job.locations, "team": job.department},
        "country": None,
        "workplaceType": "remote" if job.remote else "unspecified",
        "description": opening,
        "descriptionPlain": re.sub(r"<[^>]+>", "", opening),
        "lists": [{"text": text, "content": items} for text, items in zip(rest[::3], rest[1::3], strict=True)],
        "additional": "".join(rest[2::3]),
    }
    if pay := job.pay:
        interval = "per-hour-wage" if pay.period == "hour" else f"per-{pay.period}-salary"
        row["salaryRange"] = {"min": pay.min, "max": pay.max, "currency": pay.currency, "interval": interval}
    return spoil_if_bad(job, row, "id")
