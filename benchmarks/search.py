"""Times searches in a large index. CORPUS is a folder with postings.jsonl.gz and listings.jsonl.gz.

python -m benchmarks.search load CORPUS HOME 1000000        # through `jobspiders import` and `jobspiders index`
python -m benchmarks.search fill CORPUS HOME 6800000        # replaces that home's index with a larger one
python -m benchmarks.search time CORPUS HOME 300
"""

import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
from tantivy import Document, Index

from benchmarks.search_postings import Maker, read_corpus
from jobspiders.home import Home
from jobspiders.parsing.embeddings import Embedder
from jobspiders.search import Query, Search
from jobspiders.search.documents import SCHEMA, TOKENIZER, title_key
from jobspiders.search.embeddings import fetch
from jobspiders.search.index import commit, documents
from jobspiders.search.vectors import State, Vectors
from jobspiders.search.words import ANALYZER, folded
from jobspiders.store import postings
from jobspiders.store.progress import Position
from jobspiders.store.statements import chunks

TEXT_SHARE = 0.1
PLACES = ("Germany", "the US", "London", "California", "Europe", "New York", "India", "Canada", "San Francisco")
OTHER_FILTERS = ("remote", "over 80k", "over $150k", "this week", "last 30 days", "today", "hybrid", "-manager")


def load(maker: Maker, home: Home, size: int) -> None:
    def run(*arguments: object) -> None:
        started = time.perf_counter()
        command = [Path(sys.executable).with_name("jobspiders"), *map(str, arguments)]
        subprocess.run(command, env=os.environ | {"JOBSPIDERS_HOME": str(home.path)}, check=True)
        print(f"{arguments[0]}: {time.perf_counter() - started:.0f} s at load {os.getloadavg()[1]:.1f}")

    run("init", "--empty")
    rows = home.path / "rows.jsonl"
    with rows.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in islice(maker.rows(TEXT_SHARE), size))
    run("import", rows)
    rows.unlink()
    run("index")


def fill(maker: Maker, home: Home, size: int) -> None:
    """Index each stored posting several times, under other titles. The results still load from the store."""
    folder, titles = home.path / "index", {}
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "words").mkdir(parents=True)
    index = Index(SCHEMA, str(folder / "words"))
    index.register_tokenizer(TOKENIZER, ANALYZER)
    writer = index.writer(400_000_000, num_threads=2)
    for number, values in enumerate(islice(_copies(home), size)):
        title = maker.title()
        key = titles.get(title) or titles.setdefault(title, title_key(title, private=False))
        values |= {"title": folded(title), "title_key": key, "group": str(number), "ids": str(number)}
        writer.add_document(Document.from_dict(values, SCHEMA))
    with home.store.read() as db:
        position = Position.at(db, postings.latest_revision(db))
    commit(writer, position)
    writer.wait_merging_threads()
    _fill_vectors(home, fetch(home), {key: title for title, key in titles.items()}, position)


def _copies(home: Home) -> Iterator[dict]:
    with home.store.read() as db:
        for records in postings.batches(db, size=5000):
            yield from list(documents(db, records)) * 7


def _fill_vectors(home: Home, embedder: Embedder, titles: dict[int, str], position: Position) -> None:
    """Give each title the sum of its words' vectors, since millions of titles would take the model an hour."""
    vectors, state = Vectors(home.path / "index", home.store, embedder), State(embedder.name, position=position)
    of_word = cache(lambda word: embedder.embed([word])[0])
    for keys in chunks(titles, 20_000):
        sums = np.array([sum(map(of_word, titles[key].lower().replace(",", " ").split() or "-")) for key in keys])
        vectors.append(state, np.array(keys, np.uint64), sums / np.linalg.norm(sums, axis=1, keepdims=True))
    vectors.save(state)


def queries(maker: Maker) -> Iterator[str]:
    """Make unique queries: the end of a real role's name, with a place and up to two other filters."""
    pick, seen = random.Random(2), set()
    while True:
        words = " ".join(pick.choice(maker.roles).split()[-pick.randint(1, 3) :])
        place = [f"in {pick.choice(PLACES)}"] if pick.random() < 0.7 else []
        text = " ".join([words, *place, *pick.sample(OTHER_FILTERS, pick.randint(0 if place else 1, 2))])
        if text not in seen:
            seen.add(text)
            yield text


def time_queries(maker: Maker, home: Home, size: int) -> None:
    search, texts = Search(home, public=True), list(islice(queries(maker), 2 * size))
    started = time.perf_counter()
    search.search(Query("clerk in Berlin over 10k euros"))
    print(
        f"{search.status()}\nThe first query, which loads the model and places: {time.perf_counter() - started:.1f} s"
    )
    for facets in (False, True):
        walls, cpus, totals = [], [], []
        for text in texts[facets::2]:
            wall, cpu = time.perf_counter(), time.process_time()
            totals.append(search.search(Query(text, facets=facets)).total)
            walls.append(time.perf_counter() - wall)
            cpus.append(time.process_time() - cpu)
        print(f"facets={facets}: wall {_spread(walls)}; CPU {_spread(cpus)}; load {os.getloadavg()[0]:.1f}")
        print(f"  median {statistics.median(totals):,.0f} results; {totals.count(0)} of {size} queries had none")
    print(f"Peak memory, with mapped files: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:,.0f} MB")


def _spread(seconds: list[float]) -> str:
    cuts = statistics.quantiles(seconds, n=20)
    return f"p50 {cuts[9] * 1000:.0f} ms, p95 {cuts[18] * 1000:.0f} ms"


if __name__ == "__main__":
    action, corpus, home, size = sys.argv[1:]
    step = {"load": load, "fill": fill, "time": time_queries}[action]
    step(Maker(read_corpus(Path(corpus)), seed=1 + (action == "fill")), Home(Path(home)), int(size))
