"""Counts and pages the results of a query. The index holds postings, and those of one job are one result."""

from collections import Counter
from functools import cached_property

import msgspec
from tantivy import DocAddress, Query, Searcher

from jobspiders.parsing.places import country_name
from jobspiders.search.clauses import all_of, unscored, without
from jobspiders.search.documents import FACETS, GROUP_FACETS, NAMED, SCHEMA
from jobspiders.search.index import groups_at, payload

MAX_POSTINGS = 50  # in one result
_FACET_VALUES = 12
_EXTRA_HITS, _FIRST_SIBLINGS = 40, 4000
_HAS_SIBLINGS = Query.term_query(SCHEMA, "has_siblings", True, "basic")

Facets = dict[str, list[tuple[str, int]]]


class Hits:
    """The postings that match a query. The total, the facets and the pages all count a job once."""

    def __init__(self, searcher: Searcher, query: Query) -> None:
        self._searcher, self._query = searcher, query
        self._alone = without(query, _HAS_SIBLINGS)

    @cached_property
    def total(self) -> int:
        found = self._searcher.search(self._alone, 1, order_by_field="date")
        return int(found.count) + len(self._groups)  # type: ignore[attr-defined]

    def page(self, offset: int, limit: int, order: str | None) -> list[list[str]]:
        """Return the posting ids of each result on a page: the best first, or else the newest."""
        size = (offset + limit) * 5 // 4 + _EXTRA_HITS
        while True:
            hits = self._searcher.search(self._query, size, count=False, order_by_field=order).hits
            first: dict[int, DocAddress] = {}
            addresses = [address for _, address in hits]
            for group, address in zip(groups_at(self._searcher, addresses), addresses, strict=True):
                first.setdefault(group, address)
            if len(first) >= offset + limit or len(hits) < size:
                break
            size *= 4
        return [self._ids(group, address, order) for group, address in list(first.items())[offset : offset + limit]]

    def posting_ids(self) -> list[str]:
        """Return the ids of all hits."""
        size = self._searcher.search(self._query, 1).count + 1  # type: ignore[attr-defined]
        return [self._searcher.doc(address)["id"][0] for _, address in self._searcher.search(self._query, size).hits]

    def facets(self) -> Facets:
        """Return the commonest values of each filter, with the number of results that choosing one would leave.

        A job that is open to all of Europe counts in each country there, but does not make them all choices.
        """
        counts = self._count_values(self._alone, FACETS)
        if self._groups:
            leads = Query.term_set_query(SCHEMA, "leads", list(self._groups))
            for name, more in self._count_values(leads, GROUP_FACETS).items():
                counts[name] += more
            for name, value, number in self._sibling_values():
                counts[name][value] += number
        named = (value.removeprefix(NAMED) for value in counts["place"] if value.startswith(NAMED))
        counts["place"] = Counter({country_name(code): counts["place"][code] for code in named})
        return {
            name: sorted(counts[name].items(), key=lambda pair: (-pair[1], pair))[:_FACET_VALUES] for name in FACETS
        }

    @cached_property
    def _siblings(self) -> list[tuple[int, DocAddress]]:
        """Every hit that is one of several postings of a job, after the number of its group."""
        query = all_of([self._query, _HAS_SIBLINGS])
        found = self._searcher.search(query, _FIRST_SIBLINGS, order_by_field="group")
        if (count := found.count) > _FIRST_SIBLINGS:  # type: ignore[attr-defined]
            found = self._searcher.search(query, count, count=False, order_by_field="group")
        return found.hits

    @cached_property
    def _groups(self) -> dict[int, list[DocAddress]]:
        groups: dict[int, list[DocAddress]] = {}
        for group, address in self._siblings:
            groups.setdefault(group, []).append(address)
        return groups

    def _ids(self, group: int, first: DocAddress, order: str | None) -> list[str]:
        addresses = self._groups.get(group, [first])
        if len(addresses) > 1:
            query = all_of([unscored(Query.term_set_query(SCHEMA, "group", [group])), self._query])
            hits = self._searcher.search(query, len(addresses), count=False, order_by_field=order).hits
            dates = self._searcher.fast_field_values("date", [address for _, address in hits])
            ranks = [(-round(score, 3), -(date or 0)) for (score, _), date in zip(hits, dates, strict=True)]
            addresses = [hits[at][1] for at in sorted(range(len(hits)), key=ranks.__getitem__)]
        return [self._searcher.doc(address)["id"][0] for address in addresses[:MAX_POSTINGS]]

    def _count_values(self, query: Query, names: tuple[str, ...]) -> dict[str, Counter[str]]:
        # Each segment reports its own top values, so a count is exact only if that list is long enough.
        sizes = {name: 600 if name == "place" else 300 for name in names}  # a country can be two values
        terms = {name: {"terms": {"field": f"by_{name}", "size": sizes[name], "segment_size": 600}} for name in names}
        return {
            name: Counter({each["key"]: each["doc_count"] for each in found["buckets"]})
            for name, found in self._searcher.aggregate(query, terms).items()
        }

    def _sibling_values(self) -> list[tuple[str, str, int]]:
        """Return the facet values in which siblings differ, each with the number of groups whose hits have it."""
        keys = self._searcher.fast_field_values("facet_key", [address for _, address in self._siblings])
        examples, of_group = {}, dict[int, set[object]]()
        for (group, address), key in zip(self._siblings, keys, strict=True):
            examples[key] = address
            of_group.setdefault(group, set()).add(key)
        values: dict[object, list[tuple[str, str]]] = {
            key: msgspec.msgpack.decode(payload(self._searcher, address), type=list[tuple[str, str]])
            for key, address in examples.items()
        }
        return [
            (name, value, number)
            for held, number in Counter(map(frozenset, of_group.values())).items()
            for name, value in {pair for key in held for pair in values[key]}
        ]
