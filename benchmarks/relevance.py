"""Measures nDCG@10, by words alone and with embeddings, for the model-labelled queries in relevance.toml.

python -m benchmarks.relevance CORPUS
"""

import json
import math
import re
import statistics
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from benchmarks.search_postings import read_corpus
from jobspiders.home import Home
from jobspiders.ingest.files import import_postings
from jobspiders.search import Query, Search
from jobspiders.search.embeddings import fetch
from jobspiders.spiders.registry import catalogue
from jobspiders.store import postings

DEPTH = 10


def grade(title: str, rules: list[str]) -> int:
    return next((grade for grade, rule in zip((2, 1), rules, strict=True) if re.search(rule, title, re.I)), 0)


def gain(grades: list[int]) -> float:
    return sum((2**grade - 1) / math.log2(rank + 2) for rank, grade in enumerate(grades[:DEPTH]))


def scores(path: Path, labels: dict[str, list[str]], *, embeddings: bool) -> dict[str, float]:
    """Score the queries. The ideal ranking is taken from every posting in the store, not only from those found."""
    (path / "config.toml").write_text(f"[search]\nembeddings = {str(embeddings).lower()}\n")
    with closing(Home(path)) as home, closing(Search(home, public=True)) as search:
        if embeddings:
            fetch(home)
        search.catch_up()
        with home.store.read() as db:
            titles = {
                record.sibling_key or record.id: record.posting.title
                for batch in postings.everything(db)
                for record in batch
            }
        found = {}
        for text, rules in labels.items():
            ideal = gain(sorted((grade(title, rules) for title in titles.values()), reverse=True))
            results = search.search(Query(text, limit=DEPTH)).entries
            found[text] = gain([grade(entry.lead.posting.title, rules) for entry in results]) / ideal
        return found


def main(corpus: Path, path: Path) -> None:
    labels = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    (path / "config.toml").touch()
    (path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in read_corpus(corpus)))
    with closing(Home(path)) as home:
        imported = import_postings(home, path / "rows.jsonl", catalogue(), None, lambda *_: None)
    words, both = (scores(path, labels, embeddings=embeddings) for embeddings in (False, True))
    print(f"{'':28}words  with embeddings")
    for text in labels:
        print(f"{text:28}{words[text]:.2f}   {both[text]:.2f}")
    means = f"{statistics.mean(words.values()):.3f}  {statistics.mean(both.values()):.3f}"
    print(f"{'mean':28}{means}  ({len(labels)} queries, {imported.new:,} postings)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
