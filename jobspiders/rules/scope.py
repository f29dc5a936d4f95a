"""Decides whether a posting is in a public index's scope.

A job seeker's profile keeps what it is unsure of. An index publishes only what is shown to be of its niche.
"""

from jobspiders.rules.checks import Check, Job
from jobspiders.rules.prefilter import ProfileFilter
from jobspiders.rules.visibility import NEEDS_DESCRIPTION, WITHHELD

MIN_LIKELIHOOD = 0.75  # from which a condition that is not known to be met counts as met
# These conditions say what an index is about. The others only rule postings out.
_NICHE_KEYS = frozenset(
    {"roles", "require_words", "countries", "near", "remote", "seniority", "employment_types", "min_pay"}
    | {"needs_sponsorship"}
)


def rejection(filters: ProfileFilter, job: Job) -> str | None:
    """Return why the posting is withheld, or None if it is in scope."""
    reason = None
    for check in filter(None, (condition(job) for condition in filters.conditions)):
        if check.result == "not_met":
            return WITHHELD + check.reason
        if check.result == "unknown" and check.key in _NICHE_KEYS and check.strength < MIN_LIKELIHOOD:
            if not _description_could_tell(filters, check, job):
                return WITHHELD + check.reason
            reason = NEEDS_DESCRIPTION
    return reason


def _description_could_tell(filters: ProfileFilter, check: Check, job: Job) -> bool:
    if check.key == "roles":
        return filters.work.is_vague(job.posting.title) and (job.description_pending or not job.description())
    return check.key == "require_words" or job.description_pending
