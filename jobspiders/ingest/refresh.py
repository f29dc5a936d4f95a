"""Applies a changed profile or lexicon to what is stored, without a crawl."""

from collections.abc import Callable

from jobspiders.home import Home
from jobspiders.items import Kind, Record
from jobspiders.scoring.criteria import weigh_owed
from jobspiders.store import postings

BATCH = 1000


def refresh(home: Home, advance: Callable[[int], object]) -> None:
    """Costs two index look-ups if nothing has changed, and goes on where it stopped after a kill."""
    with home.store.read() as db:
        stale = postings.stamped_otherwise(db, home.stamp, limit=1)
    if stale:
        _gate_again(home, advance)
    weigh_owed(home, claude_decides=home.config.claude.is_set_up)


def _gate_again(home: Home, advance: Callable[[int], object]) -> None:
    from jobspiders.ingest.prefilter import Screen  # compiles every parser's patterns

    screen, lexicon = Screen(home), home.stamp.partition(".")[0]
    while True:
        with home.store.write() as db:
            records = postings.stamped_otherwise(db, home.stamp, BATCH)
            if not records:
                return
            unread = [record for record in records if not record.stamp.startswith(lexicon) and _can_be_read(record)]
            for record in records:
                record.backlog |= bool(record.filtered) or record.verdict in ("pending", "dismissed")
                screen.gate(record)
            for record in postings.with_text(db, unread):
                screen.read(record)
            postings.save(db, unread, "facts")
            postings.save(db, records, "filtered", "stamp", "verdict", "backlog")
        advance(len(records))


def _can_be_read(record: Record) -> bool:
    """A trimmed posting, or one from a snapshot, has facts from a text that we do not hold."""
    return bool(record.text_id) or not (record.closed_at or record.kind is Kind.FILE)
