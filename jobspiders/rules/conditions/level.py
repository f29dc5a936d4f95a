"""The conditions on how far into a career the job is."""

from jobspiders.config.profile import Prefilter
from jobspiders.parsing.titles.job_type import open_levels
from jobspiders.rules.checks import Check, Job


def check_seniority(wanted: Prefilter, job: Job) -> Check:
    level, evidence = job.facts.seniority, job.facts.evidence.get("seniority", "")
    if not level:
        return Check("seniority", "unknown", "level not stated", 0.6)
    levels = open_levels(job.posting.title, job.posting.seniority)
    if level in wanted.seniority or (levels and any(each in wanted.seniority for each in levels.value)):
        return Check("seniority", "met", f"{level} level", 1, evidence)
    return Check("seniority", "not_met", f"{level} level", 0, evidence)
