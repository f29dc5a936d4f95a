"""Decides whether a "$" is known to mean US dollars. Some twenty other currencies use the same sign."""

import re
from collections.abc import Sequence
from dataclasses import replace

from jobspiders.items import Pay
from jobspiders.patterns import lazy_compile

_US_DOLLARS = lazy_compile(r"(?<![a-z])(?:usd|u\.?s\.? ?(?:\$|dollars?)|\$ ?us\b|u\$s)", re.I)
# The country's name, and benefits and laws that only it has.
_UNITED_STATES = lazy_compile(r"\b(?:USA?|U\.S|United States|40[13] ?\(?[kKbB]|E-Verify|EEOC?|FLSA|FMLA|HSA|W-?2)\b")


def without_guessed_currency(pay: Pay | None, text: str, countries: Sequence[str]) -> Pay | None:
    """Return pay that was read from `text`, with no currency if only a bare "$" suggests US dollars."""
    if not pay or pay.currency != "USD" or countries or _US_DOLLARS.search(text) or _UNITED_STATES.search(text):
        return pay
    return replace(pay, currency=None)
