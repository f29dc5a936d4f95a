"""Tell how firmly a label identifies its town: "Portland" and "Portland, ME" differ."""

from collections.abc import Sequence
from typing import NamedTuple

from jobspiders.items import Place
from jobspiders.parsing.places import gazetteer
from jobspiders.parsing.places.gazetteer import Reading
from jobspiders.parsing.places.mentions import find_mentions
from jobspiders.parsing.places.resolve import MAX_ENTRY_LENGTH
from jobspiders.parsing.places.states import state_code


class Label(NamedTuple):
    """How much a place's label says besides the name of a town."""

    is_bare: bool  # it names no state
    has_country: bool
    has_other_words: bool  # that name no state or country
    cities: Sequence[Reading]  # the larger cities of that name, in any country
    states: frozenset[str]  # those that bear the town's own name


def read_label(place: Place) -> Label:
    """Return what the label of a place says besides the name of its town."""
    mentions = find_mentions(place.text[:MAX_ENTRY_LENGTH])
    town = next(
        (each for each in mentions if any(r.kind == "city" and r.name == place.city for r in each.readings)), None
    )
    others = [reading for each in mentions if each is not town for reading in each.readings]
    has_country = any(reading.kind == "country" and reading.country == place.country for reading in others)
    readings = [each for each in town.readings if not has_country or each.country == place.country] if town else []
    return Label(
        is_bare=not any(reading.kind == "region" and reading.country == place.country for reading in others),
        has_country=has_country,
        has_other_words=any(each is not town and not each.is_state_or_country for each in mentions),
        cities=[reading for reading in readings if reading.kind == "city"],
        states=frozenset(state_code(r.country, r.name) for r in readings if r.weight == gazetteer.STATE) - {""},
    )
