"""Measures the cost of extracting all facts from a posting's HTML: python -m benchmarks.facts CORPUS_FOLDER"""

import argparse
import time
from pathlib import Path

from benchmarks.places import read
from jobspiders.items import Posting
from jobspiders.parsing.facts.reader import read_facts
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import html_to_text


def cpu_ms(postings: list[Posting]) -> float:
    """Return the CPU time for each posting. The first call in a process includes loading the gazetteer."""
    start, lexicon = time.process_time(), Lexicon.load()
    for posting in postings:
        read_facts(posting, html_to_text(posting.description_html or ""), lexicon)
    return round(1000 * (time.process_time() - start) / len(postings), 3)


def measure(corpus: Path) -> dict[str, float]:
    fields = ("title", "url", "company", "location", "description_html")
    postings = [Posting(row["id"], *map(row.get, fields)) for row in read(corpus / "postings.jsonl.gz")]
    figures = {"postings": len(postings), "cpu_ms_each": cpu_ms(postings)}
    markup = "".join(posting.description_html or "" for posting in postings[:400])
    for size in (100_000, 1_000_000):
        figures[f"cpu_ms_for_{size}_characters"] = cpu_ms(
            [Posting("1", "Cook", "", description_html=markup[:size])] * 5
        )
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    for name, figure in measure(parser.parse_args().corpus).items():
        print(f"{name}: {figure}")
