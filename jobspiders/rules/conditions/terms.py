"""The conditions on what is offered: that there is an opening, and its pay."""

from jobspiders.config.profile import Prefilter
from jobspiders.parsing.facts.talent_pools import names_talent_pool
from jobspiders.parsing.pay.money import format_pay, yearly
from jobspiders.rules.checks import Check, Job


def check_opening(wanted: Prefilter, job: Job) -> Check | None:
    if not job.facts.talent_pool or any(map(names_talent_pool, wanted.include_titles)):
        return None
    return Check("talent pool", "not_met", "not an opening", 0, job.facts.evidence.get("talent_pool", ""))


def check_pay(wanted: Prefilter, job: Job) -> Check:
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
