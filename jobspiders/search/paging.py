"""Selects one page of results. A hit is a group of siblings, and the hits of one duplicate group are one result.

Duplicate groups change without a new revision of their postings, so the index does not hold them.
"""

from itertools import chain

import msgspec
from sqlalchemy import Connection
from tantivy import Occur, Query, Searcher

from jobspiders.search.documents import SCHEMA, Member
from jobspiders.search.index import payload
from jobspiders.search.query_builder import QueryBuilder
from jobspiders.store import duplicates

_MAX_POSTINGS = 50  # in one result
_EXTRA_HITS, _MAX_HITS = 40, 50_000


class Pager:
    """Reads the hits of a query, and merges duplicates into one result."""

    def __init__(
        self, db: Connection, searcher: Searcher, builder: QueryBuilder, query: Query, order: str | None
    ) -> None:
        self._db, self._searcher, self._builder, self._query, self._order = db, searcher, builder, query, order

    def page(self, offset: int, limit: int) -> tuple[list[str], int]:
        """Return the ids of a page's postings, and the total. If not all hits were read, the total counts hits."""
        size = (offset + limit) * 5 // 4 + _EXTRA_HITS
        while True:
            hits, count = self._hits(self._query, size)
            results = self._merged(hits)
            if len(results) > offset + limit or size >= min(count, _MAX_HITS):
                break
            size = min(size * 4, _MAX_HITS)
        shown = dict(list(results.items())[offset : offset + limit])
        if size < count:
            # No later page will show these.
            for key, ids in self._merged(self._hits_among(duplicates.postings_in(self._db, shown))).items():
                if key in shown:
                    shown[key] = list(dict.fromkeys(shown[key] + ids))
        total = count if size < count else len(results)
        return list(chain(*(ids[:_MAX_POSTINGS] for ids in shown.values()))), total

    def _hits(self, query: Query, size: int) -> tuple[list[list[Member]], int]:
        found = self._searcher.search(query, size, order_by_field=self._order)
        count: int = found.count  # type: ignore[attr-defined]
        groups = [msgspec.msgpack.decode(payload(self._searcher, at), type=list[Member]) for _, at in found.hits]
        hits = list(filter(None, map(self._builder.conditions.matching_members, groups)))
        if self._order and groups:
            # The index sorts a group by its newest posting, which may not be the one that leads it. A hit that is
            # older than the last group read may belong after groups that were not read, so it waits for those.
            hits.sort(key=lambda hit: -hit[0].date)
            if size < min(count, _MAX_HITS):
                hits = [hit for hit in hits if hit[0].date >= groups[-1][0].date]
        return hits, count

    def _hits_among(self, ids: set[str]) -> list[list[Member]]:
        among = Query.const_score_query(Query.term_set_query(SCHEMA, "ids", list(ids)), 0)
        query = Query.boolean_query([(Occur.Must, among), (Occur.Must, self._query)])
        return self._hits(query, len(ids))[0] if ids else []

    def _merged(self, hits: list[list[Member]]) -> dict[str, list[str]]:
        """Return the posting ids of each result, keyed by its duplicate group or else by its first posting."""
        cluster_ids = duplicates.ids_of(self._db, (member.id for hit in hits for member in hit))
        results = dict[str, list[str]]()
        for hit in hits:
            key = next((cluster_ids[member.id] for member in hit if member.id in cluster_ids), hit[0].id)
            results.setdefault(key, []).extend(member.id for member in hit)
        return results
