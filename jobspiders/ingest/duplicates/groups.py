"""Keeps the duplicate groups up to date as postings change.

Postings are compared only within a block: those of one employer, or of all agencies, whose titles agree.
"""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from jobspiders.formatting import Progress, no_progress
from jobspiders.home import Home
from jobspiders.ingest.duplicates import summaries
from jobspiders.ingest.duplicates.summaries import RULES_VERSION
from jobspiders.store import duplicates, texts

BLOCKS_PER_BATCH = 500


def catch_up(home: Home, progress: Progress = no_progress) -> None:
    """Group the postings that were added or changed since the last call."""
    if _is_behind(home):
        with summaries.write_lock(home, wait=None):
            for done in accumulate(_batches(home)):
                progress("Grouping duplicates", done)


def step(home: Home) -> bool:
    """Do one batch of `catch_up`, and return whether more is left. Do nothing if another process is grouping."""
    if not _is_behind(home):
        return False
    with summaries.write_lock(home, wait=0) as acquired:
        return acquired and next(_batches(home), None) is not None and _is_behind(home)


def _settings(home: Home) -> str:
    """Return the settings that decide the groups, as a string. When it changes, all groups are rebuilt."""
    config = home.config.clusters
    return (
        f"{RULES_VERSION} {config.threshold} {home.config.search.model if config.vectors == 'embeddings' else 'hashed'}"
    )


def _is_behind(home: Home) -> bool:
    if summaries.is_behind(home):
        return True
    with home.store.read() as db:
        return bool(duplicates.pending(db, 1)) or not (
            duplicates.method(db).settings == _settings(home) or duplicates.is_empty(db)
        )


def _batches(home: Home) -> Iterator[int]:
    """Group the pending blocks and yield each batch's size. The store is locked only while a batch is written."""
    yield from summaries.batches(home)
    if not _is_behind(home):
        return
    from jobspiders.ingest.duplicates.matching import Matcher  # these two are slow to import
    from jobspiders.ingest.duplicates.vectors import chosen_vectors

    matcher = Matcher(chosen_vectors(home), home.config.clusters.threshold)
    chosen = duplicates.Method(matcher.vectors.provider, matcher.vectors.model, _settings(home))
    with home.store.write() as db:
        if chosen != duplicates.method(db):
            duplicates.start_over(db, chosen)
    while True:
        with home.store.read() as db:
            if not (blocks := duplicates.pending(db, BLOCKS_PER_BATCH)):
                return
            found = matcher.groups(duplicates.candidates(db, blocks), partial(texts.load, db))
            group_ids = {member.id: group[0].id for group in found if len(group) > 1 for member in group}
        with home.store.write() as db, summaries.unaffected(db):
            duplicates.replace_groups(db, blocks, group_ids)
        yield len(blocks)
