"""Turns a posting into HTML that is safe to show, and into schema.org's JobPosting markup."""

import re
from typing import Any

import nh3
from markupsafe import Markup

from jobspiders.items import Facts, Pay, Record
from jobspiders.parsing.text import html_to_text
from jobspiders.patterns import lazy_compile

MAX_DESCRIPTION_LENGTH = 200_000
_BLOCKS = "p div ul ol li dl dt dd blockquote pre br hr h1 h2 h3 h4 h5 h6 table thead tbody tr th td section"
# No images, which would tell a stranger who is reading, and no ids or classes, which could pass for the site's own.
_cleaner = nh3.Cleaner(
    tags={*_BLOCKS.split(), "a", "b", "strong", "i", "em", "u", "s", "code", "sub", "sup"},
    attributes={"a": {"href"}, "*": set()},
    url_schemes={"http", "https", "mailto"},
    url_relative="deny",
    link_rel="nofollow noopener noreferrer",
)
_ANY_BLOCK = lazy_compile(rf"<(?:{_BLOCKS.replace(' ', '|')})>")
_EMPLOYMENT = {"contract": "CONTRACTOR", "internship": "INTERN"}


def sanitised(description: str | None) -> Markup:
    """Return the description with only harmless tags and links left in it."""
    clean = _cleaner.clean((description or "")[:MAX_DESCRIPTION_LENGTH]).strip()
    if not _ANY_BLOCK.search(clean):
        return Markup(clean.replace("\n", "<br>"))
    # The page's own headings come first.
    return Markup(re.sub(r"<(/?)h[12]>", r"<\1h3>", clean))


def job_posting(record: Record, text: str, url: str) -> dict[str, Any] | None:
    """Return what is known of a posting, or None where Google would reject that: it needs a description and a place.

    A template writes it with `tojson`, which escapes whatever could end a script.
    """
    posting, facts = record.posting, record.facts
    where = _location_properties(facts)
    has_description = _words(html_to_text(text)) not in ([], _words(posting.title))
    if not has_description or not (where["jobLocation"] or where["applicantLocationRequirements"]):
        return None
    return _node(
        "JobPosting",
        title=posting.title,
        description=text,
        url=url,
        datePosted=f"{posting.posted_at or posting.posted_before or record.first_seen_at:%Y-%m-%d}",
        validThrough=posting.deadline and posting.deadline.isoformat(),
        hiringOrganization=posting.company and _node("Organization", name=posting.company),
        employmentType=facts.employment_type and _EMPLOYMENT.get(facts.employment_type, facts.employment_type.upper()),
        baseSalary=facts.pay and _salary(facts.pay),
        **where,
    ) | {"@context": "https://schema.org", "directApply": False}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _location_properties(facts: Facts) -> dict[str, Any]:
    addresses = (
        _node("PostalAddress", addressLocality=place.city, addressRegion=place.region, addressCountry=place.country)
        for place in facts.places
        if place.country and (place.city or not facts.remote)
    )
    return {
        "jobLocation": [_node("Place", address=address) for address in addresses],
        "jobLocationType": facts.remote and "TELECOMMUTE",
        "applicantLocationRequirements": facts.remote and [_node("Country", name=code) for code in facts.countries],
    }


def _salary(pay: Pay) -> dict[str, Any] | None:
    if not (pay.currency and pay.period):
        return None
    amounts = {"value": pay.min} if pay.min == pay.max else {"minValue": pay.min, "maxValue": pay.max}
    value = _node("QuantitativeValue", unitText=pay.period.upper(), **amounts)
    return _node("MonetaryAmount", currency=pay.currency, value=value)


def _node(kind: str, **properties: Any) -> dict[str, Any]:
    """Return a JSON-LD object of this type, leaving out empty properties."""
    return {"@type": kind} | {name: value for name, value in properties.items() if value}
