"""Extracts and saves the facts of the postings that were stored without them. See `rules.lifecycle`."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, func, select

from jobspiders.rules.posting_facts import extract_from
from jobspiders.store import Store, postings, texts
from jobspiders.store.schema.crawl import FACTS_PENDING
from jobspiders.store.schema.crawl import postings as table
from jobspiders.store.statements import chunks

BATCH_SIZE = 500


def count(db: Connection) -> int:
    return db.execute(select(func.count()).where(FACTS_PENDING)).scalar_one()


def save_next(store: Store, limit: int = BATCH_SIZE) -> int:
    """Save the facts of the postings that have waited longest, and return how many there were."""
    return _save(store, FACTS_PENDING, limit)


def save_for(store: Store, ids: Iterable[str]) -> None:
    """Save the facts of those of these postings that lack them."""
    for chunk in chunks(ids, BATCH_SIZE):
        _save(store, FACTS_PENDING & table.c.id.in_(chunk), None)


def _save(store: Store, condition: ColumnElement[bool], limit: int | None) -> int:
    with store.read() as db:
        if not (records := postings.where(db, condition, order_by=[table.c.revision], limit=limit, as_stored=True)):
            return 0
        descriptions = texts.load_with_plain(db, (record.text_id for record in records if record.text_id))
        lexicon = postings.lexicon_of(db)
    loaded = [descriptions.get(record.text_id or "", (None, "")) for record in records]
    found = extract_from([record.posting for record in records], [plain for _, plain in loaded], lexicon)
    for record, (markup, _), extracted in zip(records, loaded, found, strict=True):
        record.posting.description_html = markup
        extracted.give_to(record)
    with store.write() as db:  # a posting that a crawl has revised meanwhile already has newer facts
        ids = [record.id for record in records]
        rows = db.execute(select(table.c.id, table.c.facts_pending).where(table.c.id.in_(ids)))
        unchanged = {posting_id for posting_id, is_pending in rows if is_pending}
        postings.save(db, [record for record in records if record.id in unchanged], "facts")
        texts.save_plain(db, descriptions)  # for the search index or the export that has asked for these facts
    return len(records)
