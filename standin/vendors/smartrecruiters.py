"""SmartRecruiters: an HTML board in groups, and a Posting API that robots.txt bars."""

from __future__ import annotations

import math
from collections import defaultdict
from datetime import UTC
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote

from standin.exchange import Answer, Ask
from standin.jobs import Job
from standin.vendors.base import Row, Vendor, spoil_if_bad

if TYPE_CHECKING:
    from standin.boards import Board


_GROUPS_A_PAGE = 5
_SHOWN_WHOLE, _SHOWN_FIRST, _MORE_A_PAGE = 10, 9, 10
_API_LIMIT = 100
_JOB_SEARCH = "https://jobs.smartrecruiters.com/"


class SmartRecruiters(Vendor):
    hosts = r"(api|careers|jobs)\.smartrecruiters\.com"
    address = r"[^/]+(?:/v1/companies)?/([^/]+)"
    not_found = Answer.json({"httpCode": 404, "code": "RESOURCE_NOT_FOUND", "message": "Resource not found"}, 404)

    def board_url(self, board: Board) -> str:
        return f"https://careers.smartrecruiters.com/{board.slug}"

    def job_url(self, board: Board, job: Job) -> str:
        return f"https://jobs.smartrecruiters.com/{board.slug}/{_id(job)}-{job.title_slug}"

    def robots(self, host: str, boards: list[Board]) -> Answer:
        if host.startswith("api."):
            return Answer.text("User-agent: LinkedInBot\nAllow: /v1/companies/\nUser-agent: *\nDisallow: /\n")
        return Answer.redirect(_JOB_SEARCH) if host.startswith("careers.") else Answer.text("Not Found", 404)

    def unknown(self, request: Ask, boards: list[Board]) -> Answer:
        match request.path.strip("/").split("/"):
            case ["v1", "companies", _, "postings"]:
                return Answer.json({"offset": 0, "limit": _API_LIMIT, "totalFound": 0, "content": []}, role="list")
            case [""]:
                return Answer(body="<!doctype html><title>Job search</title><form id=search></form>")
            case [_]:
                return Answer.redirect(_JOB_SEARCH)
        return self.not_found

    def answer(self, board: Board, request: Ask) -> Answer:
        page = int(request.query.get("page", 0))
        match request.path.strip("/").split("/"):
            case ["v1", "companies", _, "postings"]:
                return _api_page(
                    board, int(request.query.get("offset", 0)), int(request.query.get("limit", _API_LIMIT))
                )
            case ["v1", "companies", _, "postings", name] if job := _find(board, name):
                return Answer.json(_api_detail(board, job), etag=True, role="detail")
            case [_]:
                return Answer(body=_board_page(board), role="list")
            case [_, "api", "groups"]:
                return Answer(body=_groups(board, page), role="later-page" if page else "list")
            case [_, "api", "more"]:
                jobs = _by_place(board).get(request.query.get("value", ""), [])
                start = max(0, _SHOWN_FIRST + (page - 1) * _MORE_A_PAGE)
                return Answer(body=_items(board, jobs[start : _SHOWN_FIRST + page * _MORE_A_PAGE]), role="later-page")
            case [_, name] if job := _find(board, name):
                return Answer(body=_job_page(board, job), role="detail")
        return self.not_found


def _id(job: Job) -> str:
    return str(744_000_000_000_000 + job.number)


def _find(board: Board, name: str) -> Job | None:
    return next((job for job in board.jobs if name.partition("-")[0] == _id(job) or name == job.uuid), None)


def _by_place(board: Board) -> dict[str, list[Job]]:
    groups = defaultdict(list)
    for job in board.rows:
        groups[job.location].append(job)
    return dict(sorted(groups.items()))


def _board_page(board: Board) -> str:
    pages = math.ceil(len(_by_place(board)) / _GROUPS_A_PAGE)
    openings = (
        f'<div data-groups-pages="{pages}" data-page="0" data-more="/{board.slug}/api/groups">{_groups(board, 0)}</div>'
        if pages
        else '<p id="st-noOpeningsFound">There are no openings.</p>'
    )
    head = f"<head><title>Careers at {escape(board.company)}</title></head>"
    return f'<!DOCTYPE html><html>{head}<body><div class="js-openings">{openings}</div></body></html>'


