"""The conditions on who offers the job."""

from jobspiders.config.profile import Prefilter
from jobspiders.rules.checks import Check, Job
from jobspiders.rules.companies import is_excluded


def check_company(wanted: Prefilter, job: Job) -> Check | None:
    company = job.posting.company or ""
    if not is_excluded(company, wanted.exclude_companies):
        return None
    return Check("exclude_companies", "not_met", "an employer that you excluded", 0, company)


def check_agency(job: Job) -> Check | None:
    if not job.facts.agency:
        return None
    return Check("exclude_agencies", "not_met", "posted by an agency", 0, job.facts.evidence.get("agency", ""))
