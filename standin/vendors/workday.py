"""Workday: twenty rows a page, a total on the first page only, and page one again past the end."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from standin.exchange import Answer, Ask, Role
from standin.jobs import Job
from standin.vendors.base import Row, Vendor, spoil_if_bad

if TYPE_CHECKING:
    from standin.boards import Board


_PAGE_LIMIT = 20
# Departments and time types partition a board; places overlap.
_FACETS: dict[str, Callable[[Job], list[str]]] = {
    "jobFamilyGroup": lambda job: [job.department],
    "timeType": lambda job: [_time_type(job)],
    "locations": lambda job: job.locations,
}


def _error(status: int, code: str = "", message: str = "", role: Role = "other") -> Answer:
    error = {"errorCode": code or f"HTTP_{status}", "errorCaseId": "0A1B2C", "httpStatus": status}
    return Answer.json(error | {"message": message, "messageParams": {}}, status, role=role)


class Workday(Vendor):
    hosts = r"[^.]+\.wd\d+\.myworkdayjobs\.com|wd\d+\.myworkdaysite\.com"
    address = r"(?:wd\d+\.myworkdaysite\.com/wday/cxs/)?([^./]+)"
    not_found = _error(404, "S21", "not found: Job_Posting_Site_ID=Careers")

    def board_url(self, board: Board) -> str:
        return f"https://{board.slug}.{board.data_centre}.myworkdayjobs.com/{board.site}"

    def job_url(self, board: Board, job: Job) -> str:
        return board.url + _path(job)

    def robots(self, host: str, boards: list[Board]) -> Answer:
        sites = [board.site for board in boards if host.startswith(f"{board.slug}.{board.data_centre}.")]
        rules = "".join(f"Allow: /{site}/\n" for site in sites)
        return Answer.text(f"User-agent: *\n{rules}Disallow: /refreshFacet/\n") if sites else _error(422)

    def serves(self, board: Board, request: Ask) -> bool:
        return board.data_centre in request.host.split(".") and board.site.lower() in request.path.lower().split("/")

    def unknown(self, request: Ask, boards: list[Board]) -> Answer:
        tenant_lives = any(request.host.startswith(f"{board.slug}.{board.data_centre}.") for board in boards)
        return self.not_found if tenant_lives else _error(422)

    def answer(self, board: Board, request: Ask) -> Answer:
        match request.path.strip("/").split("/"):
            case ["wday", "cxs", tenant, *_] if tenant not in (board.slug, board.slug.replace("-", "_")):
                return _error(422)
            case ["wday", "cxs", _, _, "jobs"]:
                return (
                    _page(board, json.loads(request.body)) if request.method == "POST" and request.body else _error(400)
                )
            case ["wday", "cxs", _, _, "job", *_, posting_id]:
                return _detail(board, posting_id)
            case ["wday", *_]:
                return _error(405)
        # The page for people is an empty shell, even for a job that does not exist.
        names = f'tenant: "{board.slug}", siteId: "{board.site}"'
        return Answer(body=f"<!doctype html><script>window.workday = {{{names}}}</script>")


def _page(board: Board, query: Row) -> Answer:
    limit, offset = query.get("limit", _PAGE_LIMIT), query.get("offset", 0)
    jobs = [job for job in board.rows if query.get("searchText", "").lower() in job.title.lower()]
    for parameter, ids in query.get("appliedFacets", {}).items():
        if parameter not in _FACETS:
            return _error(400)
        labels_of = _FACETS[parameter]
        labels = {_facet_id(label): label for label in {label for job in board.rows for label in labels_of(job)}}
        if not set(ids) <= labels.keys():
            return _error(400)
        wanted = {labels[facet_id] for facet_id in ids}
        jobs = [job for job in jobs if not wanted or not wanted.isdisjoint(labels_of(job))]
    if limit > _PAGE_LIMIT:
        return _error(400)
    if board.newest_first:
        jobs.sort(key=lambda job: job.posted, reverse=True)
    served = jobs[: board.cap]
    start = offset if offset < len(served) else 0
    page = {
        "total": 0 if start else len(served),
        "jobPostings": [_row(job) for job in served[start : start + limit]],
        "facets": [] if start else _facets(jobs),
        "userAuthenticated": False,
    }
    return Answer.json(page, headers={"Cache-Control": "no-store"}, role="later-page" if offset else "list")


def _facets(jobs: list[Job]) -> list[Row]:
    def facet(parameter: str) -> Row:
        counts = Counter(label for job in jobs for label in _FACETS[parameter](job))
        values = [{"descriptor": label, "id": _facet_id(label), "count": n} for label, n in counts.most_common()]
        return {"facetParameter": parameter, "descriptor": parameter, "values": values}

    places = {"facetParameter": "locationMainGroup", "values": [facet("locations")]}
    return [facet("jobFamilyGroup"), facet("timeType"), places]


def _facet_id(label: str) -> str:
    return hashlib.sha256(label.encode()).hexdigest()[:32]


def _row(job: Job) -> Row:
    stub = {"bulletFields": [f"R{job.number}"]}
    row = {
        "title": job.title,
        "externalPath": _path(job),
        "locationsText": f"{len(job.locations)} Locations" if job.other_locations else job.location,
        "postedOn": _age(job),
        **({"remoteType": "Remote"} if job.remote else {}),
    }
    return stub if job.hidden else spoil_if_bad(job, row | stub, "externalPath", "bulletFields")


def _detail(board: Board, posting_id: str) -> Answer:
    job = next((job for job in board.jobs if posting_id.endswith(f"_R{job.number}")), None)
    if job is None:
        return _error(404, "S21", f"not found: Job_Posting_Anchor_ID={posting_id}", "detail")
    info = {
        "id": job.uuid.replace("-", ""),
        "title": job.title,
        "jobDescription": job.html_with_pay,
        "location": job.location,
        "additionalLocations": job.other_locations or None,
        "postedOn": _age(job),
        "startDate": job.posted.date().isoformat(),
        "timeType": _time_type(job),
        "jobReqId": f"R{job.number}",
        "jobPostingId": posting_id,
        "externalUrl": board.job_url(job),
        "posted": True,
        "canApply": True,
        **({"remoteType": "Remote"} if job.remote else {}),
    }
    return Answer.json({"jobPostingInfo": info, "hiringOrganization": {"name": board.company}}, role="detail")


def _path(job: Job) -> str:
    place, title = (re.sub(r"[^A-Za-z0-9]", "-", text) for text in (job.location.replace(",", ""), job.title))
    return f"/job/{place}/{title}_R{job.number}".replace("//", "/")


def _time_type(job: Job) -> str:
    return "Part time" if job.number % 4 == 0 else "Full time"


def _age(job: Job) -> str:
    days = max(0, (datetime.now(UTC).date() - job.posted.date()).days)
    return "Posted " + {0: "Today", 1: "Yesterday"}.get(days, f"{days if days <= 30 else '30+'} Days Ago")
