"""Reads eFinancialCareers alerts. Only the links in the text part hold a job's id."""

import re
from collections.abc import Iterator

from jobspiders.items import Posting
from jobspiders.parsing.alerts.cards import linked_cards, pay_in, posting
from jobspiders.parsing.alerts.layout import URL, Mail
from jobspiders.parsing.alerts.links import job_behind
from jobspiders.patterns import lazy_compile

SEARCH = "https://www.efinancialcareers.com/jobs?q="
_SALARY = lazy_compile(
    r"(?:salary|gehalt|salaire|salaris|stipendio) ?:|competitive|negotiable|.*(?:[$£€]|\d{3}|\dk)", re.I
)
_FOOTER = lazy_compile(r"efinancialcareers|©|[!?]$", re.I)
_PLACE = lazy_compile(r"[^,.!?]{2,40}(?:, [^,.!?]{2,40}){1,2}")


def read(mail: Mail) -> list[Posting]:
    shown = list(_from_html(mail))
    links = [link[0] for line in mail.text if (link := URL.search(line)) and job_behind(link[0])]
    if len(shown) == len(links):
        return [_job(link, card) for link, (_, card) in zip(links, shown, strict=True)]
    written = list(_from_text(mail))
    return [_job(link, card) for link, card in (written if len(written) >= len(shown) else shown)]


def _from_html(mail: Mail) -> Iterator[tuple[str, list[str]]]:
    for head, rest in linked_cards(mail.lines):
        has_salary = len(rest) >= 3 and _SALARY.match(rest[2]) and ":" in rest[2]
        if has_salary or (len(rest) >= 2 and _PLACE.fullmatch(rest[1]) and not _FOOTER.search(rest[0])):
            yield head.href, [head.text, *rest[:3]]


def _from_text(mail: Mail) -> Iterator[tuple[str, list[str]]]:
    block: list[str] = []
    for line in mail.text:
        if link := URL.search(line):
            if len(block) >= 3 and job_behind(link[0]):
                yield link[0], block[-4:] if _SALARY.match(block[-1]) else block[-3:]
            block = []
        elif any(map(str.isalnum, line)):
            block.append(line)


def _job(link: str, card: list[str]) -> Posting:
    job = posting(link, card[0], card[1], card[2], search=SEARCH)
    job.pay = pay_in(card[3:])
    return job
