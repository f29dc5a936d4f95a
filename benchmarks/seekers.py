"""Measures the queue of invented job seekers, and how much 20 decisions improve it. It needs no Claude key.

    python -m benchmarks.seekers CORPUS SEEKERS FOLDER [--sentence | --titles-only] [--learning] [--only NAME]

SEEKERS has a JSON file for each seeker: what they give to `init`, and model-labelled `grades` by the hash of a
posting's URL (2 for clearly wanted, 1 for arguable). FOLDER is filled if it does not exist, and is left for you to
delete.
"""

import argparse
import gzip
import hashlib
import json
import math
import re
import statistics
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

from click.testing import CliRunner

from jobspiders.cli import main as jobspiders
from jobspiders.home import Home
from jobspiders.items import Decision, Record, utc_now
from jobspiders.store import postings, queue
from jobspiders.triage import actions

DEPTH, DECISIONS = 15, 20
GAINS = {0: 0.0, 1: 0.4, 2: 1.0}
DECISION_BY_GRADE: dict[int, Decision] = {0: "skipped", 1: "archived", 2: "starred"}
Seeker = dict[str, Any]


def run(folder: Path, *words: str) -> None:
    env = {"JOBSPIDERS_HOME": str(folder), "ANTHROPIC_API_KEY": None}
    result = CliRunner().invoke(jobspiders, words, env=env, catch_exceptions=False)
    if result.exit_code:
        raise SystemExit(result.output)


def rows(corpus: Path) -> Iterator[dict[str, str]]:
    """Yield the corpus without dates, and with its seasons moved into next year, since the grades ignore age."""
    year, next_year = re.compile(r"\b202[3-7]\b"), str(utc_now().year + 1)
    for name in ("listings", "postings"):
        with gzip.open(corpus / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                places = filter(None, [row.get("location"), *(row.get("other_locations") or ())])
                texts = {key: year.sub(next_year, row.get(key) or "") for key in ("title", "description_html")}
                yield {"url": row["url"], "company": row["company"], "location": "; ".join(places), **texts}


def fill(folder: Path, corpus: Path) -> None:
    run(folder, "init", "--empty")
    by_url = {row["url"]: row for row in rows(corpus)}
    (folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in by_url.values()))
    run(folder, "import", str(folder / "rows.jsonl"))


def options(seeker: Seeker, *, titles_only: bool = False) -> list[str]:
    pairs = [("--title", title) for title in seeker["titles"]]
    if titles_only:
        return list(chain(*pairs))
    pairs += [("--country", each) for each in seeker["countries"]]
    pairs += [("--seniority", each) for each in seeker["seniority"]]
    pairs += [(f"--{name}", seeker[name]) for name in ("near", "radius", "remote", "about") if seeker[name]]
    return [*chain(*pairs), *["--needs-sponsorship"] * seeker["needs_sponsorship"]]


def key_of(record: Record) -> str:
    return hashlib.sha256(record.posting.url.encode()).hexdigest()[:10]


def grades_of(seeker: Seeker, records: list[Record]) -> list[int]:
    return [seeker["grades"].get(key_of(record), 0) for record in records]


def ndcg(found: list[int], possible: list[int]) -> float:
    """Return the discounted gain of the first grades, as a share of that of the best possible order."""

    def gain(grades: list[int]) -> float:
        return sum(GAINS[grade] / math.log2(rank + 2) for rank, grade in enumerate(grades[:DEPTH]))

    return gain(found) / (gain(sorted(possible, reverse=True)) or 1)


def listed(home: Home, status: str = "queued") -> list[Record]:
    with home.store.read() as db:
        return postings.in_order(db, chain(*queue.read(db, queue.Filters(status), None).groups))


def measure_queue(home: Home, seeker: Seeker) -> dict[str, float]:
    found, possible = grades_of(seeker, listed(home)), list(seeker["grades"].values())
    return {
        "nDCG": ndcg(found, possible),
        "wanted that are queued": found.count(2) / possible.count(2),
        "queue that is wanted or arguable": sum(map(bool, found)) / max(1, len(found)),
    }


def measure_learning(home: Home, seeker: Seeker) -> dict[str, float]:
    """Decide on the top of the queue, one posting at a time, and compare the two orders of what is left."""
    unlearned, decided = listed(home), list[str]()
    while len(decided) < DECISIONS and (left := listed(home)):
        [grade] = grades_of(seeker, left[:1])
        with home.store.write() as db:
            actions.mark(db, [left[0].id], DECISION_BY_GRADE[grade], None, utc_now())
        decided.append(left[0].id)
    before = grades_of(seeker, [record for record in unlearned if record.id not in decided])
    after = grades_of(seeker, listed(home))
    with home.store.write() as db:
        actions.mark(db, decided, None, None, utc_now())
    assert sorted(before) == sorted(after), "learning must hide nothing"
    return {"nDCG before": ndcg(before, before), "after": ndcg(after, before)}


def show(name: str, figures: dict[str, float]) -> None:
    print(f"{name:28}", *(f"{label} {value:.2f} " for label, value in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpus", "seekers", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--sentence", action="store_true", help="give `init` one sentence in place of options")
    parser.add_argument("--titles-only", action="store_true", help="give `init` no place, level or prose")
    parser.add_argument("--learning", action="store_true", help="measure what 20 decisions change")
    parser.add_argument("--only", default="*", metavar="NAME", help="a pattern for the seekers' file names")
    given, results = parser.parse_args(), []
    if not given.folder.exists():
        fill(given.folder, given.corpus)
    for path in sorted(given.seekers.glob(f"{given.only}.json")):
        seeker = json.loads(path.read_text("utf-8"))
        words = [seeker["sentence"]] if given.sentence else options(seeker, titles_only=given.titles_only)
        run(given.folder, "init", "--force", "--no-questions", *words)
        run(given.folder, "review", "--limit", "1")
        with closing(Home(given.folder)) as home:
            results.append((measure_learning if given.learning else measure_queue)(home, seeker))
        show(path.stem, results[-1])
    show("mean", {label: statistics.mean(each[label] for each in results) for label in results[0]})


if __name__ == "__main__":
    main()
