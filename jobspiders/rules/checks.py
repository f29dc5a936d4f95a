"""The result of comparing one posting with one condition of the profile."""

from typing import Literal, NamedTuple

Result = Literal["met", "not_met", "unknown"]


class Check(NamedTuple):
    """One condition's result. Only "not_met" filters a posting; "unknown" lowers its rank, and is shown to the user."""

    key: str  # the profile's key, such as "near"
    result: Result
    words: str  # as a person would put it: "12 miles away", "pay not stated"
    strength: float = 1  # from 0 to 1: how well the condition is met or, if unknown, how likely it is to be
