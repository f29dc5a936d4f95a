"""Reads what a portal's pages hold: JSON inside a script, and fields whose labels each employer chooses."""

import json
import re
from collections.abc import Iterable
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from jobspiders.parsing.bodies import read_html
from jobspiders.parsing.rows import tidy_line

PLACE = r"(?:job |campus |primary |office |posting )?locations?(?:\(s\))?|standort|lieu|ubicación"
DEPARTMENT = r"(?:job )?(?:category|function|area|family)|department|business area|career field"
EMPLOYMENT = r"(?:position|job|employment) type|schedule"


def json_after(pattern: str, text: str) -> Any:
    """The object that begins where `pattern` ends, or None if it is not in the text."""
    found = re.search(rf"{pattern}\s*(?=\{{)", text)
    return json.JSONDecoder(strict=False).raw_decode(text, found.end())[0] if found else None


def whole_page(body: bytes) -> LexborHTMLParser:
    """A listing that declares no total would pass for a shorter one if it were cut off."""
    if b"</html>" not in body.lower():
        raise ValueError("the page does not end")
    return read_html(body)


def labelled(fields: Iterable[tuple[str | None, str | None]], label: str) -> str | None:
    """The first value whose whole label fits the pattern."""
    fitting = (value for name, value in fields if re.fullmatch(label, (tidy_line(name) or "").rstrip(" :"), re.I))
    return next(filter(None, map(tidy_line, fitting)), None)
