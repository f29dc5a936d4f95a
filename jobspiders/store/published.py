"""What a snapshot reads. Its records have their listing fields only: nothing of the owner's is selected."""

from collections.abc import Iterator

from sqlalchemy import Connection, select

from jobspiders.items import Posting, Record
from jobspiders.store.listed import LISTED
from jobspiders.store.schema.crawl import IS_WITHHELD, postings

_C = postings.c
_OF_RECORD = (_C.board_id, _C.source, _C.kind, _C.first_seen_at)
_OF_POSTING = (_C.title, _C.url, _C.company, _C.location, _C.posted_at, _C.posted_before, _C.deadline, _C.department)


def listed(db: Connection) -> Iterator[Record]:
    """Yield the listed postings with their public fields only. The order is fixed, and chosen to compress well."""
    query = select(_C.id, *_OF_POSTING, _C.countries, *_OF_RECORD, _C.facts).where(LISTED, ~IS_WITHHELD)
    query = query.order_by(_C.source, _C.company, _C.department, _C.title, _C.id)
    rows = db.execute(query.execution_options(yield_per=500))
    for posting_id, title, url, company, location, posted, before, deadline, department, countries, *rest in rows:
        posting = Posting("", title, url, company, location, None, posted, before, deadline, department)
        posting.countries = countries
        yield Record(posting_id, posting, *rest)


def withheld_ids(db: Connection) -> Iterator[str]:
    return iter(db.scalars(select(_C.id).where(IS_WITHHELD).execution_options(yield_per=2000)))


def dated(db: Connection) -> Iterator[Record]:
    """Yield every posting, listed or closed, with only its origin and its dates."""
    blank, query = Posting("", "", ""), select(_C.id, _C.delisted_at, *_OF_RECORD).where(~IS_WITHHELD)
    for posting_id, delisted_at, *rest in db.execute(query.execution_options(yield_per=2000)):
        record = Record(posting_id, blank, *rest)
        record.delisted_at = delisted_at
        yield record
