"""Measures the cost of runs, and how soon `watch` finds a posting: python -m benchmarks.cycles WORKLOAD"""

import argparse
import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from standin import Board, Job, Web, world

# source: (boards, (fewest, most postings))
WORKLOADS = {
    "radar": {
        "workday": (200, (20, 380)),
        "greenhouse": (200, (5, 115)),
        "ashby": (90, (5, 45)),
        "lever": (50, (5, 115)),
    },
    "index": {
        "greenhouse": (3236, (1, 71)),
        "ashby": (1732, (1, 41)),
        "personio": (544, (1, 13)),
        "lever": (125, (6, 250)),
    },
    "bulk": {"ashby": (30, (100, 940)), "lever": (8, (100, 940))},
}
PROFILE = "---\nprefilter:\n  include_titles: [security engineer intern, probe]\n---\n"
PROGRAM = str(Path(sys.executable).with_name("jobspiders"))
PROBES = 20


def invent(workload: str, scale: float, seed: int) -> list[Board]:
    shapes = WORKLOADS[workload].items()
    return [b for ats, (n, jobs) in shapes for b in world.invent({ats: max(1, round(n * scale))}, jobs=jobs, seed=seed)]


def cycle(web: Web, environment: dict[str, str], home: Path) -> dict[str, float]:
    web.hits.clear()
    start, output = time.monotonic(), home.parent / "summary.json"
    with output.open("w") as file:
        _, _, usage = os.wait4(subprocess.Popen([PROGRAM, "run", "--json"], env=environment, stdout=file).pid, 0)
    return {
        "wall_s": round(time.monotonic() - start, 1),
        "cpu_s": round(usage.ru_utime + usage.ru_stime, 1),
        "requests": len(web.hits),
        "overlaps": len(web.overlaps()),
        "new": json.loads(output.read_text())["new"],
        "disk_mb": round(sum(file.stat().st_size for file in home.iterdir()) / 1e6, 1),
    }


def delays(web: Web, environment: dict[str, str], home: Path, rng: random.Random) -> dict[str, float]:
    """Measure the seconds from a posting's appearance on a board that returns 304 to its being pending for a digest."""
    boards, posted, found = [board for board in web.boards if board.ats in ("greenhouse", "ashby", "lever")], {}, {}
    query = "SELECT title FROM postings WHERE verdict = 'queued' AND title LIKE 'Probe Intern %'"
    watch = subprocess.Popen([PROGRAM, "watch"], env=environment, stdout=subprocess.DEVNULL)
    with watch, closing(sqlite3.connect(home / "jobspiders.db")) as store:
        for second in range(900):
            if second % 10 == 0 and len(posted) < PROBES:
                rng.choice(boards).jobs.insert(0, Job(title := f"Probe Intern {second}"))
                posted[title] = time.monotonic()
            for (title,) in store.execute(query).fetchall():
                found.setdefault(title, time.monotonic() - posted[title])
            if len(found) == PROBES:
                break
            time.sleep(1)
        watch.terminate()
    seconds = sorted(found.values())
    return {
        "posted": len(posted),
        "found": len(found),
        "median_s": round(seconds[len(seconds) // 2]),
        "worst_s": round(seconds[-1]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=WORKLOADS)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of boards")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--watch", action="store_true", help="then time how soon `watch` finds new postings")
    options = parser.parse_args()
    boards = invent(options.workload, options.scale, options.seed)
    print(f"{len(boards)} boards, {sum(len(board.jobs) for board in boards)} postings", flush=True)
    with Web(boards, latency=0.05) as web, TemporaryDirectory() as folder:
        home, urls = Path(folder, "home"), Path(folder, "urls.txt")
        environment = {"PATH": os.environ["PATH"], "JOBSPIDERS_HOME": str(home), **web.env}
        urls.write_text("\n".join(board.url for board in boards))
        for step in (["init", "--empty"], ["boards", "import", str(urls)]):
            subprocess.run([PROGRAM, *step], env=environment, check=True, capture_output=True)
        (home / "profile.md").write_text(PROFILE)
        for name in ("first", "quiet", "churn"):
            if name == "churn":
                world.churn(boards, 0.05)
            print(name, cycle(web, environment, home), flush=True)
        if options.watch:
            print("watch", delays(web, environment, home, random.Random(options.seed)))


if __name__ == "__main__":
    main()
