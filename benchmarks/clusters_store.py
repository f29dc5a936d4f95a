"""Fills a store of any size with copies of a corpus, each copy under other employers' names."""

import gzip
import json
import random
import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from jobspiders.home import Home
from jobspiders.ingest.files import import_postings
from jobspiders.items import Board, Kind, Record, utc_now
from jobspiders.rules.closure import Sighting
from jobspiders.rules.identity import short_hash
from jobspiders.spiders.registry import catalogue
from jobspiders.store import boards, postings, sightings, texts
from jobspiders.store.statements import chunks

SOURCES = ("ashby", "greenhouse", "lever", "workday", "smartrecruiters", "workable", "personio", "recruitee")


def fill(folder: Path, corpus: Path, size: int) -> Home:
    """Fill the store. Every posting has a description; its dates, source and closing are random over half a year."""
    originals, markup = _read(corpus)
    folder.mkdir(parents=True)
    (folder / "config.toml").touch()
    home, now, draw = Home(folder), utc_now(), random.Random(1)
    known: dict[str, Board] = {}
    with home.store.write() as db:
        texts.save(db, {"": markup})
    for numbers in chunks(range(size), 20_000):
        with home.store.write() as db:
            records = []
            for number in numbers:
                copy, original = number // len(originals), originals[number % len(originals)]
                if (company := f"{original.posting.company} {copy}") not in known:
                    board = Board(
                        draw.choice(SOURCES), company, "", good_at=now - timedelta(days=draw.expovariate(0.3))
                    )
                    known[company] = boards.stored(db, board)
                records.append(_copy(original, number, known[company], draw))
            postings.insert(db, records)
            sightings.save(db, [Sighting(r.board_id, r.id, r.id, r.kind, "", lost=bool(r.closed_at)) for r in records])
    return home


def _copy(original: Record, number: int, board: Board, draw: random.Random) -> Record:
    age = timedelta(days=draw.uniform(0, 180))
    seen_at = utc_now() - age
    closed_at = seen_at + age * draw.random() if draw.random() < 0.3 else None
    return replace(
        original,
        id=short_hash(number),
        posting=replace(original.posting, company=board.slug, posted_at=seen_at - timedelta(days=draw.random())),
        board_id=board.id,
        source=board.source,
        kind=Kind.ATS,
        first_seen_at=seen_at,
        delisted_at=closed_at,
        delisted_reason="closed" if closed_at else None,
        closed_at=closed_at,
        sibling_key=short_hash(original.sibling_key, board.slug),
    )


def _read(corpus: Path) -> tuple[list[Record], dict[str, str]]:
    with tempfile.TemporaryDirectory() as name, gzip.open(corpus, "rt", encoding="utf-8") as lines:
        home, file = Home(Path(name)), Path(name, "rows.jsonl")
        home.config_path.touch()
        file.write_text("".join(json.dumps(json.loads(line)) + "\n" for line in lines))
        import_postings(home, file, catalogue(), None, lambda *_: None)
        with home.store.read() as db:
            records = [record for batch in postings.everything(db) for record in batch]
            return records, texts.load(db, (record.text_id for record in records if record.text_id))
