"""Reads Stepstone alerts: a list of jobs, or one job with its description. No link holds a job's id."""

import re
from itertools import pairwise, takewhile

from jobspiders.items import Posting
from jobspiders.parsing.alerts.cards import description, pay_in, posting, workplace_in
from jobspiders.parsing.alerts.layout import URL, Line, Mail
from jobspiders.parsing.dates import parse_age

SEARCH = "https://www.stepstone.de/jobs?what="
CUT = "..."
MAX_LABEL_LENGTH = 40


def read(mail: Mail) -> list[Posting]:
    lines = mail.lines
    starts = [at for at, (line, after) in enumerate(pairwise(lines)) if _is_title(line, after)]
    # The text part cuts a title a few letters later than the HTML does.
    longer = [line for line, after in pairwise(mail.text) if URL.fullmatch(after)]
    return [_job(mail, lines[start:end], longer) for start, end in pairwise([*starts, len(lines)])]


def _is_title(line: Line, after: Line) -> bool:
    return after.icon == "company" or (line.tag == "strong" and line.size == 18 and after.icon is not None)


def _job(mail: Mail, card: list[Line], longer: list[str]) -> Posting:
    head, values = card[0], list(takewhile(lambda line: line.icon is not None and not line.href, card[1:]))
    rest = card[1 + len(values) :]
    named = {line.icon: line.text for line in values}
    if not named.keys() & {"company", "location"}:
        named |= dict(zip(("company", "location"), (line.text for line in values), strict=False))
    title, place = _title(head.text, longer), named.get("location", "")
    job = posting(
        head.href or next((line.href for line in rest[:3] if line.href), ""),
        title,
        named.get("company"),
        place.rpartition(",")[0] or place if place.endswith(CUT) else place,
        search=SEARCH,
        mark=rest[0].text if rest and title.endswith("…") else "",  # its teaser: two jobs can differ only past the cut
    )
    job.employment_type = named.get("contract type")
    job.workplace = workplace_in(named.get("time", ""))
    job.pay = pay_in([line.text for line in values[2:]])
    ages = (parse_age(line.text, mail.sent_at) for line in rest[:3] if len(line.text) < MAX_LABEL_LENGTH)
    job.posted_at, job.posted_before = next(filter(any, ages), (None, None))
    job.description_html = None if head.href else _description(rest)
    return job


def _title(shown: str, longer: list[str]) -> str:
    """Return the full title, and remove its line from `longer` so that a similar title gets the next one."""
    stem = shown.removesuffix(CUT).rstrip()
    title = next((line for line in longer if line.startswith(stem)), None)
    if title:
        longer.remove(title)
    return re.sub(r" ?\.\.\.$", "…", title if title and shown.endswith(CUT) else shown)


def _description(rest: list[Line]) -> str | None:
    """Return the description, which is between a button and its repeat, without the adverts in sized cells."""
    buttons = [at for at, line in enumerate(rest) if line.href]
    end = next((at for at in buttons[1:] if rest[at].text == rest[buttons[0]].text), None)
    if end is None:
        return None
    own = (line for line in rest[buttons[0] : end] if not line.href and not (line.tag == "td" and line.size))
    return description([("h3" if re.fullmatch(r"h\d", line.tag) else "p", line.text) for line in own])
