"""A place as it is found in a sentence."""

from typing import NamedTuple

from jobspiders.parsing.places.near import Near
from jobspiders.parsing.wishes.readings import Reading
from jobspiders.parsing.wishes.text import Stance


class Named(NamedTuple):
    """A place's name in the sentence, by where it ends."""

    place: Near | str
    end: int
    readings: tuple[Reading, ...] = ()  # if there are any, `place` is only the first guess among them


class Found(NamedTuple):
    """A place in the sentence, with the words that introduce it."""

    start: int
    end: int
    name: str  # as typed
    place: Near | str  # a country's code, or the name of an area such as "EU"
    is_home: bool
    stance: Stance
    readings: tuple[Reading, ...] = ()
    is_widened: bool = False  # `place` is the state or country around what was named
    doubts: tuple[str, ...] = ()  # to tell the user, if the place is used
