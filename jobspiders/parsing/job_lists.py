"""Reads the job lists that people keep on GitHub: their listings.json, or the tables of a README."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from selectolax.lexbor import LexborNode

from jobspiders.items import Sponsorship
from jobspiders.parsing.dates import parse_age, parse_time
from jobspiders.parsing.limits import MARKDOWN_MARKS, check_memory
from jobspiders.parsing.markup import listed
from jobspiders.parsing.rows import clean_field, join
from jobspiders.parsing.text import html_to_text, parse_html
from jobspiders.parsing.urls import address, is_web_link, is_within
from jobspiders.patterns import lazy_compile

_CITIZENSHIP = "U.S. Citizenship is Required"
_SPONSORSHIP: dict[str, Sponsorship] = {
    "Offers Sponsorship": "offered",
    "Does Not Offer Sponsorship": "refused",
    _CITIZENSHIP: "refused",
}
# The first column whose heading fits a pattern has its role, and each has one role at most.
_HEADINGS = {
    "company": r"company|employer|organi[sz]ation|^name$",
    "posted": r"\bage\b|posted|added|^date$",
    "link": r"appl(?:y|ication)(?! (?:deadline|period|status))|link|posting|url",
    "title": r"role|position|title|^job$",
    "location": r"location|city",
    "pay": r"salary|\bpay\b|compensation",
}
_NO_SPONSORSHIP, _CITIZENS_ONLY, _CLOSED, _SAME_COMPANY = "🛂", "🇺🇸", "🔒", "↳"
_ADVANCED_DEGREE = "🎓"
_MARKS = lazy_compile(f"[{_NO_SPONSORSHIP}{_CLOSED}{_ADVANCED_DEGREE}🔥\ufe0f]|{_CITIZENS_ONLY}")
_LIST_TRACKING = lazy_compile(r"(?<=[?&])(?:utm_\w+=[^&#]*|ref=Simplify)(?:&|(?=#|$))")


@dataclass(slots=True)
class ListRow:
    url: str
    title: str | None = None
    company: str | None = None
    location: str | None = None
    posted_at: datetime | None = None
    posted_before: datetime | None = None
    category: str | None = None
    pay: str | None = None
    sponsorship: Sponsorship = "unknown"
    citizenship: bool = False
    term: str | None = None
    degrees: tuple[str, ...] = ()
    is_closed: bool = False


def listing_rows(records: Any) -> list[ListRow]:
    """Return the rows of a listings.json, including its closed and hidden jobs."""
    if not isinstance(records, list):
        raise TypeError("the listings are not a list")
    return [_listing_row(record) if isinstance(record, dict) else ListRow("") for record in records]


def table_rows(markdown: str, now: datetime) -> list[ListRow]:
    """Return the rows of every Markdown or HTML table that has a company column and a role column."""
    from markdown_it import MarkdownIt

    body = markdown.encode(errors="replace")
    check_memory(body, MARKDOWN_MARKS, 20 * len(body))
    page = parse_html(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))
    tables = [(_columns(rows[0]), rows[1:]) for table in page.css("table") if (rows := table.css("tr"))]
    tables = [(columns, rows) for columns, rows in tables if {"company", "title"} <= columns.keys()]
    if not tables:
        raise ValueError("the file has no table with a company and a role")
    return [row for columns, rows in tables for row in _table_rows(columns, rows, now)]


def _listing_row(record: dict[str, Any]) -> ListRow:
    places = record.get("locations")
    return ListRow(
        url=_job_link(record.get("url")),
        title=clean_field(record.get("title")),
        company=clean_field(record.get("company_name")),
        location=join(*places, by="; ") if isinstance(places, list) else join(places),
        posted_at=parse_time(record.get("date_posted")),
        category=clean_field(record.get("category")),
        sponsorship=_SPONSORSHIP.get(str(record.get("sponsorship")), "unknown"),
        citizenship=record.get("sponsorship") == _CITIZENSHIP,
        term=", ".join(_stated(record.get("terms") or record.get("season"))) or None,
        degrees=_stated(record.get("degrees")),
        is_closed=record.get("active") is False or record.get("is_visible") is False,
    )


def _stated(values: object) -> tuple[str, ...]:
    """Return the distinct values of a field, without the empty ones and the placeholder "N/A"."""
    return tuple(dict.fromkeys(value for value in map(clean_field, listed(values)) if value and value != "N/A"))


def _columns(header: LexborNode) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(header.iter()):
        free = (role for role in _HEADINGS if role not in columns)
        if role := next((role for role in free if re.search(_HEADINGS[role], cell.text().strip(), re.I)), None):
            columns[role] = index
    return columns


def _table_rows(columns: dict[str, int], rows: list[LexborNode], now: datetime) -> Iterator[ListRow]:
    company = None
    for row in rows:
        found = row.css("td")
        cells = {role: found[index] for role, index in columns.items() if index < len(found)}
        words = {role: cell.text().strip() for role, cell in cells.items()}
        if not words.get("title"):
            continue  # a gap, or a heading between the rows
        if (named := _name(words.get("company"))) and named != _SAME_COMPANY:
            company = named
        text = row.text()
        posted_at, posted_before = _posted(words.get("posted", ""), now)
        yield ListRow(
            url=_apply_link(row, cells),
            title=_name(words["title"]),
            company=company,
            location=_places(cells["location"]) if "location" in cells else None,
            posted_at=posted_at,
            posted_before=posted_before,
            pay=words.get("pay"),
            sponsorship="refused" if _NO_SPONSORSHIP in text or _CITIZENS_ONLY in words["title"] else "unknown",
            citizenship=_CITIZENS_ONLY in words["title"],
            degrees=("Advanced degree",) if _ADVANCED_DEGREE in words["title"] else (),
            is_closed=_CLOSED in text or words.get("link", "").lower() == "closed" or _is_struck(cells["title"]),
        )


def _is_struck(cell: LexborNode) -> bool:
    struck = cell.css_first("s, del, strike")
    return struck is not None and struck.text().strip() == cell.text().strip()


def _name(text: str | None) -> str | None:
    return clean_field(_MARKS.sub("", text or ""))


def _places(cell: LexborNode) -> str | None:
    cell.strip_tags(["summary"], recursive=True)  # "5 locations"
    return join(*html_to_text(cell.inner_html or "").split("\n"), by="; ")


def _apply_link(row: LexborNode, cells: dict[str, LexborNode]) -> str:
    """Return the row's application link, preferring any other to Simplify's own page.

    The whole row is searched, because a "|" in a title shifts the cells, and some lists link the title.
    """
    anchors = [anchor for role in ("link", "title") if role in cells for anchor in cells[role].css("a")]
    anchors += row.css('a:has(img[alt="Apply"])')
    links = [_job_link(link) for link in (*(anchor.attributes.get("href") for anchor in anchors), _bare_link(cells))]
    return min(filter(None, links), key=_is_simplify, default="")


def _bare_link(cells: dict[str, LexborNode]) -> str | None:
    return cells["link"].text() if "link" in cells else None


def _is_simplify(url: str) -> bool:
    at = address(url)
    return at is not None and is_within(at.host, "simplify.jobs")


def _job_link(url: object) -> str:
    if not isinstance(url, str) or not is_web_link(url.strip()):
        return ""
    return re.sub(r"[?&](?=#|$)", "", _LIST_TRACKING.sub("", url.strip()))


def _posted(label: str, now: datetime) -> tuple[datetime | None, datetime | None]:
    """Return (posted_at, posted_before) from an age, a date, or "Nov 24", which means the latest such day."""
    if any(age := parse_age(label, now)):
        return age
    days = (parse_time(f"{label} {year}") for year in (now.year + 1, now.year, now.year - 1))
    return parse_time(label) or next((day for day in days if day and day <= now + timedelta(days=1)), None), None
