"""The result of comparing one posting with one condition of the profile."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from jobspiders.items import Facts, Place, Posting
from jobspiders.parsing.text import html_to_text

Result = Literal["met", "not_met", "unknown"]
# Looks up the places of the employer's other jobs, each with its number of postings.
EmployerPlaces = Callable[[], Sequence[tuple[Place, int]]]


class Check(NamedTuple):
    """One condition's result. Only "not_met" filters a posting; "unknown" lowers its rank, and is shown to the user."""

    key: str  # the profile's key, such as "near"
    result: Result
    words: str  # as a person would put it: "12 miles away", "pay not stated". Empty if there is nothing worth saying
    strength: float = 1  # from 0 to 1: how well the condition is met or, if unknown, how likely it is to be
    evidence: str = ""  # the posting's own words

    @property
    def reason(self) -> str:
        """The text that is stored with a posting that this check filters."""
        return f'{self.key}: "{self.evidence}"' if self.evidence else f"{self.key}: {self.words}"


class Job(NamedTuple):
    """Everything that a condition may know about one posting."""

    posting: Posting
    facts: Facts
    now: datetime
    text: str | None = None  # the description as plain text, if it was loaded
    description_pending: bool = False  # the description is still to be fetched, and may change the facts
    employer_places: EmployerPlaces = tuple  # given only for the fit, so that it cannot filter

    def description(self) -> str:
        """Return the description as plain text. It is empty if the posting has none, or it was not loaded."""
        markup = self.posting.description_html
        return html_to_text(markup) if self.text is None and markup else self.text or ""


# A condition returns None if it has nothing to say about the posting.
Condition = Callable[[Job], Check | None]
