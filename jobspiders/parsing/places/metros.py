"""Recognise a metropolitan area, which reaches further than the city that it is filed under."""

from functools import lru_cache
from typing import NamedTuple

from jobspiders.parsing.places.gazetteer import Point, is_metro_nickname
from jobspiders.parsing.places.names import fold
from jobspiders.patterns import lazy_compile

METRO_RADIUS_KM = 50  # of an area that lies evenly around its city
_METRO_WORDS = lazy_compile(
    r"\b(?:greater|metro|metropolitan|area|grossraum|raum|metropolregion|umgebung|agglomeration|metropole)\b"
)


class Metro(NamedTuple):
    """A circle that covers a metropolitan area."""

    name: str
    state: str
    centre: Point
    radius_km: float


# The areas that do not lie evenly around one city, by a pattern for their folded names.
_NAMED = {
    r"silicon valley": Metro("Silicon Valley", "US-CA", (37.39, -122.05), 35),
    r"(?:^|sf |san francisco |ca |california )bay area": Metro("Bay Area", "US-CA", (37.65, -122.2), 70),
    r"orange county(?! (?:fl|ny|nc|florida))": Metro("Orange County", "US-CA", (33.7, -117.8), 35),
    r"inland empire": Metro("Inland Empire", "US-CA", (34.0, -117.35), 55),
    r"socal|southern california": Metro("Southern California", "US-CA", (33.7, -117.8), 190),
    r"norcal|northern california": Metro("Northern California", "US-CA", (38.6, -121.9), 250),
    r"dfw|(?:dfw )?metroplex|dallas ft worth": Metro("Dallas-Fort Worth", "US-TX", (32.85, -97.0), 65),
    r"twin cities|minneapolis st paul": Metro("Twin Cities", "US-MN", (44.96, -93.2), 50),
    r"research triangle|raleigh durham": Metro("Research Triangle", "US-NC", (35.88, -78.85), 45),
    r"northern virginia": Metro("Northern Virginia", "US-VA", (38.85, -77.4), 45),
    r"long island(?! city)": Metro("Long Island", "US-NY", (40.8, -73.1), 60),
    r"south florida": Metro("South Florida", "US-FL", (26.15, -80.2), 85),
    r"puget sound": Metro("Puget Sound", "US-WA", (47.55, -122.3), 75),
    r"front range": Metro("Front Range", "US-CO", (39.74, -104.98), 110),
    r"ruhrgebiet|^ruhr": Metro("Ruhr", "DE-NW", (51.5, 7.15), 50),
    r"randstad": Metro("Randstad", "NL-ZH", (52.13, 4.7), 50),
}
_PATTERNS = [(lazy_compile(rf"\b(?:{names})\b"), metro) for names, metro in _NAMED.items()]


@lru_cache(maxsize=4096)
def named_metro(text: str, *, is_whole_text: bool = False) -> Metro | None:
    """Return the area with a name of its own, such as "DFW", that a label names."""
    name = fold(text).removeprefix("the ").removeprefix("greater ")
    for pattern, metro in _PATTERNS:
        if pattern.search(name):
            rest = set(pattern.sub("", name).split()) - {"area", "metro", "us", "usa", metro.state[3:].lower()}
            return None if is_whole_text and rest else metro
    return None


def means_area(text: str) -> bool:
    """Return whether a label means the area around its city, as "Greater Boston" and "Chicagoland" do."""
    name = fold(text)
    return bool(_METRO_WORDS.search(name)) or is_metro_nickname(name)
