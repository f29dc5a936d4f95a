"""Ashby: the whole board with its text, and a robots.txt that returns 401."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING
from urllib.parse import quote

from standin.exchange import Answer, Ask
from standin.jobs import Job
from standin.vendors.base import Row, Vendor, spoil_if_bad

if TYPE_CHECKING:
    from standin.boards import Board


class Ashby(Vendor):
    hosts = r"(api|jobs)\.ashbyhq\.com"
    address = r"[^/]+(?:/posting-api/job-board)?/([^/]+)"

    def board_url(self, board: Board) -> str:
        return f"https://jobs.ashbyhq.com/{quote(board.slug)}"

    def job_url(self, board: Board, job: Job) -> str:
        return f"{board.url}/{job.uuid}"

    def robots(self, host: str, boards: list[Board]) -> Answer:
        if host.startswith("api."):
            return Answer.text("Unauthorized", 401)
        return Answer.text("User-agent: *\nDisallow: /meeting/\nDisallow: /b/\nDisallow: /api/\n")

    def answer(self, board: Board, request: Ask) -> Answer:
        if request.host.startswith("jobs."):
            return self.hosted_page(board, request)
        rows = [_row(board, job, request.query.get("includeCompensation") == "true") for job in board.rows]
        headers = {"Cache-Control": "public, max-age=60, stale-while-revalidate=60"}
        return Answer.json({"jobs": rows, "apiVersion": "1"}, headers=headers, etag=True, role="list")


def _row(board: Board, job: Job, with_pay: bool) -> Row:
    row: Row = {
        "id": job.uuid,
        "title": job.title,
        "jobUrl": board.job_url(job),
        "applyUrl": f"{board.job_url(job)}/application",
        "publishedAt": job.posted.isoformat(timespec="milliseconds"),
        "isListed": not job.hidden,
        "location": job.location,
        "secondaryLocations": [{"location": place, "address": None} for place in job.other_locations],
        "address": None,
        "workplaceType": "Remote" if job.remote else None,
        "isRemote": job.remote or None,
        "employmentType": "Intern" if re.search(r"\bIntern(ship)?\b", job.title) else "FullTime",
        "department": job.department,
        "team": job.department,
        "descriptionHtml": job.html,
        "descriptionPlain": job.text,
    }
    if with_pay:
        components = [
            {
                "compensationType": "Salary",
                "interval": f"1 {pay.period.upper()}",
                "currencyCode": pay.currency,
                "minValue": pay.min,
                "maxValue": pay.max,
            }
            for pay in filter(None, [job.pay])
        ]
        summary = job.pay and f"{job.pay.currency} {job.pay.min:,} – {job.pay.max:,}"
        tier = {"id": job.uuid, "title": None, "tierSummary": summary, "components": components}
        row["compensation"] = {
            "compensationTierSummary": summary,
            "scrapeableCompensationSalarySummary": summary,
            "compensationTiers": [tier] if job.pay else [],
            "summaryComponents": components,
        }
    return spoil_if_bad(job, row, "id")
