"""Measures the accuracy and speed of the pay parser: python -m benchmarks.pay CORPUS_FOLDER

Pay is right if its minimum, maximum, currency and period all equal the employer's own pay field, and invented if any
is found in a text that is labelled as naming only other money. The held-out third is chosen by a checksum of the
company's name. Times are CPU times of find_pay alone.
"""

import argparse
import gzip
import json
import time
import zlib
from pathlib import Path

from jobspiders.parsing.pay.selection import find_pay
from jobspiders.parsing.places import locate
from jobspiders.parsing.text import Prose, html_to_text

# Repeated to fill a description.
FILLERS = {
    "prose": "We build tools for people who build things. ",
    "digits": "1234567890",
    "numbers": "1 22 333 ",
    "signs": "$€£",
    "sums": "$1 ",
    "salaries": "Salary: $100,000 - $120,000 a year\n",
}


def read(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def found(row: dict) -> tuple | None:
    prose = Prose(row["text"])
    where = locate(row["location"] or "", prose)
    pay = find_pay(prose, where.listed_countries or where.countries)
    return pay and (pay.min, pay.max, pay.currency, pay.period)


def accuracy(rows: list[dict]) -> dict[str, float]:
    stated, null = [row for row in rows if row["currency"]], [row for row in rows if not row["currency"]]
    right = sum(found(row) == (row["min"], row["max"], row["currency"], row["period"]) for row in stated)
    invented = sum(found(row) is not None for row in null)
    return {
        "stated_rows": len(stated),
        "right_percent": round(100 * right / len(stated), 1),
        "null_rows": len(null),
        "invented_percent": round(100 * invented / len(null), 1),
    }


def cpu_ms_each(texts: list[str]) -> float:
    proses = [Prose(text) for text in texts]
    start = time.process_time()
    for prose in proses:
        find_pay(prose)
    return round(1000 * (time.process_time() - start) / len(proses), 3)


def measure(corpus: Path) -> dict[str, dict[str, float]]:
    rows = read(corpus / "pay.jsonl.gz")
    held_out = [row for row in rows if zlib.crc32((row["company"] or "").encode()) % 3 == 0]
    texts = [html_to_text(row["description_html"] or "") for row in read(corpus / "postings.jsonl.gz")]
    return {
        "all": accuracy(rows),
        "tuned_on": accuracy([row for row in rows if row not in held_out]),
        "held_out": accuracy(held_out),
        "speed": {"postings": len(texts), "cpu_ms_each": cpu_ms_each(texts)},
        **{
            f"cpu_ms_for_{label}": {name: cpu_ms_each([text * (size // len(text))]) for name, text in FILLERS.items()}
            for label, size in (("100_kb", 100_000), ("1_mb", 1_000_000))
        },
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds pay.jsonl.gz and postings.jsonl.gz")
    for name, figures in measure(parser.parse_args().corpus).items():
        print(name, figures)
