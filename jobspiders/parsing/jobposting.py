"""Converts schema.org JobPosting markup into postings, allowing for the mistakes that employers make in it."""

import hashlib
import html
import re
from collections import Counter
from dataclasses import replace
from typing import Any
from urllib.parse import urldefrag, urljoin

from jobspiders.items import Pay, Posting
from jobspiders.parsing.dates import parse_deadline, parse_time
from jobspiders.parsing.markup import Node, listed, nodes_of_type
from jobspiders.parsing.pay.money import span, stated_pay
from jobspiders.parsing.rows import clean_field, dig, join, pay_in, sections
from jobspiders.parsing.urls import address, is_landing_page, is_web_link, without_tracking
from jobspiders.patterns import lazy_compile

# Feeds put a word or a sign in a field that is blank, or leave a template's variable there.
_BLANK = lazy_compile(r"unavailable|n/a|null|undefined|\$\{.*\}|[\W_]*", re.I)
_NO_VALUE = lazy_compile(rf"{_BLANK.pattern}|anywhere|worldwide|none|[\W\d_]*", re.I)
_NO_REGION = lazy_compile(r"(?:north|south|latin) america|europe|asia|africa|emea|apac", re.I)
_TEXTS = {
    "description": None,
    "responsibilities": "Responsibilities",
    "qualifications": "Qualifications",
    "jobBenefits": "Benefits",
}


def job_postings(html: str, url: str, *, is_list: bool = False) -> list[Posting]:
    """Return the postings that the page at `url` marks up, each with a unique URL."""
    # Landing pages describe themselves with an undated JobPosting, titled with a slogan, as their `mainEntity`.
    found = [(node, is_nested) for node, is_nested in nodes_of_type(html, "JobPosting") if _title(node)]
    are_several = len({_title(node) for node, is_nested in found if is_nested}) > 1
    nodes = [node for node, is_nested in found if not is_nested or are_several or node.get("datePosted")]
    # Two plugins may each mark up the same job.
    postings = [(from_schema(node, url), node) for node in reversed(nodes)]
    distinct = list({(_posting_key(each), each.url): (each, node) for each, node in postings}.values())[::-1]
    if len(distinct) == 1 and not is_list:
        return [distinct[0][0]]
    linked = [replace(each, url=resolve(url, _text(node.get("url")) or "") or url) for each, node in distinct]
    uses = Counter(each.url for each in linked)
    return [
        each if uses[each.url] == 1 and _is_own_page(each.url, url) else _with_fragment_url(each, url)
        for each in linked
    ]


def listed_pages(html: str, url: str) -> list[str]:
    """Return the URLs that the page's ItemList markup names."""
    entries = [each for node, _ in nodes_of_type(html, "ItemList") for each in listed(node.get("itemListElement"))]
    links = (each.get("url") or each.get("item") if isinstance(each, dict) else each for each in entries)
    return [page for link in links if isinstance(link, str) and (page := resolve(url, link))]


def from_schema(node: dict[str, Any], url: str) -> Posting:
    """Convert one JobPosting object from the page at `url`. Raise ValueError if it has no title."""
    if not (title := _title(node)):
        raise ValueError("the JobPosting has no title")
    company = _text(node.get("hiringOrganization"))
    is_remote = "telecommute" in str(node.get("jobLocationType")).lower()
    offices = [
        each.get("address") or each if isinstance(each, dict) else each for each in listed(node.get("jobLocation"))
    ]
    offices = [office for each in offices for office in listed(each)]
    regions = [name for each in listed(node.get("applicantLocationRequirements")) if (name := _place_part(each))]
    places = [_place(office, company) for office in offices]
    if is_remote:
        places += [f"Remote ({region})" for region in regions] or ([] if any(places) else ["Remote"])
    countries = [_place_part(dig(office, "addressCountry")) for office in offices] + (regions if is_remote else [])
    link = _own_url(node, url)
    return Posting(
        source_id=_identifier(node) or link,
        title=title,
        url=link,
        company=company,
        location=join(*places, by="; "),
        description_html=_description(node),
        posted_at=parse_time(_text(node.get("datePosted"))),
        deadline=parse_deadline(_text(node.get("validThrough"))),
        employment_type=join(*(_text(kind) for kind in listed(node.get("employmentType")) if kind != "OTHER")),
        workplace="remote" if is_remote else None,
        countries=tuple(dict.fromkeys(filter(None, countries))),
        pay=span(_pay(salary, node) for salary in listed(node.get("baseSalary")))
        or _pay_in_words(node.get("salaryCurrency")),
    )


