"""Measures how much of a search's whole list fits, and its recall, for the model-labelled queries in relevance.toml.

python -m benchmarks.relevance CORPUS HOME [tuning|held_out] [--explain]     # imports the corpus if HOME is new
"""

import re
import statistics
import sys
import tomllib
from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path

from benchmarks.search_postings import import_corpus, read_corpus
from jobspiders.home import Home
from jobspiders.parsing.pay.money import yearly
from jobspiders.search import Query, Search
from jobspiders.store import postings

LABELS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Judge:
    """Applies the labels to every posting in the store. It uses neither the index nor the occupation lexicon."""

    def __init__(self, home: Home) -> None:
        with home.store.read() as db:
            self.records = {each.id: each for batch in postings.batches(db) for each in postings.with_text(db, batch)}
        self.meeting = cache(self._meeting)

    def fitting(self, labels: str) -> set[str]:
        return set.intersection(*(set().union(*map(self.meeting, each.split("|"))) for each in labels.split()))

    def _meeting(self, label: str) -> set[str]:
        if label.startswith("!"):
            return self.records.keys() - self.meeting(label[1:])
        if label == "remote":
            return {key for key, each in self.records.items() if each.facts.remote}
        if label.startswith("pay"):
            ranges = {key: yearly(each.facts.pay, "USD") for key, each in self.records.items() if each.facts.pay}
            tops, limit = {key: span[1] or span[0] for key, span in ranges.items() if span}, int(label[4:])
            return {key for key, top in tops.items() if top and (top >= limit if label[3] == ">" else top <= limit)}
        if label.startswith("text:"):
            word = re.compile(rf"\b{label[5:]}\b")
            texts = (
                (key, f"{e.posting.title} {e.posting.description_html}".lower()) for key, e in self.records.items()
            )
            return {key for key, text in texts if label[5:] in text and word.search(text)}
        field = "location" if label in LABELS["places"] else "title"
        pattern = re.compile((LABELS["roles"] | LABELS["levels"] | LABELS["places"])[label], re.I)
        return {key for key, each in self.records.items() if pattern.search(getattr(each.posting, field) or "")}

    def commonest(self, ids: set[str]) -> str:
        titles = Counter(self.records[key].posting.title[:50] for key in sorted(ids))
        return " | ".join(title for title, _ in titles.most_common(6))


def measure(search: Search, judge: Judge, part: str, *, explain: bool) -> None:
    shares, recalls, right, listed = [], [], 0, 0
    for text, labels in LABELS[part].items():
        found, fitting = set(search.posting_ids(Query(text))), judge.fitting(labels)
        share, recall = (len(found & fitting) / len(whole) if whole else None for whole in (found, fitting))
        shares += [share] if share is not None else []
        recalls += [recall] if recall is not None else []
        right, listed = right + len(found & fitting), listed + len(found)
        if explain and share is not None and share < 0.85:
            print(f"{text}: {share:.0%} of {len(found)} fit. Wrong: {judge.commonest(found - fitting)}")
        if explain and recall is not None and recall < 0.6:
            print(f"{text}: {recall:.0%} of {len(fitting)} found. Missed: {judge.commonest(fitting - found)}")
    print(
        f"{part}: {len(LABELS[part])} queries, {len(shares)} with results. Mean share that fits "
        f"{statistics.mean(shares):.1%} ({right / listed:.1%} of all listed postings; "
        f"{sum(share >= 0.85 for share in shares)} queries reach 85%), mean recall {statistics.mean(recalls):.1%}"
    )


def main(corpus: str, path: str, *options: str) -> None:
    if not Path(path, "config.toml").exists():
        import_corpus(read_corpus(Path(corpus)), Path(path))
    with closing(Home(Path(path))) as home, closing(Search(home, public=True)) as search:
        judge = Judge(home)
        for part in [part for part in ("tuning", "held_out") if part in options] or ("tuning", "held_out"):
            measure(search, judge, part, explain="--explain" in options)


if __name__ == "__main__":
    main(*sys.argv[1:])
