"""Helpers that turn a source's row into a clean posting."""

import html
from collections.abc import Iterable
from typing import Any

from jobspiders.items import Pay, Posting, Workplace
from jobspiders.parsing.text import MAX_MARKUP_LENGTH, Prose, bounded, clean_line, strip_control_chars

MAX_LINE_LENGTH = 10_000
_WORKPLACES: dict[str, Workplace] = {"hybrid": "hybrid", "remote": "remote", "onsite": "onsite"}
_OPTIONAL_LINES = ("company", "location", "department", "employment_type", "edition", "term", "seniority")
_USUAL_ENTITIES = (("&lt;", "<"), ("&gt;", ">"), ("&quot;", '"'), ("&#39;", "'"))


def dig(data: Any, *path: str | int) -> Any:
    """Return the value at a path of keys and indexes, or None if it is missing."""
    try:
        for step in path:
            data = data[step]
    except (LookupError, TypeError):
        return None
    return data


def pick(data: Any, *keys: str) -> list[Any]:
    """Return the value of each key, with None for those that are missing."""
    return [dig(data, key) for key in keys]


def join(*parts: object, by: str = ", ") -> str | None:
    """Join the parts that are non-empty strings, without duplicates. Return None if there are none."""
    return by.join(dict.fromkeys(part.strip() for part in parts if isinstance(part, str) and part.strip())) or None


def places_in(places: Iterable[Any], *keys: str) -> str | None:
    """Build a location from a row's places, naming each by its values at `keys`."""
    return join(*(join(*pick(place, *keys)) for place in places), by="; ")


def labelled_place(label: object, *parts: object) -> str | None:
    """Return an employer's label for a place, such as "HQ", followed by the address parts that it leaves out."""
    return join(label, *(part for part in parts if str(part).strip() not in str(label)))


def from_cents(amount: object) -> float | None:
    return amount / 100 if isinstance(amount, int | float) else None


def pay_in(label: object, *countries: str) -> Pay | None:
    """Parse a free-text pay field, such as "$90 - $150 /hour". `countries` tell what "$" means."""
    from jobspiders.parsing.pay.selection import find_pay  # slow to import, and most rows have no such field

    return find_pay(Prose(f"Salary: {label[:240]}"), countries) if isinstance(label, str) else None


def sections(parts: Iterable[tuple[object, object]]) -> str | None:
    """Build one description from (heading, HTML) pairs. A part without text is left out, with its heading."""
    return join(*(_section(heading, markup) for heading, markup in parts), by="\n")


def plain_sections(parts: Iterable[tuple[object, object]]) -> str | None:
    """Build one description from (heading, plain text) pairs, so that a "<" in the text stays text."""
    return sections((heading, html.escape(text, quote=False)) for heading, text in parts if isinstance(text, str))


def _section(heading: object, markup: object) -> str | None:
    if not isinstance(markup, str) or not (markup := markup[:MAX_MARKUP_LENGTH].strip()):
        return None
    title = clean_field(heading)
    block = markup if "<" in markup else markup.replace("\n", "<br>")
    return f"<h3>{html.escape(title)}</h3><div>{block}</div>" if title else f"<div>{block}</div>"


def unescape_markup(escaped: str) -> str:
    """Return HTML that a source has escaped once more. `html.unescape` alone would call a function for each bracket."""
    for entity, character in _USUAL_ENTITIES:
        escaped = escaped.replace(entity, character)
    return html.unescape(escaped)


def stated_workplace(label: object) -> Workplace | None:
    """Return the workplace for a source's own label, such as "OnSite", "on_site" or "Fully Remote"."""
    letters = "".join(filter(str.isalpha, str(label).lower()))
    if letters.startswith(("no", "part")):
        return None
    return next((workplace for word, workplace in _WORKPLACES.items() if word in letters), None)


def clean_posting(posting: Posting) -> Posting:
    """Clean every text field of the posting, and return it. Raise ValueError if it has no title or no id.

    An optional field of the wrong type is dropped, so that the posting is kept.
    """
    title = clean_field(posting.title)
    if not title or posting.source_id in (None, "", "None"):
        raise ValueError("the row has no title or no id")
    markup, apply_url = posting.description_html, posting.apply_url
    posting.source_id, posting.title = strip_control_chars(str(posting.source_id)), title
    posting.url = strip_control_chars(posting.url).strip()
    posting.apply_url = strip_control_chars(apply_url).strip() or None if isinstance(apply_url, str) else None
    for name in _OPTIONAL_LINES:
        if (value := getattr(posting, name)) is not None:
            setattr(posting, name, clean_field(value))
    posting.degrees = tuple(filter(None, map(clean_field, posting.degrees)))
    posting.countries = tuple(dict.fromkeys(filter(None, map(clean_field, posting.countries))))
    posting.description_html = strip_control_chars(bounded(markup)).strip() or None if isinstance(markup, str) else None
    return posting


def clean_field(value: object) -> str | None:
    """Return a string as one clean line of limited length, or None if it is empty or not a string."""
    return clean_line(value[:MAX_LINE_LENGTH]) or None if isinstance(value, str) else None
