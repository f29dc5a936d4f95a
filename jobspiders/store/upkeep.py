"""Checks, measures and compacts the database."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, select

from jobspiders.store.hosts import remove_robots_files
from jobspiders.store.schema.crawl import dictionaries, pauses, postings, sightings, texts
from jobspiders.store.statements import is_postgres

_CHECK_CACHE_KILOBYTES = 160_000


def with_old_text(db: Connection, before: datetime) -> list[str]:
    """Return the ids of the postings that closed before then, have a description, and have no decision or note."""
    return list(db.scalars(select(postings.c.id).where(_trimmable(before))))


def detach_texts(db: Connection, ids: Collection[str], before: datetime) -> int:
    """Drop these postings' descriptions, and count them. One that has reopened or been decided on keeps its own.

    If a board lists one of them again, its row counts as changed, and so the description is fetched again.
    """
    trimmed = select(postings.c.id).where(postings.c.id.in_(ids), _trimmable(before))
    db.execute(sightings.update().where(sightings.c.posting_id.in_(trimmed)).values(fingerprint=""))
    return db.execute(postings.update().where(postings.c.id.in_(ids), _trimmable(before)).values(text_id=None)).rowcount


def delete_unused_texts(db: Connection, limit: int) -> int:
    """Delete up to `limit` descriptions that no posting has, and return how many."""
    used = select(postings.c.text_id).where(postings.c.text_id.is_not(None))
    unused = select(texts.c.id).correlate(None).except_(used).limit(limit)  # PostgreSQL's NOT IN can be quadratic
    return db.execute(texts.delete().where(texts.c.id.in_(unused))).rowcount


def delete_unused_dictionaries(db: Connection) -> None:
    unused = select(dictionaries.c.employer).correlate(None).except_(select(texts.c.employer))
    db.execute(dictionaries.delete().where(dictionaries.c.employer.in_(unused)))


def forget_hosts(db: Connection, before: datetime) -> int:
    """Delete the pauses and robots.txt files from before then, and return the number of files deleted."""
    db.execute(pauses.delete().where(pauses.c.until < before))
    return remove_robots_files(db, before)


def remove_personal_links(db: Connection) -> int:
    """Remove the links from alert mail that may log their owner in, and count them."""
    return db.execute(postings.update().where(postings.c.personal_url.is_not(None)).values(personal_url=None)).rowcount


def compact(db: Connection) -> None:
    """Give unused space back to the file system. It holds the write lock for as long as copying the store takes."""
    if is_postgres(db):  # there the space stays with each table, for reuse, and no lock is held
        db.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM (ANALYZE)")
        return
    db.exec_driver_sql("VACUUM")
    db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()


def bytes_on_server(db: Connection) -> int:
    """Return the size of a PostgreSQL database."""
    return int(db.execute(select(func.pg_database_size(func.current_database()))).scalar_one())


def damage(db: Connection) -> str | None:
    """Return the first fault that SQLite's integrity check finds, or None."""
    # It looks up every row in every index, so it is much faster if a table's indexes fit into the cache.
    usual = db.exec_driver_sql("PRAGMA cache_size").scalar_one()
    db.exec_driver_sql(f"PRAGMA cache_size = -{_CHECK_CACHE_KILOBYTES}")
    found = db.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    db.exec_driver_sql(f"PRAGMA cache_size = {usual}")
    return None if found == "ok" else " ".join(found.split())


def _trimmable(before: datetime) -> ColumnElement[bool]:
    untouched = postings.c.decision.is_(None) & postings.c.note.is_(None)
    return (postings.c.closed_at < before) & postings.c.text_id.is_not(None) & untouched
