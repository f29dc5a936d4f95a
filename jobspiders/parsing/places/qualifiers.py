"""Read the words in a location that name a place without putting the job there: exceptions and working hours."""

import re

from jobspiders.parsing.places.countries import whole_countries
from jobspiders.patterns import lazy_compile

EXCEPTION = lazy_compile(
    r"\b(?:(?:excl(?:uding|udes|\.)?|except|outside|not|non|no(?= (?-i:[A-Z]))|other than|apart from|besides"
    r"|außer(?:halb)?|sauf|hors|excepto|ex(?=[- .]))(?!\w)"
    r"|but\b(?:(?<=where but)|(?<=wide but)|(?<=country but)|(?<=world but)|(?<=^but)))(?P<names>[^)]*)",
    re.I,
)
HOURS = lazy_compile(
    r"\b(?:time ?zones?|tz|overlap\w*|hours?|hrs|(?<!full.)(?<!part.)time|\d ?h|shifts?|zeitzone|aligned"
    r"|(?:utc|gmt) ?[+−–-] ?\d+)\b|±|\+/-",
    re.I,
)
_PART = lazy_compile(r"(?:(?! [-–—] )[^(),;|])+")
_ZONE = lazy_compile(r"\b(?:[ECMP][SD]T|CES?T|EES?T|WET|BST|IST|AE[SD]T|JST|SGT|BRT|GMT|UTC)\b")
_LEADING_WORDS = lazy_compile(r"^(?:[\W_]|(?:of|for|in|from|not|based|der)\b)+", re.I)


def excluded_countries(text: str) -> frozenset[str]:
    """Return the whole countries that an exception names: the US in "anywhere but the US", none in "except Texas"."""
    lists = (_LEADING_WORDS.sub("", exception["names"]) for exception in EXCEPTION.finditer(text))
    return frozenset().union(*(whole_countries(re.sub(r"(?i)[- ](?:based|remote)\b", "", names)) for names in lists))


def without_hours(text: str) -> str:
    """Blank the parts that are about working hours, as in "Remote (overlap with New York)". Offsets are kept."""
    text = _ZONE.sub(lambda zone: " " * len(zone[0]), text) if not HOURS.search(text) else text
    parts, blanked = list(_PART.finditer(text)), text
    for part in parts:
        if HOURS.search(part[0]):
            # Hours may be given for a list of places: "(US, Canada or UK time zones)".
            bracket = text.rfind("(", 0, part.start())
            start = bracket + 1 if bracket > text.rfind(")", 0, part.start()) else part.start()
            blanked = blanked[:start] + " " * (part.end() - start) + blanked[part.end() :]
    return blanked
