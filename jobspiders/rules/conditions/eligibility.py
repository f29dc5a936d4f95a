"""The conditions on who may be hired: visa sponsorship, citizenship and security clearance."""

from jobspiders.config.profile import Prefilter
from jobspiders.rules.checks import Check, Job


def check_clearance(job: Job) -> Check | None:
    if not job.facts.clearance:
        return None
    return Check("exclude_clearance", "not_met", "needs a clearance", 0, job.facts.evidence.get("clearance", ""))


def check_sponsorship(job: Job) -> Check:
    """Check whether the employer sponsors visas. Only a stated refusal fails."""
    key, evidence = "needs_sponsorship", job.facts.evidence.get("sponsorship", "")
    match job.facts.sponsorship:
        case "refused":
            return Check(key, "not_met", "does not sponsor visas", 0, evidence)
        case "offered":
            return Check(key, "met", "sponsors visas", 1, evidence)
    return Check(key, "unknown", "sponsorship not stated", 0.7)


def check_citizenship(wanted: Prefilter, job: Job) -> Check | None:
    if not job.facts.citizenship:
        return None
    key = "exclude_citizenship" if wanted.exclude_citizenship else "needs_sponsorship"
    return Check(key, "not_met", "for citizens only", 0, job.facts.evidence.get("citizenship", ""))
