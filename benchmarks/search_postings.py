"""Makes any number of postings from a corpus of real ones, for the search benchmarks."""

import gzip
import json
import random
import re
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from itertools import count
from pathlib import Path

from jobspiders.home import Home
from jobspiders.ingest.files import import_postings
from jobspiders.items import utc_now
from jobspiders.spiders.registry import catalogue

_PARTS = re.compile(r"\s*(?:[,(|)]| [-–] )\s*")
_LEVELS = ("", "", "", "", "Senior ", "Sr. ", "Junior ", "Lead ", "Staff ", "Principal ", "Associate ")


def read_corpus(folder: Path) -> list[dict]:
    rows = []
    for name in ("postings", "listings"):
        with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            rows += map(json.loads, lines)
    return rows


def import_corpus(rows: list[dict], path: Path) -> None:
    """Make a home with these postings, which searches without the embedding model, as a new install does."""
    path.mkdir(parents=True, exist_ok=True)
    (path / "config.toml").write_text("[search]\nembeddings = false\n")
    (path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    with closing(Home(path)) as home:
        import_postings(home, path / "rows.jsonl", catalogue(), None, lambda *_: None)
    (path / "rows.jsonl").unlink()


class Maker:
    def __init__(self, corpus: list[dict], seed: int = 1) -> None:
        self.random = random.Random(seed)
        self.corpus = corpus
        self.with_text = [row for row in corpus if row.get("description_html")]
        split = [list(filter(None, _PARTS.split(row["title"]))) or ["Clerk"] for row in corpus]
        self.roles = [parts[0] for parts in split]
        self.specialities = [part for parts in split for part in parts[1:]]

    def title(self) -> str:
        """Return a real title, or a real role with another level and another title's speciality."""
        pick = self.random.choice
        if self.random.random() < 0.4:
            return pick(self.corpus)["title"]
        return f"{pick(_LEVELS)}{pick(self.roles)}, {pick(self.specialities)}"

    def company(self) -> str:
        """Return one of some 60,000 employers, a few of which are large."""
        name = self.random.choice(self.corpus)["company"] or "Acme"
        return f"{name} {int(self.random.paretovariate(0.5)) % 200}"

    def rows(self, text_share: float) -> Iterator[dict]:
        """Make rows for `import`. One in five of those with text repeats the row before it, in another place."""
        now, row = utc_now(), {}
        for number in count():
            if not (row.get("description_html") and self.random.random() < 0.2):
                row = {"title": self.title(), "company": self.company()}
                if self.random.random() < text_share / (1.25 - 0.25 * text_share):
                    row["description_html"] = self.random.choice(self.with_text)["description_html"]
            yield row | {
                "url": f"https://jobs.example.com/{number}",
                "location": self.random.choice(self.corpus)["location"],
                "posted_at": (now - timedelta(days=self.random.expovariate(1 / 30))).isoformat(timespec="seconds"),
            }
