"""Helpers that turn one job's card in an alert mail into a posting."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from itertools import takewhile
from urllib.parse import quote_plus

from jobspiders.items import Pay, Posting, Workplace
from jobspiders.parsing.alerts.layout import URL, Line
from jobspiders.parsing.alerts.links import job_behind
from jobspiders.parsing.pay.selection import find_pay
from jobspiders.parsing.places.workplace import workplace_in_location
from jobspiders.parsing.text import Prose
from jobspiders.parsing.urls import is_web_link
from jobspiders.patterns import lazy_compile

MAX_CARD_LINES = 12  # lines
_ESTIMATE = lazy_compile(r"gesch[aä]tzt|schätzung|estim|geschat|stima", re.I)


def posting(
    link: str, title: str, company: str | None, location: str | None, *, search: str, mark: str = ""
) -> Posting:
    """Build a posting from a card.

    If `link` hides the job's id, it is stored separately, and the posting's URL is the portal's `search` for the job.

    Such a link differs in each mail, so the job is known by its words, and by `mark` if those are not enough.
    """
    title, company, location = map(_without_links, (title, company, location))
    if job := job_behind(link):
        return Posting(job.key, title, job.url, company or None, location or None)
    words = [re.findall(r"[\w+#]+", each.casefold()) for each in (title, company, location, mark)]
    key = hashlib.sha256(repr(words).encode()).hexdigest()[:16]
    query = quote_plus(" ".join(re.findall(r"\w\w+", f"{title} {company}".casefold()))[:200])
    personal = link if is_web_link(link) else None
    return Posting(key, title, f"{search}{query}#job={key}", company or None, location or None, personal_url=personal)


def description(lines: Sequence[tuple[str, str]]) -> str | None:
    """Build a description from (tag, text) pairs. A mail's own markup is full of personal links and pixels."""
    return "".join(f"<{tag}>{escape(_without_links(text))}</{tag}>" for tag, text in lines) or None


def pay_in(lines: Sequence[str], countries: Sequence[str] = ()) -> Pay | None:
    """Return the pay that the card states, ignoring a portal's own estimate."""
    stated = (find_pay(Prose(_without_links(line)), countries) for line in lines if not _ESTIMATE.search(line))
    return next(filter(None, stated), None)


def workplace_in(label: str) -> Workplace | None:
    found = workplace_in_location(label)
    return found.value if found else None


def linked_cards(lines: list[Line]) -> Iterator[tuple[Line, list[str]]]:
    """Split a mail into cards: the first line of each link, with the lines from there to the next link."""
    for index, head in enumerate(lines):
        if head.href and (index == 0 or lines[index - 1].anchor != head.anchor):
            own = takewhile(partial(_belongs_to, head), lines[index + 1 : index + MAX_CARD_LINES])
            yield head, [line.text for line in own]


def _belongs_to(head: Line, line: Line) -> bool:
    if not line.href or line.anchor == head.anchor:
        return True
    job = job_behind(line.href)
    return job is not None and job == job_behind(head.href)


def _without_links(text: str | None) -> str:
    return URL.sub("", text or "").strip()
