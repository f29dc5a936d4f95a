"""Tell how firmly a label identifies its town: "Portland" and "Portland, ME" differ."""

from collections.abc import Sequence
from typing import NamedTuple

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.gazetteer import Candidate
from jobspiders.parsing.places.mentions import find_mentions
from jobspiders.parsing.places.resolve import MAX_ENTRY_LENGTH
from jobspiders.parsing.places.states import state_code


class Label(NamedTuple):
    """How much a place's label says besides the name of a town."""

    is_bare: bool  # it names no state
    has_country: bool
    has_other_words: bool  # that name no state or country
    cities: Sequence[Candidate]  # the larger cities of that name, in any country
    states: frozenset[str]  # those that bear the town's own name


def read_label(place: Place) -> Label:
    """Return what the label of a place says besides the name of its town."""
    mentions = find_mentions(place.text[:MAX_ENTRY_LENGTH])
    town = next(
        (each for each in mentions if any(c.kind == "city" and c.name == place.city for c in each.candidates)), None
    )
    others = [candidate for each in mentions if each is not town for candidate in each.candidates]
    has_country = any(candidate.kind == "country" and candidate.country == place.country for candidate in others)
    candidates = [each for each in town.candidates if not has_country or each.country == place.country] if town else []
    return Label(
        is_bare=not any(candidate.kind == "region" and candidate.country == place.country for candidate in others),
        has_country=has_country,
        has_other_words=any(each is not town and not each.is_state_or_country for each in mentions),
        cities=[candidate for candidate in candidates if candidate.kind == "city"],
        states=frozenset(state_code(c.country, c.name) for c in candidates if c.weight == gazetteer.STATE) - {""},
    )