def _with_fragment_url(posting: Posting, url: str) -> Posting:
    """Give a posting that has no page of its own a stable URL: the list's URL with a fragment."""
    link = f"{urldefrag(url).url}#job={hashlib.sha256(_posting_key(posting).encode(errors='replace')).hexdigest()[:10]}"
    return replace(posting, url=link, source_id=link if address(posting.source_id) else posting.source_id)


def resolve(base: str, link: str) -> str | None:
    """Return the absolute URL of a link on the page at `base`, or None if it is not a web link."""
    try:
        url = urljoin(base, link.strip())
    except ValueError:
        return None
    return url if is_web_link(url) else None


def _is_own_page(link: str, list_url: str) -> bool:
    at, page = address(link), address(list_url)
    return bool(at and page and without_tracking(at) != without_tracking(page) and not is_landing_page(at))


def _posting_key(posting: Posting) -> str:
    """Return a key for a posting on its page. The identifier is not enough: some sites give all jobs the same one."""
    return f"{posting.source_id.partition('#')[0] or posting.source_id}|{posting.title}|{posting.location}"


def _text(value: object) -> str | None:
    """Return a property as one line, whether it is text, a number, a named object or a list of these."""
    first = next(iter(listed(value)), None)
    if isinstance(first, dict):
        first = first.get("name") or first.get("@value")
    text = clean_field(str(first) if isinstance(first, int) else first)
    return None if text is None or _BLANK.fullmatch(text) else text


def _title(node: Node) -> str | None:
    title = _text(node.get("title")) or _text(node.get("name"))
    return title and title.replace("\xad", "")


def _identifier(node: Node) -> str | None:
    first = dig(listed(node.get("identifier")), 0)
    return _text(first.get("value") if isinstance(first, dict) else first)


def _own_url(node: Node, url: str) -> str:
    """Return the stated URL if it leads deeper into this site, else `url`. Some state their home page or a list."""
    stated = resolve(url, _text(node.get("url")) or "")
    at, page = address(stated or ""), address(url)
    is_deeper = at and page and at.host == page.host and len(str(at).rstrip("/")) > len(page.host + page.path)
    return stated if stated and is_deeper else url


def _description(node: Node) -> str | None:
    texts: list[tuple[str | None, str]] = []
    for name, heading in _TEXTS.items():
        text = join(*listed(node.get(name)), by="\n") or ""
        if "&lt;" in text and not re.search("<[a-zA-Z]", text):
            text = html.unescape(text)
        if not _NO_VALUE.fullmatch(text) and not any(text in earlier for _, earlier in texts):
            texts.append((heading, text))
    return sections(texts)


def _place(office: object, company: str | None) -> str | None:
    if not isinstance(office, dict):
        return _place_part(office)
    city, region, country = (_place_part(office.get(f"address{part}")) for part in ("Locality", "Region", "Country"))
    if region and country and _NO_REGION.fullmatch(region):
        region = None
    rest = _place_part(office.get("name")) or _place_part(office.get("streetAddress"))
    return join(None if city == company else city, region, country) or (rest and re.sub(r",\s*[\d -]+$", "", rest))


def _place_part(value: object) -> str | None:
    text = _text(value)
    return None if text is None or _NO_VALUE.fullmatch(text) else text


def _pay(salary: object, node: Node) -> Pay | None:
    outer = salary if isinstance(salary, dict) else {"value": salary}
    inner = outer.get("value")
    fields = outer | inner if isinstance(inner, dict) else outer
    low, high = fields.get("minValue"), fields.get("maxValue")
    if not (low or high):
        low = high = fields.get("value")
    currency = _text(fields.get("currency")) or _text(node.get("salaryCurrency"))
    unit = _text(fields.get("unitText")) or _text(fields.get("unitCode"))
    return stated_pay(low, high, currency, "hour" if unit == "HUR" else unit) or _pay_in_words(low, currency, unit)


def _pay_in_words(value: object, currency: str | None = None, unit: str | None = None) -> Pay | None:
    """Parse pay that is written as free text where a number belongs or, on iCIMS, where the currency belongs."""
    if not isinstance(value, str) or not re.search(r"[1-9]", value):
        return None
    return pay_in(f"{value[:200]} {currency or ''} {f'per {unit}' if unit else ''}")