def _groups(board: Board, page: int) -> str:
    groups = list(_by_place(board).items())[page * _GROUPS_A_PAGE : (page + 1) * _GROUPS_A_PAGE]
    return "".join(_group(board, place, jobs) for place, jobs in groups)


def _group(board: Board, place: str, jobs: list[Job]) -> str:
    more = (
        f'<li class="opening-job js-more-container"><a class="link js-more" data-more="/{board.slug}/api/more"'
        f' data-type="location" data-value="{quote(place)}" data-page="0" href="?page=0">Show more jobs</a></li>'
    )
    items = _items(board, jobs) if len(jobs) <= _SHOWN_WHOLE else _items(board, jobs[:_SHOWN_FIRST]) + more
    return (
        f'<section data-qty="{len(jobs)}" class="opening js-group"><header><h3 class="opening-title">{escape(place)}'
        f'</h3></header><ul class="opening-jobs js-group-list">{items}</ul></section>'
    )


def _items(board: Board, jobs: list[Job]) -> str:
    return "".join(
        f'<li class="opening-job"><a href="{board.job_url(job)}" class="details js-job-ad-link">'
        f'<h4 class="details-title job-title">{escape(job.title)}</h4></a></li>'
        for job in jobs
    )


def _job_page(board: Board, job: Job) -> str:
    city, _, region = escape(job.location).partition(", ")
    return f"""<!DOCTYPE html><html><head><title>{escape(job.title)}</title></head><body>
<main itemscope itemtype="http://schema.org/JobPosting">
<h1 class="job-title" itemprop="title">{escape(job.title)}</h1>
<div itemprop="hiringOrganization" itemscope itemtype="http://schema.org/Organization">
<meta itemprop="name" content="{escape(board.company)}"></div>
<div itemprop="jobLocation" itemscope itemtype="http://schema.org/Place">
<span itemprop="address" itemscope itemtype="http://schema.org/PostalAddress">
<spl-job-location workplacetype="{"remote" if job.remote else "on_site"}"></spl-job-location>
<meta itemprop="addressLocality" content="{city}"><meta itemprop="addressRegion" content="{region}"></span></div>
<p itemprop="employmentType">Full-time</p><meta itemprop="datePosted" content="{job.posted.isoformat()}">
<div itemprop="description">{job.html_with_pay}</div></main></body></html>"""


def _api_page(board: Board, offset: int, limit: int) -> Answer:
    limit = min(limit, _API_LIMIT)
    jobs = sorted(board.rows, key=lambda job: job.posted, reverse=True)
    rows = [_api_row(board, job) for job in jobs[offset : offset + limit]]
    page = {"offset": offset, "limit": limit, "totalFound": len(jobs), "content": rows}
    return Answer.json(page, etag=True, role="later-page" if offset else "list")


def _api_row(board: Board, job: Job) -> Row:
    city, _, region = job.location.partition(", ")
    row = {
        "id": _id(job),
        "uuid": job.uuid,
        "name": job.title,
        "refNumber": f"REF{job.number}",
        "company": {"identifier": board.slug, "name": board.company},
        "releasedDate": f"{job.posted.astimezone(UTC):%Y-%m-%dT%H:%M:%S}.000Z",
        "location": {"city": city, "region": region, "fullLocation": job.location, "remote": job.remote},
        "department": {"id": "1", "label": job.department},
        "typeOfEmployment": {"id": "permanent", "label": "Full-time"},
        "ref": f"https://api.smartrecruiters.com/v1/companies/{board.slug}/postings/{_id(job)}",
    }
    return spoil_if_bad(job, row, "id")


def _api_detail(board: Board, job: Job) -> Row:
    sections = {
        "jobDescription": {"title": "Job Description", "text": job.html},
        "qualifications": {"title": "Qualifications", "text": ""},
    }
    row = _api_row(board, job) | {"postingUrl": board.job_url(job), "active": True, "jobAd": {"sections": sections}}
    if pay := job.pay:
        row["compensation"] = pay._asdict() | {"period": f"{pay.period.upper()}LY"}
    return row
