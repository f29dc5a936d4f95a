"""Reads one job's page for its company and title, and prints them as JSON. `naming` runs it in a child process."""

import json
import sys
from pathlib import Path

from scrapy import Request
from scrapy.http import TextResponse

from jobspiders.formatting import no_progress
from jobspiders.home import Home
from jobspiders.parsing.job_names import job_name_in
from jobspiders.runner.steps import run_steps
from jobspiders.spiders.career_sites.steps import Steps


def _read(url: str) -> Steps[None]:
    response = yield Request(url)
    if isinstance(response, TextResponse):
        sys.stdout.write(json.dumps(job_name_in(response.text, response.url)))


if __name__ == "__main__":
    run_steps(Home(Path(sys.argv[1])), lambda _crawler: [_read(sys.argv[2])], no_progress)
