"""Times `snapshot`, `export` and `import` on a store made from a corpus of real postings.

    python -m benchmarks.snapshot CORPUS FOLDER [--rows 174000] [--also export import]

The corpus is repeated with new employers, new ids in each URL and new dates, so that no round compresses against
another. FOLDER keeps the home between runs.
"""

import argparse
import gzip
import json
import os
import random
import re
import string
import subprocess
import sys
import time
from datetime import datetime, timedelta
from itertools import count, islice
from pathlib import Path

from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.items import Board, Kind, Listing, Posting
from jobspiders.parsing.rows import clean_posting
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards
from jobspiders.store.statements import chunks

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def made_postings(corpus: Path):
    rows, chance = [], random.Random(1)
    for name in ("postings", "listings"):
        with gzip.open(corpus / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            rows += map(json.loads, lines)
    chance.shuffle(rows)
    for lap in count():
        # Employers are sorted by name, so a first letter keeps each round apart from the others.
        letter = string.ascii_lowercase[lap % 26] * (1 + lap // 26)
        for row in rows:
            url = UUID.sub(lambda old: re.sub(r"\w", lambda _: chance.choice("0123456789abcdef"), old[0]), row["url"])
            url = re.sub(r"(?<=[/=])\d{6,}\b", lambda old: str(int(old[0]) + 1_000_003 * lap), url)  # noqa: B023
            posted = row["posted_at"] and datetime.fromisoformat(row["posted_at"]) - timedelta(seconds=98_765 * lap)
            yield clean_posting(
                Posting(
                    source_id=url,
                    title=row["title"],
                    url=url.replace(f"/{row['slug']}/", f"/{letter}{row['slug']}/"),
                    company=f"{letter.upper()} {row['company'] or row['slug']}",
                    location=row["location"],
                    department=row.get("department"),
                    description_html=row.get("description_html"),
                    posted_at=posted or None,
                )
            )


def fill(path: Path, corpus: Path, rows: int) -> None:
    measure("init", path, "init", "--empty")
    home = Home(path)
    intake, stored = Intake(home, catalogue()), 0
    with home.store.write() as db:
        board = boards.stored(db, Board("import", "files", "", kind=Kind.FILE, watched=False))
    made = made_postings(corpus)
    while stored < rows:
        for batch in chunks(islice(made, rows - stored)):
            stored += len(intake.ingest(Listing(board, "partial", postings=batch)).added)
    home.close()
    (path / "config.toml").write_text('public_index = true\n[snapshot]\nlicence = "CC0"\n')


def measure(label: str, home: Path, *args: object) -> None:
    command, start = [Path(sys.executable).with_name("jobspiders"), *map(str, args)], time.monotonic()
    process = subprocess.Popen(command, env=os.environ | {"JOBSPIDERS_HOME": str(home)}, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label} failed")
    wall, cpu = time.monotonic() - start, usage.ru_utime + usage.ru_stime
    print(f"{label:<24}{wall:6.1f} s wall{cpu:7.1f} s CPU{usage.ru_maxrss / 1024:6.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", type=int, default=174_000)
    parser.add_argument("--also", nargs="*", choices=["export", "import"], default=[])
    args = parser.parse_args()
    home, snapshot, newcomer = (args.folder / name for name in ("home", "snapshot", "newcomer"))
    if not home.exists():
        return fill(home, args.corpus, args.rows) or os.execv(sys.executable, sys.orig_argv)  # forgets its memory
    for label in ("snapshot", "snapshot again"):
        measure(label, home, "snapshot", snapshot)
    size = sum(shard.stat().st_size for shard in snapshot.glob("*.gz"))
    print(f"{json.loads((snapshot / 'MANIFEST').read_text())['rows']:,} rows, shards {size / 1e6:.2f} MB", flush=True)
    for form in ("jsonl", "jsonl", "csv", "parquet") if "export" in args.also else ():
        measure(f"export {form}", home, "export", "--format", form)
    if "import" in args.also:
        measure("init", newcomer, "init", "--empty")
        for label in ("import", "import again"):
            measure(label, newcomer, "import", snapshot)
    return None


if __name__ == "__main__":
    main()
