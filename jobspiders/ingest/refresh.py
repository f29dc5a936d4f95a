"""Applies a changed profile or lexicon, and the passing of time, to what is stored, without a crawl."""

from functools import partial
from typing import TYPE_CHECKING

from jobspiders.formatting import Progress, no_progress, progress_counter
from jobspiders.home import SCOPE_SUFFIX, Home
from jobspiders.ingest import applied_profile
from jobspiders.items import Kind, Record, utc_now
from jobspiders.rules import lifecycle
from jobspiders.rules.profile_changes import ProfileChange
from jobspiders.scoring.local import score_locally
from jobspiders.store import postings, refiltering
from jobspiders.store.statements import chunks

if TYPE_CHECKING:
    from jobspiders.ingest.prefilter import Prefilter

BATCH_SIZE, MAX_DESCRIPTIONS = 5000, 500


def refresh(home: Home, progress: Progress = no_progress) -> None:
    """Filter and score again the postings that were filtered under another profile or lexicon.

    This costs a few index look-ups if nothing has changed. If it is interrupted, the next call continues from there.
    """
    home.fetch_role_model(progress)
    with home.store.read() as db:
        stale = refiltering.with_other_profile_hash(db, home.profile_hash, limit=1)
        due = postings.due_for_recheck(db, utc_now(), limit=1)
    if stale:
        _filter_again(home, progress)
        _group(home, progress)
    applied_profile.save(home)
    if due:
        _filter_expired(home)
    score_locally(home, claude_decides=home.config.claude.is_set_up)


def is_profile_applied(home: Home) -> bool:
    """Return whether postings have been filtered under the profile and lexicons as they are now."""
    with home.store.read() as db:
        return postings.any_profile_hash(db) == home.profile_hash


def _filter_again(home: Home, progress: Progress) -> None:
    """Filter batches outside any transaction, since embedding their titles would keep other commands waiting."""
    advance = progress_counter(progress, "Applying the changed profile")
    prefilter = _prefilter(home)
    advance(_carry_over(home, prefilter))
    while True:
        with home.store.read() as db:
            revision = postings.latest_revision(db)
            records = refiltering.with_other_profile_hash(db, home.profile_hash, BATCH_SIZE)
        if not records:
            return
        _filter_batch(home, prefilter, records, revision)
        advance(len(records))


def _carry_over(home: Home, prefilter: "Prefilter") -> int:
    """Keep the results that the change to the profile cannot affect, and count them."""
    earlier = applied_profile.load(home)
    if not earlier or earlier.profile_hash == home.profile_hash:
        return 0
    if home.has_scope or earlier.profile_hash.endswith(SCOPE_SUFFIX):  # the same reason may now withhold, or no longer
        return 0
    change, revision = ProfileChange(earlier.profile, home.profile), None
    if change.keeps_scores:
        is_muted = change.mute_finder(lambda: home.occupations)
        with home.store.read() as db:
            revision = postings.latest_revision(db)
            passing = refiltering.titles_that_pass(db, earlier.profile_hash)
            muted = [posting_id for posting_id, title, company in passing if is_muted(title, company)]
        for ids in chunks(muted, BATCH_SIZE):
            with home.store.read() as db:
                records = refiltering.by_ids(db, ids)
            _filter_batch(home, prefilter, records, revision)
    with home.store.write() as db:
        return refiltering.carry_over(db, earlier.profile_hash, home.profile_hash, change.standing, revision)


def _filter_batch(home: Home, prefilter: "Prefilter", records: list[Record], revision: int) -> None:
    lexicon = home.profile_hash.partition(".")[0]
    pending = [each for each in records if each.facts_pending]
    unread = [
        each
        for each in records
        if not each.facts_pending and not each.profile_hash.startswith(lexicon) and _can_be_read(each)
    ]
    for some in chunks(unread, MAX_DESCRIPTIONS):
        for record in _load_descriptions(home, some):
            prefilter.read(record)
            record.posting.description_html = None
    for record in records:
        lifecycle.mark_backlog_if_rejected(record)
    embeds_titles = home.profile.prefilter.roles and home.title_vectors and home.title_vectors.was_used
    others = prefilter.filter_by_stored_facts(records) if embeds_titles and not home.has_scope else records
    prefilter.filter_all(others, partial(_load_descriptions, home))
    with home.store.write() as db:
        refiltering.save(db, records, unread + [each for each in pending if not each.facts_pending], revision)


def _filter_expired(home: Home) -> None:
    """Filter out the postings that have become too old, or whose season is over."""
    prefilter, now = _prefilter(home), utc_now()
    while True:
        with home.store.write() as db:
            records = postings.due_for_recheck(db, now, BATCH_SIZE)
            if not records:
                return
            for record in records:
                prefilter.recheck(record, now)
            postings.save(db, records, "filtered", "verdict", "recheck_at")


def _group(home: Home, progress: Progress) -> None:
    """Find the duplicates among the postings whose facts were extracted only now."""
    from jobspiders.ingest.duplicates import groups  # slow to import

    groups.catch_up(home, progress)


def _prefilter(home: Home) -> "Prefilter":
    from jobspiders.ingest.prefilter import Prefilter  # slow to import

    return Prefilter(home)


def _load_descriptions(home: Home, records: list[Record]) -> list[Record]:
    with home.store.read() as db:
        return postings.with_text(db, records)


def _can_be_read(record: Record) -> bool:
    """Return whether the facts can be extracted again. A trimmed or imported posting may have lost its description."""
    return bool(record.text_id) or not (record.closed_at or record.kind is Kind.FILE)
