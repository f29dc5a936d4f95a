"""Applies a changed profile or lexicon to what is stored, without a crawl."""

from jobspiders.formatting import Progress, no_progress, progress_counter
from jobspiders.home import Home
from jobspiders.items import Kind, Record
from jobspiders.rules import lifecycle
from jobspiders.scoring.criteria import score_pending_by_criteria
from jobspiders.store import postings

BATCH_SIZE = 1000


def refresh(home: Home, progress: Progress = no_progress) -> None:
    """Filter and score again the postings that were filtered under another profile or lexicon.

    This costs two index look-ups if nothing has changed. If it is interrupted, the next call continues from there.
    """
    with home.store.read() as db:
        stale = postings.with_other_profile_hash(db, home.profile_hash, limit=1)
    if stale:
        _filter_again(home, progress)
    score_pending_by_criteria(home, claude_decides=home.config.claude.is_set_up)


def _filter_again(home: Home, progress: Progress) -> None:
    advance = progress_counter(progress, "Applying the changed profile")
    from jobspiders.ingest.prefilter import Prefilter  # slow: it compiles every parser's patterns

    prefilter, lexicon = Prefilter(home), home.profile_hash.partition(".")[0]
    while True:
        with home.store.write() as db:
            records = postings.with_other_profile_hash(db, home.profile_hash, BATCH_SIZE)
            if not records:
                return
            unread = [
                record for record in records if not record.profile_hash.startswith(lexicon) and _can_be_read(record)
            ]
            for record in records:
                lifecycle.mark_backlog_if_rejected(record)
                prefilter.apply_filters(record)
            for record in postings.with_text(db, unread):
                prefilter.apply(record)
            postings.save(db, unread, "facts")
            postings.save(db, records, "filtered", "profile_hash", "verdict", "backlog")
        advance(len(records))


def _can_be_read(record: Record) -> bool:
    """Return whether the facts can be extracted again. A trimmed or imported posting may have lost its description."""
    return bool(record.text_id) or not (record.closed_at or record.kind is Kind.FILE)
