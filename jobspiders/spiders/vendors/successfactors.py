"""Parses SuccessFactors' three kinds of row (search, feed and portal), and its job pages."""

import html
import re
from dataclasses import replace
from typing import Any
from urllib.parse import urljoin

from jobspiders.items import Board, Posting
from jobspiders.parsing.dates import parse_time
from jobspiders.parsing.jobposting import job_postings
from jobspiders.parsing.pages import DEPARTMENT, PLACE, labelled
from jobspiders.parsing.responses import attribute_at, text_at
from jobspiders.parsing.rows import join, sections, stated_workplace
from jobspiders.parsing.text import parse_html

GOOGLE = "{http://base.google.com/ns/1.0}"


def from_search(row: Any, board: Board, job: str) -> Posting:
    # "+2 more…" stands for places that only the job's page names, so the one shown must not filter it out.
    place = text_at(row, "span.jobLocation, [id$=-section-location-value], [id$=-section-city-value]")
    return Posting(
        source_id=job,
        title=text_at(row, "a.jobTitle-link") or "",
        url=urljoin(board.url, attribute_at(row, "a.jobTitle-link", "href")),
        location=None if re.search(r"\+\s?\d", place or "") else place,
        posted_at=parse_time(text_at(row, "span.jobDate")),
        department=text_at(row, "span.jobDepartment"),
    )


def from_feed(row: Any, board: Board, job: str) -> Posting:
    # `g:expiration_date` is no deadline: for every job it is the day of the feed plus 30 days.
    place, text = row.findtext(f"{GOOGLE}location"), row.findtext("description", "")
    title = row.findtext("title").strip().removesuffix(f"({place})").strip()
    text = text if "<" in text else html.unescape(text)
    return Posting(
        source_id=job,
        title=title,
        url=row.findtext("link"),
        company=row.findtext(f"{GOOGLE}employer"),
        location=place,
        # Some feeds only repeat the title, and others inline megabytes of images.
        description_html=None if text.strip() in (title, f"{title} ({place})") else re.sub(r"<img\b[^<>]*>", "", text),
        department=row.findtext(f"{GOOGLE}job_function"),
    )


def from_portal(row: Any, board: Board, job: str) -> Posting:
    fields = [(each.findtext("label", each.tag), each.findtext("value", each.text)) for each in row.findall("*")]
    address = join(*(labelled(fields, part) for part in ("city", r"state(?:/province)?", r"country\b.*")))
    return Posting(
        source_id=job,
        title=row.findtext("JobTitle"),
        url=urljoin(board.url, f"/sfcareer/jobreqcareer?jobId={job}&company={board.slug}"),
        location=address or labelled(fields, PLACE),
        description_html=re.sub(r"\[\[\w+\]\]", "", row.findtext("Job-Description", "")),
        posted_at=parse_time(row.findtext("Posted-Date")),
        department=labelled(fields, DEPARTMENT),
        workplace=stated_workplace(labelled(fields, "work location")),
    )


def from_job_page(markup: str, posting: Posting) -> Posting:
    page, job = parse_html(markup), next(iter(job_postings(markup, posting.url)), posting)
    return replace(
        posting,
        company=job.company,
        location=job.location,
        description_html=sections((None, part.html) for part in page.css("[itemprop=description]")),
        # The page's date is renewed while the job stays open.
        posted_at=posting.posted_at or job.posted_at,
        deadline=job.deadline,
        department=text_at(page, "[data-careersite-propertyid=department]"),
        employment_type=text_at(page, "[data-careersite-propertyid=shifttype]"),
    )
