"""Read what suggests where a remote job is open, without saying so: its time zones and its benefits."""

import re

from jobspiders.items import Fact
from jobspiders.parsing.sentences import Keywords
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

Offsets = tuple[float, float]  # hours from UTC in winter, from west to east

# A region's name is a zone's only before these words, which may follow a list: "Central or Eastern time".
_TIME = r"(?=(?:(?:,? or|,? and|[,/]| &)? ?\b[A-Z]\w+){0,6} (?:[Tt]ime|(?:business |working )?hours))"
_ZONES: dict[str, Offsets] = {
    rf"P[SD]T|(?<=[/ ])PT(?= ?(?:/|[Tt]ime|hours|Remote))|(?<!Asia.)Pacific{_TIME}|West Coast{_TIME}": (-8, -8),
    rf"M[SD]T|Mountain{_TIME}": (-7, -7),
    rf"C[SD]T|Central(?! Europe){_TIME}": (-6, -6),
    rf"E[SD]T|ET|(?<!Middle )Eastern(?! Europe){_TIME}|East Coast{_TIME}": (-5, -5),
    rf"(?:US|U\.S\.|North American?)(?! [ECMPW]\w+ ){_TIME}": (-8, -5),
    rf"(?:Americas|LATAM){_TIME}": (-8, -3),
    rf"(?:GMT|UTC)(?! ?[+−–-] ?\d)|BST|UK{_TIME}": (0, 0),
    r"CES?T|MEZ|Central European": (1, 1),
    r"EES?T": (2, 2),
    rf"(?:(?<!Central )European|Europe|EU|EMEA){_TIME}": (0, 3),
    r"IST": (5.5, 5.5),
    r"SGT": (8, 8),
    r"JST": (9, 9),
    r"AE[SD]T": (10, 10),
    rf"(?:APAC|Asian?){_TIME}": (5.5, 12),
}
_ZONE_PATTERNS = [(lazy_compile(rf"\b(?:{names})(?!\w)"), offsets) for names, offsets in _ZONES.items()]
_MAY_NAME_ZONE = lazy_compile(r"T\b|UTC|MEZ|[Tt]ime|hours")
_OFFSET = lazy_compile(r"(?:\b(?:UTC|GMT) ?|(?<=\d to )|(?<=\d and ))([+−–-]) ?(\d\d?)\b(?!/)")
_MARGIN = lazy_compile(r"(?:±|\+ ?/? ?-|within) ?(\d)\b")
_ABOUT_HOURS = Keywords("time zone", "timezone", "time-zone", "overlap", "business hours", "working hours", "zeitzone")
_ABOUT_OTHERS = lazy_compile(r"\b(?:across|spans?|spanning|distributed|multiple|any time|all time|deadline)\b", re.I)
# Benefits that only the law or the custom of one country gives.
_BENEFITS = {
    "US": ("401(k)", "401k", "401 (k)", "e-verify", "health savings account", "medical, dental"),
    "CA": ("rrsp",),
    "GB": ("salary sacrifice", "cycle to work", "cycle-to-work"),
    "AU": ("superannuation",),
    "DE": ("altersvorsorge", "deutschlandticket", "jobrad"),
    "FR": ("mutuelle", "tickets restaurant"),
    "BR": ("vale refeição", "vale-refeição"),
    "IN": ("provident fund",),
}


def time_zones(label: str, prose: Prose) -> Fact[Offsets] | None:
    """Return the range of time zones that the label or the title names, or else the description."""
    sentences = (prose.text[start:end].strip() for start, end in _ABOUT_HOURS.first_spans(prose, limit=10))
    for words in (label, *(sentence for sentence in sentences if not _ABOUT_OTHERS.search(sentence))):
        if not _MAY_NAME_ZONE.search(words):
            continue
        hours = [hour for pattern, offsets in _ZONE_PATTERNS if pattern.search(words) for hour in offsets]
        hours += [int(amount) * (1 if sign == "+" else -1) for sign, amount in _OFFSET.findall(words)]
        if hours:
            margin = int(found[1]) if (found := _MARGIN.search(words)) else 0
            return Fact((min(hours) - margin, max(hours) + margin), words)
    return None


def countries_by_benefits(prose: Prose) -> Fact[tuple[str, ...]] | None:
    """Return the countries whose own benefits the description offers, as a 401(k) is the United States'."""
    found = {country: word for country, words in _BENEFITS.items() for word in words if prose.find(word) >= 0}
    return Fact(tuple(sorted(found)), ", ".join(found.values())) if found else None
