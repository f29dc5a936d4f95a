"""The postings whose text someone is waiting to read."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from jobspiders.store.schema.crawl import text_wishes
from jobspiders.store.statements import insert_new

MOST_WISHES = 20  # beyond these, a visitor would not wait for the answer


def add(db: Connection, posting_id: str) -> bool:
    if has_room := len(pending(db)) < MOST_WISHES:
        insert_new(db, text_wishes, [{"posting_id": posting_id}])
    return has_room


def pending(db: Connection) -> set[str]:
    return set(db.scalars(select(text_wishes)))


def remove(db: Connection, posting_ids: Collection[str]) -> None:
    if granted := pending(db).intersection(posting_ids):
        db.execute(text_wishes.delete().where(text_wishes.c.posting_id.in_(granted)))
