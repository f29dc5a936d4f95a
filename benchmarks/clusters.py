"""Measures the precision and recall of duplicate groups, on the model-labelled pairs in clusters_pairs.csv.

    python -m benchmarks.clusters CORPUS/postings.jsonl.gz [--mistakes tuning] [--vectors embeddings]

The whole corpus is imported and clustered, so a pair counts as joined only if it ends in one cluster.
"""

import argparse
import csv
import gzip
import json
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

from jobspiders.home import Home
from jobspiders.ingest.duplicates import groups
from jobspiders.ingest.files import import_postings
from jobspiders.spiders.registry import catalogue
from jobspiders.store import duplicates as stored
from jobspiders.store import postings


def cluster(rows: dict[str, dict], folder: Path, vectors: str) -> dict[str, str]:
    """Return the duplicate group of each row."""
    (folder / "config.toml").write_text(f'[clusters]\nvectors = "{vectors}"\n')
    # Aggregators' rows share links, so each row gets one of its own, on the same host.
    urls = {f"https://{urlsplit(row['url']).hostname}/corpus?row={n}": key for n, (key, row) in enumerate(rows.items())}
    home, file = Home(folder), folder / "rows.jsonl"
    file.write_text("".join(json.dumps(rows[key] | {"url": url}) + "\n" for url, key in urls.items()))
    import_postings(home, file, catalogue(), None, lambda *_: None)
    start = time.process_time()
    groups.catch_up(home)
    seconds = time.process_time() - start
    with home.store.read() as db:
        keys = {record.id: urls[record.posting.url] for batch in postings.everything(db) for record in batch}
        joined = stored.ids_of(db, keys)
        print(
            f"{len(keys):,} postings, {len(joined):,} with a duplicate, by {stored.method(db).model}: {seconds:.1f} s"
        )
    return {key: joined.get(posting_id, posting_id) for posting_id, key in keys.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--mistakes", choices=["tuning", "held_out"])
    parser.add_argument("--vectors", choices=["hashed", "embeddings"], default="hashed")
    options = parser.parse_args()
    with gzip.open(options.corpus, "rt", encoding="utf-8") as lines:
        rows = {f"{row['ats']}:{row['id']}": row for row in map(json.loads, lines)}
    with tempfile.TemporaryDirectory() as folder:
        cluster_of = cluster(rows, Path(folder), options.vectors)
    tallies: dict[str, Counter[tuple[bool, bool]]] = {}
    for pair in csv.DictReader(Path(__file__).with_name("clusters_pairs.csv").read_text().splitlines()):
        same, joined = pair["label"] == "same", cluster_of[pair["a"]] == cluster_of[pair["b"]]
        for name in ("all", pair["split"], pair["stratum"]):
            tallies.setdefault(name, Counter())[same, joined] += 1
        if same != joined and pair["split"] == options.mistakes:
            sides = (f"{rows[key]['title']} ({rows[key]['location']})" for key in (pair["a"], pair["b"]))
            print("joined:" if joined else "missed:", " | ".join(sides))
    for name, tally in tallies.items():
        right, joined, same = (
            tally[True, True],
            tally[True, True] + tally[False, True],
            tally[True, True] + tally[True, False],
        )
        print(
            f"{name:12} {tally.total():3} pairs   precision {right}/{joined} = {right / (joined or 1):.3f}"
            f"   recall {right}/{same} = {right / (same or 1):.3f}"
        )


if __name__ == "__main__":
    main()
