"""Keeps the duplicate clusters in step with the postings."""

from collections.abc import Iterator
from functools import partial

from jobspiders.home import Home
from jobspiders.insights import summaries
from jobspiders.insights.summaries import RULES, Progress
from jobspiders.store import clusters, texts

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
        return bool(clusters.owed(db, 1)) or not (
            clusters.method(db).settings == _settings(home) or clusters.is_empty(db)
        )


def _batches(home: Home) -> Iterator[int]:
    """The store is locked only while a batch is written."""
    from jobspiders.insights.joining import Joiner
    from jobspiders.insights.vectors import chosen_vectors

    yield from summaries.batches(home)
    joiner = Joiner(chosen_vectors(home), home.config.clusters.threshold)
    chosen = clusters.Method(joiner.vectors.provider, joiner.vectors.model, _settings(home))
    with home.store.write() as db:
        if chosen != clusters.method(db):
            clusters.start_over(db, chosen)
    while True:
        with home.store.read() as db:
            if not (blocks := clusters.owed(db, BLOCKS_AT_ONCE)):
                return
            found = joiner.clusters(clusters.candidates(db, blocks), partial(texts.load, db))
            cluster_ids = {member.id: cluster[0].id for cluster in found if len(cluster) > 1 for member in cluster}
        with home.store.write() as db:
            clusters.settle(db, blocks, cluster_ids)
        yield len(blocks)
