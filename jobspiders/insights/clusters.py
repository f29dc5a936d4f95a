"""Keeps the duplicate clusters in step with the postings."""

from typing import TYPE_CHECKING

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.insights import summaries
from jobspiders.insights.summaries import RULES, Progress
from jobspiders.store import clusters, texts

if TYPE_CHECKING:
    from jobspiders.insights.joining import Joiner

BLOCKS_AT_ONCE = 500


def catch_up(home: Home, progress: Progress | None = None) -> None:
    """Cluster what was added or changed since the last call. `progress` gets each amount of work done."""
    summaries.catch_up(home, progress)
    config = home.config.clusters
    settings = f"{RULES} {config.threshold} {home.config.search.model if config.vectors == 'embeddings' else 'hashed'}"
    with home.store.read() as db:
        if not clusters.count_owed(db) and (clusters.method(db).settings == settings or clusters.is_empty(db)):
            return
    with summaries.sole_writer(home):
        joiner = _joiner(home)
        chosen = clusters.Method(joiner.vectors.provider, joiner.vectors.model, settings)
        with home.store.write() as db:
            if chosen != clusters.method(db):
                clusters.start_over(db, chosen)
        while done := _settle_some(home, joiner):
            if progress:
                progress(done)


def _joiner(home: Home) -> "Joiner":
    from jobspiders.insights.joining import Joiner
    from jobspiders.insights.vectors import chosen_vectors

    return Joiner(chosen_vectors(home), home.config.clusters.threshold)


def _settle_some(home: Home, joiner: "Joiner") -> int:
    """Returns how many blocks it settled. The store is locked only while they are written."""
    with home.store.read() as db:
        blocks = clusters.owed(db, BLOCKS_AT_ONCE)
        cluster_ids = _cluster_ids(db, [ids for ids in blocks.values() if len(ids) > 1], joiner)
    with home.store.write() as db:
        clusters.settle(db, blocks, cluster_ids)
    return len(blocks)


def _cluster_ids(db: Connection, blocks: list[list[str]], joiner: "Joiner") -> dict[str, str]:
    found = {each.id: each for each in clusters.candidates(db, (posting_id for ids in blocks for posting_id in ids))}
    return {
        member.id: cluster[0].id
        for ids in blocks
        for cluster in joiner.clusters([found[posting_id] for posting_id in ids], lambda keys: texts.load(db, keys))
        for member in cluster
        if len(cluster) > 1
    }
