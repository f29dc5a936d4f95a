"""Read who may take a job: visa sponsorship, citizenship, security clearance and years of experience."""

from typing import NamedTuple

from jobspiders.items import Fact, Sponsorship
from jobspiders.parsing.facts import citizenship, clearance
from jobspiders.parsing.facts.experience import required_years
from jobspiders.parsing.facts.sponsorship import read_sponsorship
from jobspiders.parsing.text import Prose


class Eligibility(NamedTuple):
    """The conditions on who may take a job. Each is None where the text is silent.

    `citizenship` and `clearance` are true if required, and false if the text says that they are not.
    """

    sponsorship: Fact[Sponsorship] | None = None
    citizenship: Fact[bool] | None = None
    clearance: Fact[bool] | None = None
    years: Fact[int] | None = None


def read_eligibility(title: str, prose: Prose) -> Eligibility:
    """Return the conditions that a posting's title and description state."""
    heading = Prose(title)
    statuses: dict[citizenship.Status | None, str] = {}
    clearances: dict[bool | None, str] = {}
    for text in (heading, prose):
        for sentence in citizenship.KEYWORDS.sentences(text):
            statuses.setdefault(citizenship.required_status(sentence, in_title=text is heading), sentence.text)
        for sentence in clearance.KEYWORDS.sentences(text):
            clearances.setdefault(clearance.requires_clearance(sentence, in_title=text is heading), sentence.text)
    return Eligibility(
        sponsorship=read_sponsorship(heading, prose, _requirement(statuses.get("permanent_resident"))),
        citizenship=_requirement(statuses.get("citizen"), statuses.get("any")),
        clearance=_requirement(clearances.get(True), clearances.get(False)),
        years=required_years(prose),
    )


def _requirement(requiring: str | None, waiving: str | None = None) -> Fact[bool] | None:
    """Return the sentence that requires something as a fact, or else the one that waives it."""
    if requiring:
        return Fact(True, requiring)
    return Fact(False, waiving) if waiving else None
