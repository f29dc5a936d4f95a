"""Finds the place on a card of Avature's search results, which each employer lays out in its own way."""

import re

from selectolax.lexbor import LexborNode

from jobspiders.parsing.pages import PLACE, labelled_address
from jobspiders.parsing.places import countries_in, resolve_place
from jobspiders.parsing.responses import text_at
from jobspiders.parsing.rows import join
from jobspiders.patterns import lazy_compile

_MARKED = "[class*=list-item-location i], [class*=PostingLocation] > span, p:has(.icon-address), [class$=__location]"
_UNMARKED = "[class*=__subtitle], [class*=__subtitle] > *, .paragraph_inner-span, td"
_LABEL = lazy_compile(rf"\A(?:{PLACE}) ?: ?", re.I)
_SEVERAL = lazy_compile(r"(?:\d+|multiple|several|various) locations", re.I)


def place_on(card: LexborNode) -> str | None:
    """Return the places that the card marks or labels as such, or else a part of its subtitle that is an address."""
    marked = join(*(_LABEL.sub("", _text(node)) for node in card.css(_MARKED)), by="; ")
    parts = [part.strip() for node in card.css(_UNMARKED) for part in _parts(node)]
    fields = [
        (text_at(each, "[class*=__label]"), text_at(each, "[class*=__value]")) for each in card.css("[class*=__field]")
    ]
    fields += [(part.partition(":")[0], part.partition(":")[2]) for part in parts]
    place = marked or labelled_address(fields) or join(*filter(_is_address, parts), by="; ")
    # Only the job's page names the places behind "3 Locations".
    return None if place and _SEVERAL.search(place) else place


def _text(node: LexborNode) -> str:
    return " ".join(node.text().split())


def _parts(node: LexborNode) -> list[str]:
    """Return the items of a line such as "Leeds, UK • Ref 12". A title is none, nor is a line with items inside."""
    if node.css_first("a") or any(child.tag == "span" for child in node.iter()):
        return []
    return re.split(r"[•·|]", _text(node))


def _is_address(text: str) -> bool:
    """Return whether the text is surely a place. A single name may be a brand's or a team's, unless it is a country."""
    place, words = resolve_place(text), re.split(r", | - ", text)
    # "IT" and "HR" are departments more often than countries.
    names_country = any(len(word) > 2 and countries_in(word) for word in words)
    return ":" not in text and bool(place.country and (names_country or (len(words) > 1 and place.region)))
