"""Reads the first line of a comment in a hiring thread, which by custom is "Company | Role | Place | Terms | Pay"."""

import re
from typing import NamedTuple

from jobspiders.items import Workplace
from jobspiders.parsing.places.mentions import find_mentions
from jobspiders.parsing.places.workplace import workplace_in_location
from jobspiders.parsing.rows import join
from jobspiders.parsing.text import html_to_text
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.patterns import lazy_compile

MAX_HEADLINE_LENGTH, MAX_FIELD_LENGTH, MAX_ROLE_LINES = 600, 200, 6
UNNAMED_ROLES = "Open roles"
_LINK = lazy_compile(r"\(?\s*https?://\S+\s*\)?")
_AROUND_HOST = lazy_compile(r"^\W*https?://(?:www\.)?|[/)].*")
_DASH = lazy_compile(r"\s[-–—]+\s")
_WORKPLACE = lazy_compile(r"\b(?:(?:no[nt]?[- ])?remote|hybrid|on-?site|in[- ](?:person|office))\b", re.I)
_TERMS = lazy_compile(r"\b(?:(?:full|part)[- ]?time|contract(?:or)?|freelance)\b", re.I)
_PAY = lazy_compile(r"[$€£]\s?\d|\d\s?k\b", re.I)
_ROLE = lazy_compile(
    r"\b(?:engineer\w*|developers?|devs?|swe|roles|positions|openings|intern(?:ship)?s?|head of"
    r"|(?:designer|manager|scientist|analyst|architect|researcher|lead)s?)\b",
    re.I,
)
_SEVERAL = lazy_compile(r"\b(?:multiple|various|several|many|roles|positions|openings)\b", re.I)


class Headline(NamedTuple):
    """What the first line of a hiring comment says about the job."""

    company: str
    title: str
    location: str | None
    workplace: Workplace | None
    terms: str | None
    pay: str | None


def read_headline(markup: str) -> Headline | None:
    """Return what a comment's first paragraph states, or None if the comment is not an advert.

    The fields come in any order after the company, so each is recognised by its words.
    """
    first, _, rest = markup.partition("<p>")
    line = html_to_text(first)[:MAX_HEADLINE_LENGTH]
    parts = line.split("|") if "|" in line else _DASH.split(line)
    company = _LINK.sub(" ", parts[0]).strip() or _AROUND_HOST.sub("", parts[0].strip())
    fields = [text for part in parts[1:] if (text := _LINK.sub(" ", part).strip())]
    roles = [field for field in fields if _names_role(field)]
    others = [field for field in fields if field not in roles]
    places = [field for field in others if _WORKPLACE.search(field) or find_mentions(field)]
    if not company or not fields or not (roles or places) or ("|" not in line and not (roles and places)):
        return None
    # In free text, only the plain words are certain: "Distributed Systems" and "Virtual reality" need not be remote.
    stated = workplace_in_location(
        ", ".join([*filter(_WORKPLACE.search, places), *_WORKPLACE.findall(" ".join(roles))])
    )
    if all(_SEVERAL.search(role) for role in roles):
        roles = _roles_in(rest) or roles
    return Headline(
        company[:MAX_FIELD_LENGTH],
        join(*roles) or UNNAMED_ROLES,
        join(*places),
        stated.value if stated else None,
        join(*_TERMS.findall(" | ".join(fields))),
        next(filter(_PAY.search, others), None),
    )


def _names_role(text: str) -> bool:
    return bool(_ROLE.search(text) or load_occupations().in_text(text, fields=False))


def _roles_in(markup: str) -> list[str]:
    """Return the roles with which the lines of an advert begin, as in "Data Engineer - build our pipelines"."""
    lines = (line for paragraph in markup.split("<p>") for line in paragraph.splitlines())
    starts = (re.split(r"\s[-–—]\s|[:|(]", html_to_text(line).lstrip("-*•0123456789.) "))[0].strip() for line in lines)
    named = (start for start in starts if len(start.split()) <= 7 and not start.endswith("."))
    return [start for start in named if load_occupations().in_text(start, fields=False)][:MAX_ROLE_LINES]
