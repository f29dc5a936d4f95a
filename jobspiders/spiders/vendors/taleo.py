"""Parses Taleo's pages: Business Edition's results, and an Enterprise job."""

import re
from typing import Any
from urllib.parse import parse_qs, urlsplit

from selectolax.lexbor import LexborHTMLParser

from jobspiders.parsing.markup import listed
from jobspiders.parsing.responses import read_json_field
from jobspiders.parsing.rows import dig, join, sections


def business_rows(page: LexborHTMLParser) -> list[dict[str, Any]]:
    """Return Business Edition's rows in Enterprise's format. The cells after the title are unlabelled and vary."""
    links = page.css(".oracletaleocwsv2-accordion-head-info h4 a.viewJobLink")
    queries = ((link, parse_qs(urlsplit(link.attributes.get("href") or "").query)) for link in links)
    return [{"contestNo": dig(query, "rid", 0), "column": [link.text()]} for link, query in queries]


def places_of(row: Any) -> str | None:
    """Return the location from a cell of places, which is a JSON array in a string."""
    cells = (dig(row, "column", index) for index in row.get("locationsColumns") or ())
    return join(*(place for cell in cells for place in listed(read_json_field(cell) or cell) if place != "[]"), by="; ")


def description_in(script: str) -> str | None:
    """Return the description from a job page's script.

    The script holds its values in an order that each tenant chooses; those that are HTML begin with !*!.
    """
    return sections((None, _unescaped(value)) for value in re.findall(r"'!\*!((?:[^'\\]|\\.)*+)'", script))


def _unescaped(value: str) -> str:
    """Undo JavaScript's escape(), and then the backslashes of its string."""
    text = re.sub(r"%(?:u([\dA-Fa-f]{4})|([\dA-Fa-f]{2}))", lambda code: chr(int(code[1] or code[2], 16)), value)
    return re.sub(r"\\+([:'])", r"\1", text)
