"""Reads what job portals' HTML pages have in common: ids in links, and fields whose labels each employer chooses."""

import re
from collections.abc import Iterable, Sequence

from selectolax.lexbor import LexborHTMLParser, LexborNode

from jobspiders.parsing.responses import attribute_at
from jobspiders.parsing.rows import clean_field, join

PLACE = r"(?:job |campus |primary |office |posting )?locations?(?:\(s\))?|standort|lieu|ubicación"
DEPARTMENT = r"(?:job )?(?:category|function|area|family)|department|business area|career field"
EMPLOYMENT = r"(?:position|job|employment) type|schedule"
PAY = r"(?:(?:proposed|anticipated|hiring|posted|starting) )?(?:salary|pay|compensation|hiring)(?: (?:range|rate))?"
DEADLINE = r"(?:job |posting )?clos(?:e|ing) date|application deadline"


def id_in(link: str | None, pattern: str) -> str:
    """Return the group `id` of the pattern in a posting's link, or "" if the link does not match."""
    found = re.search(pattern, link or "")
    return found["id"] if found else ""


def site_name_in(page: LexborHTMLParser) -> str:
    return attribute_at(page, "meta[property='og:site_name']", "content") or ""


def labelled(fields: Iterable[tuple[str | None, str | None]], label: str) -> str | None:
    """Return the first value whose whole label matches the pattern."""
    fitting = (value for name, value in fields if re.fullmatch(label, _field_name(name), re.I))
    return next(filter(None, map(clean_field, fitting)), None)


def labelled_address(fields: Sequence[tuple[str | None, str | None]]) -> str | None:
    """Return the place from a field for it, or else from fields for its city, state and country."""
    parts = (labelled(fields, part) for part in ("city", r"state|province|state ?/ ?province", r"country(?:/region)?"))
    return labelled(fields, PLACE) or join(*parts)


def without_label(node: LexborNode | None) -> str:
    """Return a field's text without a label such as "Job Type:"."""
    return re.sub(r"^[^\d:,]{1,30}: ?", "", clean_field(node.text(separator=" ")) or "") if node else ""


def _field_name(label: str | None) -> str:
    """Return a label without the group that iCIMS puts before it, as in "Location : City"."""
    return (clean_field(label) or "").rstrip(" :").rpartition(" : ")[2]
