"""Measures the CPU time and memory of duplicate grouping, the report and demand, on a large store.

    python -m benchmarks.report CORPUS/postings.jsonl.gz POSTINGS FOLDER

FOLDER is filled if it does not exist, and is left for you to delete.
"""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.clusters_store import fill
from jobspiders.home import Home
from jobspiders.ingest.duplicates import groups
from jobspiders.items import utc_now
from jobspiders.reports import demand, page, report


def measure(name: str, work: Callable[[], object]) -> None:
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    print(f"{name:22} {cpu:8.3f} s CPU {wall:8.3f} s wall   peak so far {peak:,.0f} MB", flush=True)


def main(corpus: Path, size: int, folder: Path) -> None:
    if not folder.exists():
        # In a process of its own, so that its memory is not counted.
        filling = multiprocessing.Process(target=fill, args=(folder, corpus, size))
        filling.start()
        filling.join()
    home = Home(folder)
    measure("clusters", lambda: groups.catch_up(home))
    measure("clusters, no change", lambda: groups.catch_up(home))
    measure("report, as HTML", lambda: page.document(report.tables(home, utc_now(), public=True)))
    with home.store.read() as db:
        measure("demand", lambda: demand.by_title(db, utc_now()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
