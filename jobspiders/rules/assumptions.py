"""What most people expect of a job where their profile says nothing. These doubts lower the fit, and never filter."""

from collections.abc import Iterator

from jobspiders.config.profile import Prefilter
from jobspiders.items import EmploymentType, Facts
from jobspiders.parsing.titles.job_type import open_levels
from jobspiders.rules.checks import Check

_LEADERS = frozenset(("manager", "director", "executive"))
_UNUSUAL_TYPES: dict[EmploymentType | None, str] = {
    "part_time": "part-time",
    "temporary": "temporary",
    "contract": "a contract",
}


class Assumptions:
    """Assumes that someone who names only a role wants neither an internship in it nor to head its department."""

    def __init__(self, wanted: Prefilter) -> None:
        in_roles = {level for role in wanted.roles if (levels := open_levels(role)) for level in levels.value}
        is_open = bool(wanted.roles) and not wanted.seniority
        is_student = "intern" in in_roles or "internship" in wanted.employment_types
        is_student = is_student or bool(wanted.seasons or wanted.graduation_year)
        self._wants_only_internships = is_open and in_roles == {"intern"}
        self._doubts_internships = is_open and not is_student
        self._doubts_directors = is_open and in_roles.isdisjoint(_LEADERS) and wanted.years_of_experience is None
        self._doubts_types = bool(wanted.roles) and not wanted.employment_types

    def checks(self, facts: Facts) -> Iterator[Check]:
        """Yield a doubt for each way in which the posting is not what the user probably has in mind."""
        if facts.internship and self._doubts_internships:
            yield Check("seniority", "unknown", "an internship", 0.35)
        elif not facts.internship and self._wants_only_internships:
            yield Check("seniority", "unknown", "not called an internship", 0.35)
        elif facts.seniority in ("director", "executive") and self._doubts_directors:
            yield Check("seniority", "unknown", f"{facts.seniority} level", 0.45)
        if self._doubts_types and (words := _UNUSUAL_TYPES.get(facts.employment_type)):
            yield Check("employment_types", "unknown", words, 0.8)
