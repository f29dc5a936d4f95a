"""Measures the accuracy and speed of the location parser: python -m benchmarks.places CORPUS_FOLDER

A location is right if its countries are those in the employer's own field, wider if it has those and more,
unknown if it has none, and otherwise wrong.
The held-out third is chosen by a checksum of the company's name.
"""

import argparse
import gzip
import json
import resource
import time
import zlib
from collections import Counter
from pathlib import Path

from jobspiders.parsing.places import locate, resolve_place
from jobspiders.parsing.text import Prose, html_to_text

VERDICTS = ("right", "wider", "unknown", "wrong")


def read(path: Path) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def verdict(row: dict) -> str:
    found, expected = set(locate(row["text"], Prose("")).countries), set(row["countries"])
    if not found:
        return "unknown"
    if found == expected:
        return "right"
    return "wider" if found > expected else "wrong"


def accuracy(rows: list[dict]) -> dict[str, float]:
    verdicts = Counter(map(verdict, rows))
    return {"rows": len(rows)} | {f"{name}_percent": round(100 * verdicts[name] / len(rows), 1) for name in VERDICTS}


def coordinates(rows: list[dict]) -> dict[str, float]:
    """Measure how many of the distinct labels that name a town get its coordinates."""
    labels = {label for row in rows for label in [row.get("location"), *(row.get("other_locations") or ())] if label}
    towns = [place for label in labels for place in locate(label, Prose("")).places if place.city]
    found = sum(place.latitude is not None for place in towns)
    return {"towns": len(towns), "with_coordinates_percent": round(100 * found / len(towns), 1)}


def first_use() -> dict[str, float]:
    """Measure the cost of loading the gazetteer. Call it before anything in this process has parsed a place."""
    memory, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    resolve_place("Austin, TX")
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory
    return {"cpu_seconds": round(time.process_time() - start, 2), "peak_megabytes": round(grown / 1024)}


def speed(rows: list[dict]) -> dict[str, float]:
    postings = [
        (
            "; ".join(filter(None, [row["location"], *row.get("other_locations", [])])),
            Prose(html_to_text(row["description_html"])),
            row["title"],
        )
        for row in rows
    ]
    start = time.process_time()
    for location, prose, title in postings:
        locate(location, prose, title=title)
    return {"rows": len(rows), "cpu_ms_a_posting": round(1000 * (time.process_time() - start) / len(rows), 3)}


def measure(corpus: Path) -> dict[str, dict[str, float]]:
    figures = {"first use": first_use(), "speed": speed(read(corpus / "postings.jsonl.gz"))}
    figures["coordinates"] = coordinates(read(corpus / "listings.jsonl.gz"))
    rows = read(corpus / "locations.jsonl.gz")
    held_out = [row for row in rows if zlib.crc32(row["company"].encode()) % 3 == 0]
    tuned_on = [row for row in rows if row not in held_out]
    return figures | {"all": accuracy(rows), "tuned on": accuracy(tuned_on), "held out": accuracy(held_out)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    for name, figures in measure(parser.parse_args().corpus).items():
        print(f"{name:12}", "  ".join(f"{key} {value}" for key, value in figures.items()))
