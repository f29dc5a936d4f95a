"""Personio: an XML feed that has a position's text only in the language asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from standin.exchange import Answer, Ask, Role
from standin.jobs import Job
from standin.vendors.base import Row, Vendor, as_xml, spoil_if_bad

if TYPE_CHECKING:
    from standin.boards import Board


_BOARD_LANGUAGE = "de"


class Personio(Vendor):
    hosts = r"[^.]+\.jobs\.personio\.(de|com)"
    address = r"([^.]+)"
    not_found = Answer(404, "<!doctype html><title>Page not found</title>")

    def board_url(self, board: Board) -> str:
        return f"https://{board.slug}.jobs.personio.de"

    def job_url(self, board: Board, job: Job) -> str:
        return f"{board.url}/job/{job.number}"

    def robots(self, host: str, boards: list[Board]) -> Answer:
        return Answer.text("User-agent: *\nAllow: /\n")

    def answer(self, board: Board, request: Ask) -> Answer:
        if request.path != "/xml":
            return self.hosted_page(board, Ask(request.method, board.url + request.path))
        language = request.query.get("language", _BOARD_LANGUAGE)
        feed = as_xml("workzag-jobs", {"position": [_row(board, job, language) for job in board.rows]})
        role: Role = "detail" if "language" in request.query else "list"
        return Answer(200, f'<?xml version="1.0" encoding="UTF-8"?>\n\n{feed}\n', "text/xml", role=role)


def _row(board: Board, job: Job, language: str) -> Row:
    is_written = language == (job.language or _BOARD_LANGUAGE)
    row: Row = {
        "id": job.number,
        "subcompany": board.company,
        "office": job.location,
        "additionalOffices": {"office": list(job.other_locations)} if job.other_locations else [],
        "department": job.department,
        "name": job.title,
        "jobDescriptions": {"jobDescription": [{"name": "The role", "value": f"\n  {job.html}\n"}] * is_written},
        "employmentType": "permanent",
        "schedule": "full-time",
        "createdAt": job.posted.isoformat(),
    }
    if pay := job.pay:
        amounts = {"min": f"{pay.min:.2f}", "max": f"{pay.max:.2f}"}
        row["salaryInformation"] = amounts | {"currencyCode": pay.currency, "type": f"{pay.period}ly"}
    return spoil_if_bad(job, row, "id")
