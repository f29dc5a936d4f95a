"""Measures reading and searching a large invented directory, from a file.

python -m benchmarks.directory [ROWS]
"""

import csv
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import Bench

URLS = {
    "greenhouse": "https://job-boards.greenhouse.io/{}",
    "lever": "https://jobs.lever.co/{}",
    "workday": "https://{}.wd5.myworkdayjobs.com/External",
    "bamboohr": "https://{}.bamboohr.com/careers",
    "icims": "https://careers-{}.icims.com",
    "successfactors": "https://careers.{}.example",
    "join_com": "https://join.com/companies/{}",
    "unknown": "https://{}.unknown.example",
}
NAMES = ("Quill", "Fern", "Brack", "Tarn", "Ober", "Lumen", "Hazel", "Vesper")
TRADES = ("Hospital", "Labs", "Freight", "Energy", "Bank", "Foods", "Bäckerei", "Schools")


def write_directory(path: Path, size: int) -> None:
    rng = random.Random(1)
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(("ats", "name", "slug", "url"))
        for number in range(size):
            ats, name = rng.choice(list(URLS)), f"{rng.choice(NAMES)}{number}"
            table.writerow((ats, f"{name} {rng.choice(TRADES)}, Inc.", name.lower(), URLS[ats].format(name.lower())))
        table.writerow(("lever", "Quillmark", "quillmark", URLS["lever"].format("quillmark")))


def main(size: int) -> None:
    with TemporaryDirectory() as folder:
        home = Path(folder)
        bench = Bench(home, home)
        bench.output("init", "--empty")
        write_directory(home / "boards.csv", size)
        (home / "config.toml").write_text("[directory]\ndefault = false\nextra = ['boards.csv']\n")
        steps = {
            "read it, and search": "boards find quillmark",
            "search": "boards find hospital",
            "add by name": "boards add Quillmark",
        }
        for step, (_, cost) in zip(steps, bench.commands(list(steps.values())), strict=True):
            print(f"{step:22}{cost}", flush=True)
        print(f"{'store':22}{(home / 'jobspiders.db').stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 150_000)
