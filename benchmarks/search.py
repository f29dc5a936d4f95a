"""Times searches in a large index. CORPUS is a folder with postings.jsonl.gz and listings.jsonl.gz.

python -m benchmarks.search all CORPUS HOME 1000000         # imports the corpus if HOME is new, then `fill` and `time`
python -m benchmarks.search load CORPUS HOME 1000000        # through `jobspiders import` and `jobspiders index`
python -m benchmarks.search fill CORPUS HOME 6800000        # replaces that home's word index with a larger one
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
from itertools import islice, product
from pathlib import Path

from tantivy import Document, Index

from benchmarks.relevance import LABELS
from benchmarks.search_postings import Maker, import_corpus, read_corpus
from jobspiders.home import Home
from jobspiders.search import Query, Search
from jobspiders.search.documents import SCHEMA, TOKENIZER
from jobspiders.search.index import WordIndex, commit, documents, groups_of
from jobspiders.search.words import ANALYZER
from jobspiders.store import postings
from jobspiders.store.progress import Position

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
    """Index each stored job several times, as another job each time. The results still load from the store."""
    folder = home.path / "index" / "words"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    WordIndex(folder.parent, home).record_lexicon()
    index = Index(SCHEMA, str(folder))
    index.register_tokenizer(TOKENIZER, ANALYZER)
    writer = index.writer(400_000_000, num_threads=2)
    with home.store.read() as db:
        stored = sum(map(len, postings.batches(db, size=5000)))
        position = Position.at(db, postings.latest_revision(db))
    for values in islice(_copies(home, -(-size // stored), maker), size):
        writer.add_document(Document.from_dict(values, SCHEMA))
    commit(writer, position)
    writer.wait_merging_threads()


def _copies(home: Home, copies: int, maker: Maker) -> Iterator[dict]:
    """Yield the documents. Descriptions are left out at random, until a tenth of the postings have one."""
    done = set()
    with home.store.read() as db:
        for records in postings.batches(db, size=5000):
            groups = {key: group for key, group in groups_of(db, records).items() if key not in done}
            done.update(groups)
            originals = list(documents(db, groups, home.occupations))
            share = TEXT_SHARE * len(originals) / max(1, sum(bool(each["text"]) for each in originals))
            for copy, values in product(range(copies), originals):
                numbers = {name: values[name] ^ copy for name in ("group", "leads") if name in values}
                yield values | numbers | ({} if maker.random.random() < share else {"text": []})


def everything(maker: Maker, home: Home, size: int) -> None:
    if not home.config_path.exists():
        import_corpus(maker.corpus, home.path)
    fill(maker, home, size)
    time_queries(maker, home, 300)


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
    search, everyday = Search(home, public=True), [*LABELS["tuning"], *LABELS["held_out"]]
    started = time.perf_counter()
    search.search(Query("clerk in Berlin over 10k euros"))
    print(f"The first query, which loads the model and places: {time.perf_counter() - started:.1f} s")
    made = list(islice(queries(maker), size))
    for (name, texts), facets in product({"everyday": everyday, "generated": made}.items(), (False, True)):
        walls, cpus, totals = [], [], []
        for text in texts:
            wall, cpu = time.perf_counter(), time.process_time()
            totals.append(search.search(Query(text, facets=facets)).total)
            walls.append(time.perf_counter() - wall)
            cpus.append(time.process_time() - cpu)
        print(f"{name}, facets={facets}: wall {_spread(walls)}; CPU {_spread(cpus)}; load {os.getloadavg()[0]:.1f}")
        print(f"  median {statistics.median(totals):,.0f} results; {totals.count(0)} of {len(texts)} queries had none")
    print(f"Peak memory, with mapped files: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:,.0f} MB")


def _spread(seconds: list[float]) -> str:
    cuts = statistics.quantiles(seconds, n=20)
    return f"p50 {cuts[9] * 1000:.0f} ms, p95 {cuts[18] * 1000:.0f} ms"


if __name__ == "__main__":
    action, corpus, home, size = sys.argv[1:]
    step = {"all": everything, "load": load, "fill": fill, "time": time_queries}[action]
    step(Maker(read_corpus(Path(corpus))), Home(Path(home)), int(size))
