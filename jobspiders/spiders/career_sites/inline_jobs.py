"""Handles postings that a list marks up without a URL of their own."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from itertools import filterfalse

from jobspiders.items import Posting
from jobspiders.rules.identity import overlay


def has_no_page(job: Posting) -> bool:
    return "#job=" in job.url


def merge_inline_jobs(found: Collection[Posting]) -> list[Posting]:
    """Merge each posting that a list marks up without a URL into the same job's own page, if that was read too."""
    jobs = {job.url: job for job in found}
    pages = defaultdict(list)
    for job in filterfalse(has_no_page, found):
        pages[job.title].append(job)
    for job in filter(has_no_page, found):
        if page := next((each for each in pages[job.title] if _may_share_place(job, each)), None):
            pages[job.title].remove(page)
            jobs[page.url] = overlay(replace(jobs.pop(job.url), url=page.url, source_id=page.source_id), page)
    return list(jobs.values())


def _may_share_place(one: Posting, other: Posting) -> bool:
    first, second = one.location or "", other.location or ""
    return first in second or second in first
