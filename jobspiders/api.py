"""The Python API: read one board, read the facts of a text, and search a home.

Each function imports what it needs when it is called, so importing this module is quick.
"""

import os
import pickle
import subprocess
import sys
import warnings
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jobspiders.errors import JobspidersError
from jobspiders.items import Facts, Posting

__all__ = ["Facts", "JobspidersError", "Posting", "read_board", "read_facts", "search"]


def read_board(url: str) -> list[Posting]:
    """Return a board's or careers page's postings with descriptions, newest first. Nothing is filtered or stored.

    Raise JobspidersError if it cannot be read, and give a warning if only a part of it can.
    """
    if not url.strip():
        raise JobspidersError("The board's URL is empty.")
    with TemporaryDirectory(prefix="jobspiders-") as folder:
        path = Path(folder, "result")
        command = [sys.executable, "-P", "-m", "jobspiders.runner.read_board", url, str(path)]
        process = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        if process.returncode:
            raise JobspidersError(f"The crawl of {url} failed:\n{process.stderr}")
        result: tuple[list[Posting], list[str]] | JobspidersError = pickle.loads(path.read_bytes())
    if isinstance(result, JobspidersError):
        raise result
    postings, problems = result
    for problem in problems:
        warnings.warn(problem, stacklevel=2)
    return postings


def read_facts(job: str | Posting, *, title: str = "", location: str | None = None) -> Facts:
    """Return the places, pay, level, eligibility and skills that a posting or a plain-text description states.

    `title` and `location` go with a text. A `Posting` has its own.
    """
    from jobspiders.parsing.facts import reader
    from jobspiders.parsing.facts.skills import Lexicon
    from jobspiders.parsing.text import html_to_text

    if isinstance(job, Posting):
        return reader.read_facts(job, html_to_text(job.description_html or ""), Lexicon.load())
    return reader.read_facts(Posting("", title, "", location=location), job, Lexicon.load())


def search(text: str = "", *, home: str | os.PathLike[str] | None = None, **options: Any) -> list[dict[str, Any]]:
    """Search a home's open postings, and return what `jobspiders search --json` prints.

    `home` is its folder, by default that of the `jobspiders` command. `options` are the fields of `search.Query`, such
    as `place`, `min_pay`, `days` and `limit`.
    """
    from jobspiders.config import environment
    from jobspiders.home import Home
    from jobspiders.ingest import deferred
    from jobspiders.search import Query, Search
    from jobspiders.store import posting_json

    query = Query(text, **options)
    with closing(Home(Path(home) if home else None)) as opened, environment.loaded(opened.secrets_path):
        opened.must_exist()
        deferred.catch_up(opened)
        with closing(Search(opened, public=False)) as service:
            service.index_words()
            entries = service.search(query).entries
        with opened.store.read() as db:
            return list(posting_json.as_json(db, [entry.lead for entry in entries]))
