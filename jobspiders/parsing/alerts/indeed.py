"""Reads Indeed alerts. A sponsored job's link holds no id."""

import re
from collections.abc import Iterator

from jobspiders.items import Posting
from jobspiders.parsing.alerts.cards import description, linked_cards, pay_in, posting
from jobspiders.parsing.alerts.layout import URL, Mail, paragraphs
from jobspiders.parsing.alerts.links import job_behind
from jobspiders.parsing.dates import parse_age
from jobspiders.patterns import lazy_compile

MIN_SNIPPET_LENGTH = 60  # pay and badges are shorter
_SITE = lazy_compile(r"https://([a-z]{2})\.indeed\.com/")
_RATING = lazy_compile(r"\d[.,]\d")
_BUTTON = lazy_compile(
    r"(?:view|see|apply|learn more|jetzt|voir|postuler|ver)\b|.*\b(?:ansehen|anzeigen|bewerben)$", re.I
)


def read(mail: Mail) -> list[Posting]:
    jobs = list(_from_text(mail))
    known = {job.source_id for job in jobs}
    for job in _from_html(mail):
        if job.source_id not in known:
            known.add(job.source_id)
            jobs.append(job)
    return jobs


def _from_text(mail: Mail) -> Iterator[Posting]:
    for *card, link in paragraphs(mail.text):
        if len(card) >= 2 and URL.fullmatch(link) and " - " in card[1]:
            company, _, place = card[1].rpartition(" - ")
            yield _job(mail, link, [card[0], company, place, *card[2:]])


def _from_html(mail: Mail) -> Iterator[Posting]:
    for head, rest in linked_cards(mail.lines):
        card = [head.text, *(line for line in rest if not _RATING.fullmatch(line))]
        if len(card) >= 3 and job_behind(head.href) and not _BUTTON.match(head.text):
            yield _job(mail, head.href, card)


def _job(mail: Mail, link: str, card: list[str]) -> Posting:
    title, company, place, *more = card
    site = _SITE.match(job.url if (job := job_behind(link)) else link)
    found = posting(link, title, company, place, search=f"https://{site[1] if site else 'www'}.indeed.com/jobs?q=")
    labels = [line for line in more if len(line) < MIN_SNIPPET_LENGTH]
    found.description_html = description([("p", line) for line in more if line not in labels][:1])
    found.pay = pay_in(labels, [site[1].upper().replace("UK", "GB")] if site else [])
    found.posted_at, found.posted_before = parse_age(labels[-1] if labels else "", mail.sent_at)
    return found
