"""Reads LinkedIn alerts. Only the HTML part says whether a job is remote."""

import re
from collections.abc import Iterator

from jobspiders.items import Posting
from jobspiders.parsing.alerts.cards import linked_cards, posting, workplace_in
from jobspiders.parsing.alerts.layout import URL, Mail, paragraphs
from jobspiders.parsing.alerts.links import job_behind

SEARCH = "https://www.linkedin.com/jobs/search/?keywords="


def read(mail: Mail) -> list[Posting]:
    jobs: dict[str, Posting] = {}
    for job in (*_from_html(mail), *_from_text(mail)):
        jobs.setdefault(job.source_id, job)
    return list(jobs.values())


def _from_html(mail: Mail) -> Iterator[Posting]:
    for head, rest in linked_cards(mail.lines):
        if rest and " · " in rest[0] and job_behind(head.href):
            company, _, place = rest[0].rpartition(" · ")
            mode = re.search(r" \(([^()]+)\)$", place)
            workplace = workplace_in(mode[1]) if mode else None
            job = posting(
                head.href, head.text, company, place[: mode.start()] if mode and workplace else place, search=SEARCH
            )
            job.workplace = workplace
            yield job


def _from_text(mail: Mail) -> Iterator[Posting]:
    block: list[str] = []
    for line in mail.text:
        link = URL.search(line)
        if not link and not line.startswith("-----"):
            block.append(line)
            continue
        # The first card has no rule above it, only two lines of greeting.
        card = next((each for each in paragraphs(block) if len(each) >= 3), None)
        if link and card and job_behind(link[0]):
            yield posting(link[0], card[0], card[1], card[2], search=SEARCH)
        block = []
