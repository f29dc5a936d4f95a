"""Greenhouse: the whole board in one response, with text only on request."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from standin.exchange import Answer, Ask
from standin.jobs import Job
from standin.vendors.base import Row, Vendor, spoil_if_bad

if TYPE_CHECKING:
    from standin.boards import Board


class Greenhouse(Vendor):
    hosts = r"(boards-api|(job-)?boards(\.eu)?)\.greenhouse\.io"
    address = r"[^/]+(?:/v1/boards)?/([^/]+)"
    not_found = Answer.json({"status": 404, "error": "Job not found"}, 404)

    def board_url(self, board: Board) -> str:
        return f"https://job-boards.greenhouse.io/{board.slug}"

    def job_url(self, board: Board, job: Job) -> str:
        return f"{board.url}/jobs/{job.number}"

    def robots(self, host: str, boards: list[Board]) -> Answer:
        return Answer.text("# No rules.\n" if host.startswith("job-") else "User-agent: *\nDisallow: /embed/\n")

    def answer(self, board: Board, request: Ask) -> Answer:
        if not request.host.startswith("boards-api."):
            return self.hosted_page(board, request)
        with_pay = request.query.get("pay_transparency") == "true"
        match request.path.strip("/").split("/")[3:]:
            case []:
                return Answer.json({"name": board.company, "content": ""})
            case ["jobs"]:
                rows = [_row(board, job, request.query.get("content") == "true", with_pay) for job in board.rows]
                return Answer.json({"jobs": rows, "meta": {"total": len(rows)}}, etag=True, role="list")
            case ["jobs", number] if job := next((job for job in board.jobs if str(job.number) == number), None):
                return Answer.json(_row(board, job, True, with_pay), etag=True, role="detail")
        return self.not_found


def _row(board: Board, job: Job, with_text: bool, with_pay: bool) -> Row:
    row: Row = {
        "id": job.number,
        "internal_job_id": job.number + 500,
        "requisition_id": f"REQ-{job.number}",
        "title": job.title,
        "company_name": board.company,
        "absolute_url": board.job_url(job),
        "location": {"name": "; ".join(job.locations)},
        "first_published": job.posted.isoformat(),
        "updated_at": job.posted.isoformat(),
        "application_deadline": None,
        "language": "en",
        "metadata": None,
        "data_compliance": [],
    }
    if with_text:
        department = {"id": 1, "name": job.department, "parent_id": None, "child_ids": []}
        row |= {"content": escape(job.html), "departments": [department], "offices": []}
    if with_pay:
        row["pay_input_ranges"] = [
            {
                "min_cents": round(pay.min * 100),
                "max_cents": round(pay.max * 100),
                "currency_type": pay.currency,
                "title": "Annual Salary" if pay.period == "year" else f"{pay.period.title()}ly Pay Range",
                "blurb": "",
            }
            for pay in filter(None, [job.pay])
        ]
    return spoil_if_bad(job, row, "id")
