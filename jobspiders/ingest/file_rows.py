"""Turns a row of a user's table, or of another tool's export, into a posting."""

import re
import unicodedata

from jobspiders.items import Pay, Posting
from jobspiders.parsing.pay.money import read_number, stated_pay
from jobspiders.parsing.places import locate
from jobspiders.parsing.rows import clean_posting, join, labelled_place, pay_in, stated_workplace
from jobspiders.parsing.tables import Columns, Row, cell_text
from jobspiders.parsing.tables.headings import COMPANY, JOB_URL, NAME, TITLE
from jobspiders.parsing.text import Prose
from jobspiders.parsing.urls import address
from jobspiders.patterns import lazy_compile

COLUMNS: Columns = {
    "url": (*JOB_URL, "apply url", "apply link"),
    "title": (*TITLE, NAME),
    "company": COMPANY,
    "location": ("locations", "job location", "place", "standort", "ort", "lieu", "ubicación", "locatie"),
    "other_locations": ("additional locations", "secondary locations", "weitere standorte"),
    "city": ("job city", "town", "stadt", "ville", "ciudad"),
    "region": ("state", "province", "job state"),
    "country": ("country code", "job country", "land", "pays", "país"),
    "description_html": ("description", "job description", "description text", "text", "beschreibung", "descripción"),
    "posted_at": ("posted", "date posted", "posted date", "posted on", "published", "published at", "date", "datum"),
    "deadline": ("closing date", "apply by", "application deadline", "valid through"),
    "apply_url": ("job url direct", "direct url", "external url", "application url", "application link"),
    "salary": ("salary range", "pay", "pay range", "compensation", "gehalt", "salaire", "salario"),
    "pay_min": ("min amount", "salary min", "min salary", "minimum salary", "salary from", "min pay"),
    "pay_max": ("max amount", "salary max", "max salary", "maximum salary", "salary to", "max pay"),
    "pay_currency": ("currency", "salary currency"),
    "pay_period": ("interval", "salary period", "salary interval", "pay interval"),
    "remote": ("is remote",),
    "workplace": ("workplace type", "work model", "work mode", "work arrangement", "location type"),
    "employment_type": ("job type", "contract type"),
    "seniority": ("job level", "seniority level", "experience level"),
    "department": ("team", "job function"),
}
MAX_MARKDOWN_CHARS = 100_000
_YES = ("true", "yes", "y", "1", "x", "ja", "oui", "wahr", "vrai")
_MARKDOWN = lazy_compile(r"\*\*\S|\\[-+.&]")
_EXPONENT = lazy_compile(r"\d(?:\.\d+)?[eE]\+?\d\d?")
_TOTAL = lazy_compile(r"(?:grand )?totals?:?|summe?:?", re.I)
_QUOTED = lazy_compile(r"\"([^\"]*)\"|'([^']*)'")
_TAG = lazy_compile(r"</?[a-z]+[\s/>]")


def posting_in(row: Row) -> Posting:
    """Return the posting, without its id and dates. Raises ValueError if the row has no title."""
    text = {name: cell_text(row.values.get(name)) for name in COLUMNS}
    if _TOTAL.fullmatch(text["title"]) and not (text["company"] or text["url"]):
        raise ValueError("it is the table's total, not a job")
    place = text["location"] or text["city"]
    if ";" not in place:
        place = labelled_place(place, text["city"], text["region"], text["country"]) or ""
    remote = "remote" if text["remote"].casefold() in _YES else text["remote"]
    posting = Posting(
        source_id="-",
        title=text["title"],
        url=text["url"],
        company=text["company"],
        location=join(*place.split("; "), *_other_places(text["other_locations"]), by="; "),
        description_html=_as_html(text["description_html"]),
        apply_url=text["apply_url"] if text["apply_url"] != text["url"] and address(text["apply_url"]) else None,
        countries=(text["country"],),
        pay=_pay(text, place),
        workplace=stated_workplace(text["workplace"]) or stated_workplace(remote),
        employment_type=text["employment_type"],
        seniority=text["seniority"],
        department=text["department"],
    )
    return clean_posting(posting)


def content_of(row: Row) -> list[str]:
    """Return the cells whose hash is the id of a row without a URL. Stored ids depend on this list."""
    values = {"location": row.values.get("city")} | row.values
    return [cell_text(values.get(name)) for name in ("url", "title", "company", "location", "description_html")]


def _other_places(cell: str) -> list[str]:
    """Return the places in a cell, which may hold a list as JSON or pandas writes one: `['Austin, TX', 'Remote']`."""
    if cell.startswith("[") and cell.endswith("]"):
        return [double or single for double, single in _QUOTED.findall(cell)]
    return re.split(r"[;\n]", cell)


def _pay(text: dict[str, str], place: str) -> Pay | None:
    """Return the pay from columns of plain numbers. A cell with more ("70k", "€70,000") is parsed as text."""
    currency, period = unicodedata.normalize("NFKC", text["pay_currency"]).rstrip("."), text["pay_period"]
    low, high = (_plain(text[name]) for name in ("pay_min", "pay_max"))
    if not (low or high):
        low = high = _plain(text["salary"])
    if not (low or high):
        return None
    if all(read_number(amount) for amount in (low, high) if amount):
        return stated_pay(low, high, currency, period)
    amounts = join(low, high, by=" - ") if low and high else f"from {low}" if low else f"up to {high}"
    return pay_in(join(amounts, currency, period, by=" "), *_countries(place))


def _plain(amount: str) -> str:
    """Return an amount without a spreadsheet's exponent ("7E+04"), or "" for a cell that has no figure."""
    amount = unicodedata.normalize("NFKC", amount)
    if _EXPONENT.fullmatch(amount):
        return f"{float(amount):.2f}"
    return amount if re.search("[1-9]", amount) else ""


def _countries(place: str) -> list[str]:
    """Return the countries that tell what a bare "$" means."""
    return list(locate(place, Prose("")).countries)


def _as_html(description: str) -> str:
    """Render a description that is in Markdown, as JobSpy's are, whose backslashes would hide a pay range."""
    if not _MARKDOWN.search(description) or _TAG.search(description) or len(description) > MAX_MARKDOWN_CHARS:
        return description
    from markdown_it import MarkdownIt  # slow to import

    return str(MarkdownIt("commonmark", {"breaks": True}).render(description))
