"""The conditions on what is offered: that there is an opening, its type of employment and its pay."""

from jobspiders.config.profile import Prefilter
from jobspiders.items import EmploymentType
from jobspiders.parsing.facts.talent_pools import names_talent_pool
from jobspiders.parsing.pay.money import format_pay, yearly
from jobspiders.rules.checks import Check, Job

_TYPE_NAMES: dict[EmploymentType, str] = {
    "full_time": "full-time",
    "part_time": "part-time",
    "contract": "contract",
    "temporary": "temporary",
    "internship": "internship",
}
_HOURS = frozenset({"full_time", "part_time"})
_LIMITED_TERM = frozenset({"contract", "temporary"})


def check_opening(wanted: Prefilter, job: Job) -> Check | None:
    if not job.facts.talent_pool or any(map(names_talent_pool, wanted.include_titles)):
        return None
    return Check("talent pool", "not_met", "not an opening", 0, job.facts.evidence.get("talent_pool", ""))


def check_employment_type(wanted: Prefilter, job: Job) -> Check:
    """Compare the types that the posting states with the wanted ones. Hours and contract are separate questions."""
    facts, key = job.facts, "employment_types"
    stated = facts.employment_types
    # A snapshot has only one type. But a field that says only "Permanent" is shown as full-time, and states no hours.
    if not stated and facts.employment_type and not job.posting.employment_type:
        stated = (facts.employment_type,)
    accepted = {*wanted.employment_types, *(["internship"] if "intern" in wanted.seniority else [])}
    if not stated:  # most jobs that do not say are full-time
        is_usual = "full_time" in accepted
        return Check(key, "unknown", "" if is_usual else "type of employment not stated", 0.95 if is_usual else 0.3)
    words, evidence = ", ".join(_TYPE_NAMES[kind] for kind in stated), facts.evidence.get("employment_type", "")
    contracts = set(stated) - _HOURS
    if not accepted.isdisjoint(stated):
        if contracts and accepted.isdisjoint(contracts):  # "full-time, for six months"
            return Check(key, "unknown", words, 0.3 if "internship" in contracts else 0.5, evidence)
        return Check(key, "met", words, 1, evidence)
    # Employers use "contract" and "temporary" for each other, and either may be part-time, as an internship may.
    may_be_limited = contracts & _LIMITED_TERM and accepted & _LIMITED_TERM
    if may_be_limited or ("part_time" in accepted and _HOURS.isdisjoint(stated)):
        return Check(key, "unknown", words if may_be_limited else f"{words}, hours not stated", 0.5, evidence)
    return Check(key, "not_met", words, 0, evidence)


def check_pay(wanted: Prefilter, job: Job) -> Check:
    """Compare the job's yearly pay with the user's minimum. It fails only if even its highest figure is lower."""
    pay, minimum = job.facts.pay, wanted.min_pay or 0
    if not pay:
        return Check("min_pay", "unknown", "pay not stated", 0.7)
    shown = format_pay(pay)
    least, most = yearly(pay, wanted.currency.upper()) or (None, None)
    if most and most < minimum:
        if job.description_pending and not job.posting.pay:  # an excerpt may show only the lowest of several ranges
            return Check("min_pay", "unknown", f"may pay only {shown}", 0.3)
        return Check("min_pay", "not_met", f"pays only {shown}", 0, shown)
    if least and least >= minimum:
        return Check("min_pay", "met", f"pays {shown}")
    if most:
        return Check("min_pay", "met", f"pays {shown}", 0.6 + 0.4 * (most - minimum) / max(1, most - (least or 0)))
    return Check("min_pay", "unknown", f"pays {shown}, which may be under your minimum", 0.6)
