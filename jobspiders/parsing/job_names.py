"""Finds the company and the title on the page of one job."""

import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from jobspiders.parsing.jobposting import job_postings
from jobspiders.parsing.responses import attribute_at, text_at
from jobspiders.parsing.rows import clean_field
from jobspiders.patterns import lazy_compile

_GREENHOUSE_TITLE = lazy_compile(r"Job Application for (.+) at (.+)")
_NOT_A_JOB = lazy_compile(r"\b(?:jobs|careers?|openings|positions|vacancies|sign in|log ?in|not found|error)\b", re.I)


class JobName(NamedTuple):
    """The company and the title of a job, as far as its page states them."""

    company: str | None = None
    title: str | None = None


def job_name_in(html: str, url: str) -> JobName:
    """Return what the page's JobPosting markup says, or else a heading that the page's title repeats.

    A job that has closed often leads to the list of jobs, or to a page for signing in. These give nothing.
    """
    if postings := job_postings(html, url):
        return JobName(postings[0].company, postings[0].title) if len(postings) == 1 else JobName()
    page = LexborHTMLParser(html)
    title = clean_field(text_at(page, "title")) or ""
    if found := _GREENHOUSE_TITLE.fullmatch(title):
        return JobName(found[2], found[1])
    site = attribute_at(page, "meta[property='og:site_name']", "content")
    heading = clean_field(text_at(page, "h1, h2"))
    is_job = heading and heading in title and heading != site and not _NOT_A_JOB.search(heading)
    return JobName(None, heading) if is_job else JobName()
