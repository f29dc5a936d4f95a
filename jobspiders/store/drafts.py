"""Queries on what Claude has drafted to help with applying."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from jobspiders.store.schema.ledger import drafts
from jobspiders.store.statements import upsert


class StoredDraft(NamedTuple):
    posting_id: str
    made_at: datetime
    reply: str  # as JSON, and unchecked: it is checked against the CV as that is when it is shown


def of_posting(db: Connection, posting_id: str) -> StoredDraft | None:
    row = db.execute(select(drafts).where(drafts.c.posting_id == posting_id)).first()
    return StoredDraft(*row) if row else None


def save(db: Connection, draft: StoredDraft) -> None:
    upsert(db, drafts, [draft._asdict()])
