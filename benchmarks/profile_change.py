"""Measures how long a changed profile takes to apply: python -m benchmarks.profile_change CORPUS_FOLDER HOME

A new HOME is first filled with copies of the corpus. Later runs reuse it.
"""

import argparse
import gc
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from benchmarks.places import read
from jobspiders.config.profile import Prefilter as Conditions
from jobspiders.config.profile import Profile
from jobspiders.formatting import no_progress
from jobspiders.home import Home
from jobspiders.ingest.duplicates import groups
from jobspiders.ingest.prefilter import Prefilter
from jobspiders.ingest.refresh import refresh
from jobspiders.items import Board, Kind, Posting, Record, utc_now
from jobspiders.rules.identity import short_hash
from jobspiders.store import boards, pending, postings
from jobspiders.store.statements import chunks

NURSE = Conditions(roles=("registered nurse",), near=("Dallas, TX",), seniority=("junior",))
PROFILES = {
    "nurse": NURSE,
    "nurse, further away": replace(NURSE, radius="100mi"),
    "nurse, with a mute": replace(NURSE, radius="100mi", exclude_titles=("travel",)),
    "backend": Conditions(
        roles=("backend engineer",), countries=("DE",), years_of_experience=4, languages=("English",), degree="bachelor"
    ),
    "title words": Conditions(include_titles=("accountant", "controller"), exclude_titles=("senior", "manager")),
}


def fill(home: Home, corpus: Path, size: int) -> None:
    """Store `size` postings. The facts of each row of the corpus are read once, and shared by its copies."""
    fields = ("title", "url", "company", "location", "description_html")
    rows = [*read(corpus / "postings.jsonl.gz"), *read(corpus / "listings.jsonl.gz")]
    with home.store.write() as db:
        boards.add(db, [Board("file", "corpus", "", kind=Kind.FILE)])
    originals = [Record("", Posting("", *map(row.get, fields)), 1, "file", Kind.FILE, utc_now()) for row in rows]
    prefilter = Prefilter(home)
    for record in originals:
        prefilter.apply(record)
    copies = (replace(record, id=short_hash(number)) for number, record in enumerate(islice(cycle(originals), size)))
    for records in chunks(copies):
        with home.store.write() as db:
            postings.insert(db, records)
    groups.catch_up(home, no_progress)


def measure(corpus: Path, folder: Path, size: int) -> None:
    if not folder.exists():
        folder.mkdir(parents=True)
        (folder / "profile.md").write_text("---\nprefilter:\n  include_titles: [cook]\n---\n", encoding="utf-8")
        fill(Home(folder), corpus, size)
    for name, conditions in PROFILES.items():
        home, start = Home(folder, profile=Profile(conditions)), time.process_time()
        refresh(home)
        seconds = time.process_time() - start
        with home.store.read() as db:
            print(f"{name}: {seconds:.1f} s of CPU, {pending.count_with_verdict(db, 'queued')} matches")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("home", type=Path)
    parser.add_argument("--size", type=int, default=100_000)
    options = parser.parse_args()
    gc.set_threshold(50_000)  # as the command line does
    measure(options.corpus, options.home, options.size)
