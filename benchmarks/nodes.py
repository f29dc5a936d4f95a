"""Measures a posting's cost on PostgreSQL, and how long it holds the write lock: python -m benchmarks.nodes

It starts a server of its own, on Linux. --texts names a .jsonl.gz of postings whose `description_html` is used.
"""

import argparse
import gzip
import json
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from jobspiders.home import Home
from jobspiders.ingest.duplicates import groups
from jobspiders.ingest.listings import Intake
from jobspiders.items import Listing, Posting
from jobspiders.parsing.rows import clean_posting
from jobspiders.spiders.registry import catalogue
from jobspiders.store import Store, boards
from standin import world
from tests.postgres import Postgres, sql

A_BOARD = 40


def invent(count: int, texts: Path | None) -> Iterator[tuple[str, list[Posting]]]:
    real = (
        [json.loads(line)["description_html"] for line in gzip.decompress(texts.read_bytes()).splitlines()]
        if texts
        else []
    )
    for board in world.invent({"greenhouse": min(count, len(real) or count) // A_BOARD}, jobs=A_BOARD):
        rows = [
            Posting(
                str(job.number),
                job.title,
                board.job_url(job),
                board.company,
                job.location,
                real.pop() if real else job.html,
            )
            for job in board.jobs
        ]
        yield board.url, [clean_posting(row) for row in rows]


def server_cpu(server: Postgres) -> float:
    pids = [pid for (pid,) in sql(server.reused, "SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()")]
    paths = (Path(f"/proc/{pid}/schedstat") for pid in pids)
    return sum(int(path.read_text().split()[0]) for path in paths if path.exists()) / 1e9


@contextmanager
def timed(spent: Counter[str], name: str) -> Iterator[None]:
    start = time.process_time()
    yield
    spent[name] += time.process_time() - start


def read(home: Home, server: Postgres, listings: list[Listing], per: int) -> dict[str, float]:
    """Measure the milliseconds of CPU for each of `per` things, in the steps that a node takes."""
    intake, spent, before = Intake(home, catalogue()), Counter[str](), server_cpu(server)
    for listing in listings:
        with timed(spent, "node, unlocked"):
            intake.find_changes(listing)
            intake.apply_prefilter(listing.changes.changed)
        with timed(spent, "node, locked"), home.store.write() as db:
            intake.dedupe(db, listing)
            intake.count_misses(db, listing)
            intake.commit(db, listing)
    spent["server"] = server_cpu(server) - before
    with timed(spent, "coordinator"):
        groups.catch_up(home)
    return {name: round(1000 * seconds / per, 2) for name, seconds in spent.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postings", type=int, default=8000)
    parser.add_argument("--texts", type=Path)
    options = parser.parse_args()
    with Postgres() as server, TemporaryDirectory() as folder, closing(Home(Path(folder))) as home:
        home.store = Store(home.store_path, server.reused)
        size = "SELECT pg_database_size(current_database())"
        [(empty,)] = sql(server.reused, size)
        with home.store.write() as db:
            listings = [
                Listing(boards.stored(db, catalogue().board_at(url)), "ok", postings=rows)
                for url, rows in invent(options.postings, options.texts)
            ]
        count = len(listings) * A_BOARD
        print(f"ms for each of {count:,} new postings:", read(home, server, listings, count))
        print("bytes a posting:", (sql(server.reused, size)[0][0] - empty) // count)
        print("of them text:", sql(server.reused, "SELECT pg_total_relation_size('texts')")[0][0] // count)
        sql(server.reused, "ANALYZE")
        quiet = [replace(listing, outcome="unchanged", postings=[]) for listing in listings]
        print("ms for each unchanged board:", read(home, server, quiet, len(quiet)))


if __name__ == "__main__":
    main()
