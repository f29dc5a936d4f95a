"""The full-text index on disk, and the code that keeps it up to date with the store."""

import shutil
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection
from tantivy import DocAddress, Document, Index, IndexWriter, Query, Searcher

from jobspiders.config.text_files import read_text
from jobspiders.errors import JobspidersError
from jobspiders.formatting import Progress, progress_counter
from jobspiders.home import Home
from jobspiders.items import Record
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.rules.visibility import still_shown
from jobspiders.search.corruption import is_intact, may_be_damage, record_checksums
from jobspiders.search.documents import FORMAT, SCHEMA, TOKENIZER, group_documents
from jobspiders.search.words import ANALYZER
from jobspiders.store import duplicates, postings, searchable, texts
from jobspiders.store.locking import file_lock
from jobspiders.store.progress import Position

# The store's revision is saved as a document too, so that it is committed together with the postings.
_POSITION = f"position in format {FORMAT}"
_LEXICON = "lexicon.json"
_STEP_SIZE = 2000
_STEPS_PER_COMMIT = 50
_WRITER_MEMORY = 200_000_000


class View(NamedTuple):
    """A read-only view of the index at one commit."""

    searcher: Searcher
    position: Position


class WordIndex:
    """The Tantivy index of a home's listed postings."""

    def __init__(self, folder: Path, home: Home) -> None:
        self.path, self._lock_path = folder / "words", folder / "words.lock"
        self._home, self._store = home, home.store
        self._opened: tuple[bytes, View] | None = None

    def view(self) -> View | None:
        """Return the latest commit, or None if the index is missing, damaged, outdated or of another store."""
        try:
            if (self.path / _LEXICON).read_bytes() != self._lexicon_checksum():
                return None
            commit, opened = (self.path / "meta.json").read_bytes(), self._opened
            if not opened or opened[0] != commit:
                opened = self._opened = commit, _view(self._open())
        except BaseException as error:
            if isinstance(error, FileNotFoundError) or may_be_damage(error):
                return None
            raise
        with self._store.read() as db:
            return opened[1] if opened[1].position.is_in(db) else None

    def is_current(self, view: View | None) -> bool:
        with self._store.read() as db:
            return view is not None and view.position.revision == postings.latest_revision(db)

    def catch_up(
        self, progress: Progress, *, wait: float | None, stop: Callable[[], bool], rebuild: bool = False
    ) -> None:
        """Index what has changed in the store. Do nothing if another writer still has the lock after `wait` seconds."""
        if not rebuild and self.is_current(self.view()):
            return
        with file_lock(self._lock_path, wait) as has_lock:
            if not has_lock:
                return
            try:
                self._apply_changes(progress, stop, rebuild=rebuild or self.view() is None)
            except BaseException as error:
                if not may_be_damage(error):
                    raise
                if self.is_intact():
                    raise JobspidersError(
                        f"The search index {self.path} cannot be written: {error}. Check the free disk space."
                    ) from error
                self._apply_changes(progress, stop, rebuild=True)

    def is_intact(self) -> bool:
        return is_intact(self.path)

    def close(self) -> None:
        self._opened = None

    def occupations(self) -> Occupations:
        """Return the lexicon as its files are now. A site's `Home` keeps the one that it started with."""
        return Home(self._home.path).occupations

    def record_lexicon(self) -> None:
        """Note which lexicon reads the titles of a new index. With another one, the index is rebuilt."""
        (self.path / _LEXICON).write_bytes(self._lexicon_checksum())

    def _lexicon_checksum(self) -> bytes:
        return b"%d" % zlib.crc32(read_text(self._home.occupations_path).encode(), _bundled_checksum())

    def _open(self) -> Index:
        index = Index(SCHEMA, str(self.path))
        index.config_reader("manual")
        index.register_tokenizer(TOKENIZER, ANALYZER)
        return index

    def _apply_changes(self, progress: Progress, stop: Callable[[], bool], *, rebuild: bool) -> None:
        advance = progress_counter(progress, "Indexing postings")
        if rebuild:
            self._opened = None
            shutil.rmtree(self.path, ignore_errors=True)
            self.path.mkdir(mode=0o700)
            self.record_lexicon()
        index = self._open()
        position = Position() if rebuild else _view(index).position
        writer = index.writer(_WRITER_MEMORY, num_threads=1)
        try:
            finished = False
            while not finished:
                with self._store.read() as db:
                    update = _Update(db, writer, index.searcher(), self.occupations())
                    position = update.apply_since(position, advance, stop)
                    finished = stop() or position.revision == postings.latest_revision(db) or not update.is_full
                commit(writer, position)
                index.reload()
        finally:
            writer.wait_merging_threads()
        record_checksums(self.path)


