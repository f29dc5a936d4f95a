"""Fills in the company and the title of an application for which the user gave only a link."""

import json
import subprocess
import sys
from dataclasses import replace

from jobspiders.home import Home
from jobspiders.parsing.urls import as_web_url
from jobspiders.rules.sources import Sources
from jobspiders.store.ledger import Application
from jobspiders.triage import lookup
from jobspiders.triage.applications.editing import MAX_LINE_LENGTH

TIMEOUT = 30  # seconds


def with_name_from_page(home: Home, application: Application, sources: Sources) -> Application:
    """Return a copy with what the job's page says, unless the title is known or the page cannot be read."""
    if application.title or not (url := as_web_url(application.url or "")):
        return application
    with home.store.read() as db:
        if lookup.by_url(db, url, sources):
            return application
    company, title = (text and text[:MAX_LINE_LENGTH] for text in _read_page(home, url))
    return replace(application, company=application.company or company, title=title)


def _read_page(home: Home, url: str) -> list[str | None]:
    """Return the company and the title. Twisted's reactor cannot share the site's process, so a child crawls."""
    command = [sys.executable, "-P", "-m", "jobspiders.runner.job_page", str(home.path), url]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT)
        return list(json.loads(done.stdout))
    except (subprocess.TimeoutExpired, ValueError):
        return [None, None]
