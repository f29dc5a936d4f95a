"""Measures the cost of extracting all facts from a posting's HTML: python -m benchmarks.facts CORPUS_FOLDER"""

import argparse
import gc
import time
from pathlib import Path

from benchmarks.places import read
from jobspiders.items import Posting
from jobspiders.rules.posting_facts import extract, lexicon_at


def cpu_ms(postings: list[Posting]) -> float:
    """Return the CPU time for each posting. The first call in a process includes loading the readers and their data."""
    start = time.process_time()
    extract(postings, lexicon_at(None))
    return round(1000 * (time.process_time() - start) / len(postings), 3)


def measure(corpus: Path) -> dict[str, float]:
    fields = ("title", "url", "company", "location", "description_html")
    postings = [Posting(row["id"], *map(row.get, fields)) for row in read(corpus / "postings.jsonl.gz")]
    figures = {"postings": len(postings), "cpu_ms_first": cpu_ms(postings[:1]), "cpu_ms_each": cpu_ms(postings[1:])}
    markup = "".join(posting.description_html or "" for posting in postings[:400])
    for size in (100_000, 1_000_000):
        figures[f"cpu_ms_for_{size}_characters"] = cpu_ms(
            [Posting("1", "Cook", "", description_html=markup[:size])] * 5
        )
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    gc.set_threshold(50_000)  # as the command line does
    for name, figure in measure(parser.parse_args().corpus).items():
        print(f"{name}: {figure}")
