"""Keeps the duplicate clusters in step with the postings."""

from collections.abc import Iterator
from functools import partial

from jobspiders.home import Home
from jobspiders.ingest.duplicates import summaries
from jobspiders.ingest.duplicates.summaries import RULES, Progress
from jobspiders.store import duplicates, texts

BLOCKS_AT_ONCE = 500


def catch_up(home: Home, progress: Progress | None = None) -> None:
    """Cluster what was added or changed since the last call. `progress` gets each amount of work done."""
    if _is_behind(home):
        with summaries.sole_writer(home, wait=None):
            for done in _batches(home):
                if progress:
                    progress(done)


def step(home: Home) -> bool:
    """Do one batch of `catch_up`, and say whether more is left. If another process is at it, leave all to that one."""
    if not _is_behind(home):
        return False
    with summaries.sole_writer(home, wait=0) as had:
        return had and next(_batches(home), None) is not None and _is_behind(home)


def _settings(home: Home) -> str:
    config = home.config.clusters
    return f"{RULES} {config.threshold} {home.config.search.model if config.vectors == 'embeddings' else 'hashed'}"


def _is_behind(home: Home) -> bool:
    if summaries.is_behind(home):
        return True
    with home.store.read() as db:
        return bool(duplicates.owed(db, 1)) or not (
            duplicates.method(db).settings == _settings(home) or duplicates.is_empty(db)
        )


def _batches(home: Home) -> Iterator[int]:
    """The store is locked only while a batch is written."""
    from jobspiders.ingest.duplicates.matching import Joiner
    from jobspiders.ingest.duplicates.vectors import chosen_vectors

    yield from summaries.batches(home)
    joiner = Joiner(chosen_vectors(home), home.config.clusters.threshold)
    chosen = duplicates.Method(joiner.vectors.provider, joiner.vectors.model, _settings(home))
    with home.store.write() as db:
        if chosen != duplicates.method(db):
            duplicates.start_over(db, chosen)
    while True:
        with home.store.read() as db:
            if not (blocks := duplicates.owed(db, BLOCKS_AT_ONCE)):
                return
            found = joiner.clusters(duplicates.candidates(db, blocks), partial(texts.load, db))
            cluster_ids = {member.id: cluster[0].id for cluster in found if len(cluster) > 1 for member in cluster}
        with home.store.write() as db:
            duplicates.settle(db, blocks, cluster_ids)
        yield len(blocks)
