"""Serves invented jobs as the Bundesagentur's search does, and an empty search across Workable's employers."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial

from standin.exchange import Answer, Ask
from standin.jobs import Job

BUNDESAGENTUR = "https://rest.arbeitsagentur.de/jobboerse/jobsuche-service/pc"
WORKABLE = "https://jobs.workable.com/api/v1/jobs"


def pages(german_jobs: Sequence[tuple[str, Job]] = ()) -> dict[str, Answer | Callable[[Ask], Answer]]:
    """Return the pages of both searches, for `Web.pages`. Each job comes with its employer. Workable finds nothing."""
    details = {
        f"{BUNDESAGENTUR}/v4/jobdetails/{b64encode(_reference(job).encode()).decode()}": Answer.json(
            {"stellenangebotsBeschreibung": re.sub("<[^>]*>", "", job.html)}
        )
        for _, job in german_jobs
    }
    return {f"{BUNDESAGENTUR}/v6/jobs": partial(_search, german_jobs), WORKABLE: Answer.json({"jobs": []}), **details}


def _search(jobs: Sequence[tuple[str, Job]], request: Ask) -> Answer:
    if request.headers.get("X-API-Key") != "jobboerse-jobsuche":
        return Answer.text("Forbidden", 403)
    rows = [
        {
            "referenznummer": _reference(job),
            "stellenangebotsTitel": job.title,
            "firma": company,
            "stellenlokationen": [{"adresse": {"ort": job.location.partition(",")[0], "land": "DEUTSCHLAND"}}],
        }
        for company, job in jobs
        if request.query["was"].casefold() in job.title.casefold()
    ]
    return Answer.json({"maxErgebnisse": len(rows)} | ({"ergebnisliste": rows} if rows else {}))


def _reference(job: Job) -> str:
    return f"10000-{job.number}-S"
