"""Measures how well `roles` finds similar titles: python -m benchmarks.roles CORPUS_FOLDER [--held-out] [--no-model]

Each sample has about 2,600 titles from O*NET or ESCO, and asks for one more title of each of its occupations. Titles
of the same occupation count as similar. The held-out half of the occupations is chosen by a checksum of their ids.
"""

import argparse
import csv
import gzip
import random
import tempfile
import zlib
from collections import defaultdict
from pathlib import Path
from statistics import mean

from jobspiders.home import Home

SAMPLES = {"O*NET, English": ("onet", "en"), "ESCO, English": ("esco", "en"), "ESCO, German": ("esco", "de")}
TITLES, MIN_SIMILAR, MAX_SIMILAR, ROLES = 2600, 5, 24, 105


def sample(corpus: Path, source: str, language: str, held_out: bool) -> tuple[dict[str, set[str]], list[str]]:
    """Return the titles that are similar to each role, and all the titles."""
    by_occupation = defaultdict(list)
    with gzip.open(corpus / "occupations.tsv.gz", "rt", encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            is_chosen = zlib.crc32(row["occupation"].encode()) % 2 == held_out
            if is_chosen and (row["source"], row["language"]) == (source, language):
                by_occupation[row["occupation"]].append(row["title"])
    chance = random.Random(1)
    groups = [titles for titles in by_occupation.values() if len(titles) > MIN_SIMILAR]
    similar, titles = {}, set()
    for group in chance.sample(groups, len(groups)):
        role, *others = chance.sample(group, min(len(group), MAX_SIMILAR + 1))
        if len(similar) < ROLES:
            similar[role] = set(group)
        elif len(titles) >= TITLES:
            break
        titles.update(others)
    return {role: group & titles for role, group in similar.items()}, sorted(titles)


def average_precision(ranked: list[str], similar: set[str]) -> float:
    ranks = [rank for rank, title in enumerate(ranked, 1) if title in similar]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(similar)


def measure(home: Home, similar: dict[str, set[str]], titles: list[str]) -> dict[str, float]:
    rows = []
    for role, wanted in similar.items():
        matcher = home.role_matcher([role])
        matcher.prepare(titles)
        checks = {title: matcher.check(title) for title in titles}
        passed = [title for title in titles if checks[title].result != "not_met"]
        passed.sort(key=lambda title: -checks[title].strength)
        recall = len(wanted.intersection(passed)) / len(wanted)
        rows.append((average_precision(passed, wanted), recall, len(passed) / len(titles)))
    names = ("mean average precision", "similar titles that pass", "all titles that pass")
    return dict(zip(names, map(mean, zip(*rows, strict=True)), strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--held-out", action="store_true", help="use the occupations that nothing was tuned on")
    parser.add_argument("--no-model", action="store_true", help="use the lexicon alone")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.toml").write_text(f"[search]\nembeddings = {str(not args.no_model).lower()}\n")
        for name, (source, language) in SAMPLES.items():
            figures = measure(Home(Path(folder)), *sample(args.corpus, source, language, args.held_out))
            print(f"{name:16}", "  ".join(f"{key} {value:.3f}" for key, value in figures.items()), flush=True)
