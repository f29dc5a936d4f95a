"""Decides whether a posting's work and topic are in a public index's scope.

A job seeker's profile keeps what it is unsure of. An index publishes only what is shown to be of its niche.
"""

from jobspiders.rules.checks import Job
from jobspiders.rules.prefilter import ProfileFilter
from jobspiders.rules.visibility import NEEDS_DESCRIPTION, WITHHELD


def rejection(filters: ProfileFilter, job: Job) -> str | None:
    """Return why the posting is withheld by the conditions on roles and words, or None if it meets them all."""
    has_text = not (job.description_pending or job.posting.is_excerpt) and bool(job.posting.description_html)
    reason = None
    for check in filter(None, (condition(job) for condition in filters.costly)):
        if check.result == "met":
            continue
        text_can_tell = check.key != "roles" or filters.work.is_vague(job.posting.title)
        if check.result == "not_met" or has_text or not text_can_tell:
            return WITHHELD + check.reason
        reason = NEEDS_DESCRIPTION
    return reason
