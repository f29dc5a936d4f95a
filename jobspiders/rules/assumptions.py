"""What most people expect of a job where their profile says nothing. These doubts lower the fit, and never filter."""

from collections.abc import Iterator

from jobspiders.config.profile import Prefilter
from jobspiders.items import EmploymentType, Facts, Seniority
from jobspiders.parsing.titles.job_type import open_levels
from jobspiders.rules.checks import Check

_LEADERS = frozenset(("manager", "director", "executive"))
# How likely it is that someone who names no level wants a job at each of these.
_UNUSUAL_LEVELS: dict[Seniority | None, float] = {"staff": 0.8, "manager": 0.7, "director": 0.45, "executive": 0.45}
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
        is_leader = not in_roles.isdisjoint(_LEADERS) or wanted.years_of_experience is not None
        doubted = _UNUSUAL_LEVELS.keys() - in_roles if is_open and not is_leader else ()
        self._doubted_levels = {level: _UNUSUAL_LEVELS[level] for level in doubted}
        self._doubts_types = bool(wanted.roles) and not wanted.employment_types

    def checks(self, facts: Facts, *, is_wanted_work: bool) -> Iterator[Check]:
        """Yield a doubt for each way in which the posting is not what the user probably has in mind.

        Other work than the wanted is a maybe already, and is best ordered by how closely it is related.
        """
        if not facts.internship and self._wants_only_internships:
            yield Check("seniority", "unknown", "not called an internship", 0.35)
        if not is_wanted_work:
            return
        if facts.internship and self._doubts_internships:
            yield Check("seniority", "unknown", "an internship", 0.35)
        elif strength := self._doubted_levels.get(facts.seniority):
            yield Check("seniority", "unknown", f"{facts.seniority} level", strength)
        if self._doubts_types and (words := _UNUSUAL_TYPES.get(facts.employment_type)):
            yield Check("employment_types", "unknown", words, 0.8)
