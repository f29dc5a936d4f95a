"""Makes a home of any size in minutes, by copying the rows and index documents of an imported corpus.

Each copy has its own ids, employers, descriptions and duplicate groups, and most of its titles name a team. The facts
and scores stay those of the original. A board lists 30 postings.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import product
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from tantivy import Document, Index

from benchmarks.search_postings import import_corpus, read_corpus
from jobspiders.home import Home
from jobspiders.ingest import deferred
from jobspiders.items import Board, Kind
from jobspiders.scoring.local import score_locally
from jobspiders.search.corruption import record_checksums
from jobspiders.search.documents import SCHEMA, TOKENIZER
from jobspiders.search.index import WordIndex, commit, documents, groups_of
from jobspiders.search.words import ANALYZER
from jobspiders.store import boards, postings
from jobspiders.store.progress import Position

PROFILE = "---\nprefilter:\n  roles: [software engineer]\n  countries: [US]\n---\n"
POSTINGS_A_BOARD = 30
TEAMS = ("", ", North", ", South", ", East", ", West", ", Central", ", Core", ", Global", ", Team A", ", Team B")
_ID = ":code || substr({}, 3)"
_BOARD = f"2 + (:start + p.rowid) / {POSTINGS_A_BOARD}"
_POSTING = "JOIN seed.postings p ON p.id = t.posting_id WHERE p.rowid <= :rows"
_TEXT = "WHERE t.id IN (SELECT text_id FROM seed.postings WHERE rowid <= :rows)"
_OF_BOARD = {"board_id": _BOARD, "kind": str(Kind.ATS.value)}
# For each table: which of the corpus's rows are copied, and the columns that differ in a copy.
_COPIES = {
    "postings": (
        "JOIN seed.postings p ON p.rowid = t.rowid WHERE p.rowid <= :rows",
        {name: _ID.format(f"t.{name}") for name in ("id", "alias", "content_key", "sibling_key", "text_id")}
        | {"title": "t.title || :team", "company": "t.company || ' ' || :copy", "source": "'lever'"}
        | {"revision": "1 + (:start + p.rowid) / 500", "first_seen_at": "t.first_seen_at - :copy * 86400"}
        | _OF_BOARD,
    ),
    "texts": (_TEXT, {"id": _ID.format("t.id")}),
    "plain_texts": (_TEXT, {"id": _ID.format("t.id")}),
    "sightings": (_POSTING, {name: _ID.format("t.posting_id") for name in ("posting_id", "row_id")} | _OF_BOARD),
    "summaries": (_POSTING, {"posting_id": _ID.format("t.posting_id"), "block": "t.block - :copy"} | _OF_BOARD),
    "cluster_members": (_POSTING, {name: _ID.format(f"t.{name}") for name in ("posting_id", "cluster_id")}),
}


def make_seed(corpus: Path, path: Path) -> None:
    """Make the home that is copied: the corpus, as a software engineer in the US has it."""
    path.mkdir(parents=True)
    (path / "profile.md").write_text(PROFILE)
    import_corpus(read_corpus(corpus), path)
    with closing(Home(path)) as home:
        score_locally(home, claude_decides=False)
        deferred.catch_up(home)


def multiply(seed: Path, path: Path, size: int) -> None:
    """Make a home at `path` with `size` postings."""
    shutil.copytree(seed, path, ignore=shutil.ignore_patterns("index"))
    with closing(Home(path)) as home, home.store.write() as db:
        slugs = [f"b{number}" for number in range(size // POSTINGS_A_BOARD + 1)]
        boards.add(db, [Board("lever", slug, f"https://jobs.lever.co/{slug}") for slug in slugs])
    with closing(sqlite3.connect(path / "jobspiders.db", isolation_level=None)) as db:
        db.execute("ATTACH ? AS seed", [str(seed / "jobspiders.db")])
        copies = list(_copies(db.execute("SELECT count(*) FROM postings").fetchone()[0], size))
        _copy_rows(db, copies)
        order = dict(db.execute("SELECT id, rowid FROM seed.postings"))
    with closing(Home(seed)) as original, closing(Home(path)) as home:
        _copy_documents(original, home, copies, order)


def _copies(rows: int, size: int) -> Iterator[dict[str, Any]]:
    codes = map("".join, product(ascii_lowercase, repeat=2))
    for copy, (start, code) in enumerate(zip(range(0, size, rows), codes, strict=False)):
        yield {"copy": copy, "code": code, "start": start, "rows": size - start, "team": TEAMS[copy % len(TEAMS)]}


def _copy_rows(db: sqlite3.Connection, copies: list[dict[str, Any]]) -> None:
    db.executescript("PRAGMA main.journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
    indexes = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL").fetchall()
    db.executescript("".join(f"DROP INDEX {name};" for name, _ in indexes))  # to build them once is faster
    for table, (rows, changed) in _COPIES.items():
        columns = [changed.get(name, f"t.{name}") for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
        db.execute(f"DELETE FROM {table}")
        db.executemany(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM seed.{table} t {rows}", copies)
    db.executescript("".join(f"{statement};" for _, statement in indexes))
    db.execute("UPDATE cluster_state SET revision = (SELECT max(revision) FROM postings)")
    db.execute("PRAGMA main.journal_mode = WAL")


def _copy_documents(seed: Home, home: Home, copies: list[dict[str, Any]], order: dict[str, int]) -> None:
    folder = home.path / "index" / "words"
    folder.mkdir(parents=True)
    WordIndex(folder.parent, home).record_lexicon()
    index = Index(SCHEMA, str(folder))
    index.register_tokenizer(TOKENIZER, ANALYZER)
    writer = index.writer(400_000_000, num_threads=1)
    with seed.store.read() as db:
        needed = [each for batch in postings.batches(db) for each in batch if order[each.id] <= copies[0]["rows"]]
        originals = list(documents(db, groups_of(db, needed), seed.occupations))
    for copy, values in product(copies, originals):
        if order[values["id"]] <= copy["rows"]:
            changed = {name: values[name] ^ copy["copy"] for name in ("group", "leads") if name in values}
            changed["id"] = copy["code"] + values["id"][2:]
            writer.add_document(Document.from_dict(values | changed, SCHEMA))
    with home.store.read() as db:
        commit(writer, Position.at(db, postings.latest_revision(db)))
    writer.wait_merging_threads()
    record_checksums(folder)