class _Update:
    """Collects the changes of one commit."""

    def __init__(self, db: Connection, writer: IndexWriter, committed: Searcher, occupations: Occupations) -> None:
        self._occupations = occupations
        self._db, self._writer, self._committed = db, writer, committed
        self._done: set[str] = set()
        self.is_full = False

    def apply_since(self, position: Position, advance: Callable[[int], None], stop: Callable[[], bool]) -> Position:
        """Apply as many changes after `position` as fit in one commit, and return the position reached."""
        revision = position.revision
        for _ in range(_STEPS_PER_COMMIT):
            after, revision = revision, searchable.step_after(self._db, revision, _STEP_SIZE)
            for changed in postings.revised(self._db, after, revision):
                self._apply(changed)
                advance(len(changed))
            if revision == after or stop():
                break
        else:
            self.is_full = True
        return Position.at(self._db, revision)

    def _apply(self, changed: list[Record]) -> None:
        """Rewrite, from the store, each group that one of these postings has left or joined."""
        ids = {each for record in changed for each in (record.id, record.alias) if each}  # it may have absorbed one
        records = {record.id: record for record in changed if record.id not in self._done}
        ids = (ids | self._indexed_with(ids - self._done)) - self._done
        records |= {record.id: record for record in postings.by_ids(self._db, ids - records.keys())}
        groups = groups_of(self._db, list(records.values()))
        ids.update(record.id for group in groups.values() for record in group)
        if self._committed.num_docs:
            for each in ids - self._done:
                self._writer.delete_documents_by_term("id", each)
        groups = {key: group for key, group in groups.items() if self._done.isdisjoint(each.id for each in group)}
        self._done |= ids
        for values in documents(self._db, groups, self._occupations):
            self._writer.add_document(Document.from_dict(values, SCHEMA))

    def _indexed_with(self, ids: set[str]) -> set[str]:
        """Return the ids of the postings that the index has in one group with any of these."""
        searcher = self._committed
        hits = searcher.search(Query.term_set_query(SCHEMA, "id", list(ids)), len(ids) + 1, count=False).hits
        query = Query.term_set_query(SCHEMA, "group", groups_at(searcher, [address for _, address in hits]))
        size = searcher.search(query, 1).count  # type: ignore[attr-defined]
        return {searcher.doc(address)["id"][0] for _, address in searcher.search(query, size + 1).hits}


@cache
def _bundled_checksum() -> int:
    return zlib.crc32(resources.files("jobspiders").joinpath("data/occupations.toml").read_bytes())


def groups_of(db: Connection, records: list[Record]) -> dict[str, list[Record]]:
    """Return the listed postings of each job that one of these records is of: its siblings and other duplicates."""
    found, cluster_ids, new = {record.id: record for record in records}, dict[str, str](), records
    while new:
        siblings = searchable.open_siblings(db, {record.sibling_key for record in new if record.sibling_key})
        new = [*new, *postings.by_ids(db, siblings - found.keys())]
        found |= {record.id: record for record in new}
        cluster_ids |= (joined := duplicates.ids_of(db, [record.id for record in new]))
        new = postings.by_ids(db, duplicates.postings_in(db, set(joined.values())) - found.keys())
    listed = sorted(still_shown(list(found.values()), public=False), key=lambda record: record.id)
    keys = duplicates.group_keys((each.id, each.sibling_key, cluster_ids.get(each.id)) for each in listed)
    groups: dict[str, list[Record]] = {}
    for record in listed:
        groups.setdefault(keys[record.id], []).append(record)
    return groups


def documents(db: Connection, groups: dict[str, list[Record]], occupations: Occupations) -> Iterator[dict[str, object]]:
    """Yield the documents for the postings of these groups."""
    text_ids = (record.text_id for group in groups.values() for record in group if record.text_id)
    plain = {text_id: description.plain for text_id, description in texts.load_with_plain(db, text_ids).items()}
    for key, group in groups.items():
        yield from group_documents(key, group, plain, occupations)


def groups_at(searcher: Searcher, addresses: list[DocAddress]) -> list[int]:
    return [int(group or 0) for group in searcher.fast_field_values("group", addresses)] if addresses else []


def commit(writer: IndexWriter, position: Position) -> None:
    """Commit the pending documents together with the store position that they reach."""
    writer.delete_documents_by_term("id", _POSITION)
    writer.add_document(Document.from_dict({"id": _POSITION, "payload": msgspec.json.encode(position)}, SCHEMA))
    writer.commit()


def payload(searcher: Searcher, address: DocAddress) -> bytes:
    return bytes(searcher.doc(address)["payload"][0])


def _view(index: Index) -> View:
    searcher = index.searcher()
    [(_, address)] = searcher.search(Query.term_query(SCHEMA, "id", _POSITION, "basic"), 1).hits
    return View(searcher, msgspec.json.decode(payload(searcher, address), type=Position))
