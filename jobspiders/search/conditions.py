"""Applies the filters in which siblings can differ: place, pay, date and source. One posting must meet them all."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from itertools import count, takewhile

from tantivy import FieldType, Occur, Query

from jobspiders.search import words as vocabulary
from jobspiders.search.documents import LISTED, MIXED, SCHEMA, SLOT_SIZE, Member, in_slot, place_word_tag, slot_tag
from jobspiders.search.filters import comparable_pay, seniority_tag, source_tag
from jobspiders.search.query_parser import Choice, ParsedQuery

Tags = set[str] | frozenset[str]


class Conditions:
    """Holds the filters in two forms: a query that finds groups, and a test for each posting of a group that was found.

    `tagged` makes the query for any of some tags, and `is_indexed` tells whether any document has a tag.
    """

    def __init__(
        self,
        parsed: ParsedQuery,
        now: datetime,
        tagged: Callable[[Iterable[str]], Query],
        is_indexed: Callable[[str], bool],
    ) -> None:
        self._tagged, self._is_indexed = tagged, is_indexed
        filters = parsed.filters
        pay = comparable_pay(filters.pay)
        self._since = int((now - timedelta(days=filters.days)).timestamp()) if filters.days else None
        self._min_pay = round(pay.amount) if pay else None
        single = (
            filters.workplace,
            filters.seniority and seniority_tag(filters.seniority),
            filters.source and source_tag(filters.source),
            pay and pay.tag,
        )
        # A posting needs one tag of each set.
        self.needed: list[Tags] = [tags for tags in (filters.place_tags, *({tag} for tag in single if tag)) if tags]
        self._place_words = [{place_word_tag(word)} for word in vocabulary.split(parsed.unknown_place or "")]
        self._avoided = {tag for area in filters.avoided for tag in area.tags}
        self._avoided |= {tag for term in parsed.excluded_terms if term.area for tag in term.area.tags}
        self._avoided_words = [set(map(place_word_tag, term.words)) for term in parsed.excluded_terms]
        # A place among the words may also be part of a title or a name, so it binds only the groups that are there.
        self._named = [list(filter(None, map(_places_in, alternative))) for alternative in parsed.alternatives]

    def queries(self) -> Iterable[Query]:
        """Yield the queries that a group must match."""
        yield from map(self._tagged, self.needed)
        if self._since is not None:
            yield Query.range_query(SCHEMA, "date", FieldType.Integer, self._since)
        if self._min_pay is not None:
            yield Query.range_query(SCHEMA, "pay", FieldType.Float, float(self._min_pay))
        positive = len(self.needed) + len(self._place_words) + (self._since is not None) + (self._min_pay is not None)
        if self._avoided or self._avoided_words or positive + any(self._named) > 1:
            slots = takewhile(lambda slot: self._is_indexed(slot_tag(slot, LISTED)), count())
            met = Query.boolean_query([(Occur.Should, query) for slot in slots for query in self._in_slot(slot)])
            alike = _without(Query.all_query(), self._tagged([MIXED, *self._avoided]))
            yield Query.boolean_query([(Occur.Should, alike), (Occur.Should, met)])

    def matching_members(self, members: list[Member]) -> list[Member]:
        """Return the postings of a hit that meet the conditions: those in a named place first, and then the newest."""
        if len(members) == 1:
            return members
        named = {tag for places in self._named for tags in places for tag in tags}
        return sorted(filter(self._matches, members), key=lambda member: named.isdisjoint(member.tags))

    def _matches(self, member: Member) -> bool:
        return (
            all(not tags.isdisjoint(member.tags) for tags in (*self.needed, *self._place_words))
            and self._avoided.isdisjoint(member.tags)
            and not any(words.issubset(member.tags) for words in self._avoided_words)
            and (self._since is None or member.date >= self._since)
            and (self._min_pay is None or member.pay >= self._min_pay)
        )

    def _in_slot(self, slot: int) -> Iterable[Query]:
        """Yield the query for the groups whose posting in this slot meets the conditions, unless none can."""

        def has(tags: Iterable[str]) -> Query:
            return self._tagged(slot_tag(slot, tag) for tag in tags)

        needed = [*self.needed, *self._place_words, {LISTED}]
        if not all(any(self._is_indexed(slot_tag(slot, tag)) for tag in tags) for tags in needed):
            return
        musts = list(map(has, needed))
        for field, minimum in (("slot_date", self._since), ("slot_pay", self._min_pay)):
            if minimum is not None:
                bounds = in_slot(slot, minimum), in_slot(slot, SLOT_SIZE)
                musts.append(Query.range_query(SCHEMA, field, FieldType.Integer, *bounds, use_inverted_index=True))
        excluded = [has(self._avoided), *(_all(has([tag]) for tag in words) for words in self._avoided_words)]
        if any(self._named):
            elsewhere = ([_without(self._tagged(tags), has(tags)) for tags in places] for places in self._named)
            excluded.append(
                _all(Query.boolean_query([(Occur.Should, each) for each in alternative]) for alternative in elsewhere)
            )
        yield _without(_all(musts), *excluded)


def _places_in(choice: Choice) -> Tags:
    """Return the tags of the places, if the choice is only between places."""
    areas = [term.area for term in choice if term.area]
    return {tag for area in areas for tag in area.tags} if len(areas) == len(choice) else set()


def _all(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def _without(query: Query, *excluded: Query) -> Query:
    return Query.boolean_query([(Occur.Must, query), *((Occur.MustNot, each) for each in excluded)])
