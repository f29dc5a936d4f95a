"""Pairs rows that have new ids with the stored postings that are the same jobs.

A title and a place do not identify a job, since an employer can have several openings with both. So descriptions
that differ rule a pair out, and of several candidates the one with the most in common is chosen.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import chain, groupby, islice
from typing import NamedTuple

from sqlalchemy import Connection

from jobspiders.items import Place, Record
from jobspiders.parsing.text import html_to_text
from jobspiders.rules.identity import normalise
from jobspiders.rules.reposts import Pair, keeps_its_date
from jobspiders.store import identities, postings

MIN_SHARED_TEXT = 0.7  # of the shorter description, without the employer's boilerplate
MIN_OWN_PHRASES = 10  # a description with fewer outside the boilerplate is compared whole
MAX_BOILERPLATE_SAMPLE = 12
# For one row. A chain can list thousands of one job in one place, so the more rows share a title, the fewer each gets.
MIN_CANDIDATES, MAX_CANDIDATES, MAX_COMPARISONS = 3, 30, 3000

Phrases = set[tuple[str, ...]]


class _Likeness(NamedTuple):
    """What a row and a stored posting have in common, with the strongest evidence first."""

    same_place: bool
    text: float  # from 0 to 1, and 0 if a description is missing
    same_number: bool  # one id contains the other, as "R100-1" does "R100"
    same_date: bool
    same_fields: int


def pair_up(db: Connection, rows: Iterable[Record], stored: Iterable[Record]) -> list[Pair]:
    """Pair rows one to one with stored postings. Among equals, the earlier of `stored` are preferred."""
    new, old = _by_title(rows), _by_title(stored)
    titles = [title for title in new if title in old]
    postings.with_text(db, [record for title in titles for record in old[title]])
    postings.with_facts(db, [record for title in titles for record in (*new[title], *old[title])])
    texts = _Texts([new[title][0] for title in titles], [old[title][0] for title in titles])
    return [pair for title in titles for pair in _pair_namesakes(new[title], old[title], texts)]


def is_other_job(db: Connection, record: Record, description: str) -> bool:
    """Return whether a description that has just been fetched is about another job than the record's own."""
    if not (own := _description(record)) or own == description:
        return False
    others = postings.by_ids(
        db, identities.some_postings_on(db, record.board_id, 2 * MAX_BOILERPLATE_SAMPLE), as_stored=True
    )
    sample = postings.with_text(db, [alike[0] for alike in _by_title(others).values()])
    return _Texts(sample).likeness(description, own) is None


class _Texts:
    """Compares descriptions by runs of three words. A sample has postings of one board, one for each title."""

    def __init__(self, *samples: list[Record]) -> None:
        self._samples, self._cache = samples, dict[str, Phrases]()

    def likeness(self, new: str, old: str) -> float | None:
        """Return how alike two descriptions are, from 0 to 1, or None if they describe different jobs."""
        if new == old:
            return 1
        whole = self._phrases(new), self._phrases(old)
        own = [phrases - self._boilerplate for phrases in whole]
        one, other = own if min(map(len, own)) >= MIN_OWN_PHRASES else whole
        # One ATS may add whole sections, such as the benefits, that another leaves out.
        if len(one & other) < MIN_SHARED_TEXT * min(len(one), len(other)):
            return None
        return len(whole[0] & whole[1]) / len(whole[0] | whole[1])

    def forget(self) -> None:
        """Free the memory that the compared descriptions take."""
        self._cache.clear()

    @cached_property
    def _boilerplate(self) -> Phrases:
        found = Phrases()
        for sample in self._samples:
            texts = list(islice(filter(None, map(_description, sample)), MAX_BOILERPLATE_SAMPLE))
            counts = Counter(chain.from_iterable(map(self._phrases, texts)))
            found |= {phrase for phrase, count in counts.items() if count > max(1, len(texts) / 2)}
        return found

    def _phrases(self, markup: str) -> Phrases:
        if markup not in self._cache:
            words = re.findall(r"\w+", html_to_text(markup).casefold())
            self._cache[markup] = set(zip(words, words[1:], words[2:], strict=False)) or {tuple(words)}
        return self._cache[markup]


def _pair_namesakes(rows: list[Record], stored: list[Record], texts: _Texts) -> Iterator[Pair]:
    """Pair the rows and postings of one title, the most alike first."""
    taken: set[str] = set()
    limit = max(MIN_CANDIDATES, min(MAX_CANDIDATES, MAX_COMPARISONS // len(rows)))
    while True:
        free_rows, free = ([each for each in side if each.id not in taken] for side in (rows, stored))
        scored = [(like, pair) for pair in _candidates(free_rows, free, limit) if (like := _likeness(pair, texts))]
        scored.sort(key=lambda each: each[0], reverse=True)
        for likeness, group in groupby(scored, key=lambda each: each[0]):
            tied = [pair for _, pair in group if pair.new.id not in taken and pair.old.id not in taken]
            doubtful = set() if likeness.text else _doubtful(tied)
            taken |= doubtful
            for pair in tied:
                if pair.new.id not in taken and pair.old.id not in taken:
                    taken |= {pair.new.id, pair.old.id}
                    yield pair._replace(has_same_text=bool(likeness.text))
        if not scored or len(free) <= limit:
            texts.forget()
            return


def _doubtful(tied: list[Pair]) -> set[str]:
    """Return the ids of decided postings that nothing ties to one row. A guess could hide a job that the user wants."""
    decisions, rows, twins = defaultdict(set), defaultdict(set), defaultdict(set)
    for pair in tied:
        decisions[pair.new.id].add(pair.old.decision)
        rows[pair.old.id].add(pair.new.id)
        twins[pair.new.id].add(pair.old.id)
    return {
        old.id
        for new, old, _ in tied
        if old.decision and (len(decisions[new.id]) > 1 or len(rows[old.id]) > len(twins[new.id]))
    }


def _candidates(rows: list[Record], stored: list[Record], limit: int) -> Iterator[Pair]:
    """Yield each row with the `limit` postings that are most likely to be the same job."""
    index = defaultdict[Hashable, list[Record]](list)
    for record in stored:
        for key in _keys(record):
            index[key].append(record)
    asked = Counter[Hashable]()
    for row in rows:
        alike: dict[str, Record] = {}
        for key in dict.fromkeys(_keys(row)):
            # Rows that look alike each get another part of a long list, so that one round pairs them all.
            start = max(0, min(asked[key], len(index[key]) - limit))
            asked[key] += 1
            if len(alike) < limit:
                alike |= {old.id: old for old in index[key][start : start + limit]}
        yield from (Pair(row, old) for old in islice(alike.values(), limit))


def _keys(record: Record) -> list[Hashable]:
    places, text = _places(record), _description(record)
    cities = [place.city for place in record.facts.places if place.city]
    return [(places, text), (places, record.posting.posted_at), _label(record), places, *cities, text, "any"]


def _likeness(pair: Pair, texts: _Texts) -> _Likeness | None:
    """Return what the two have in common, or None if they are different jobs."""
    new, old, _ = pair
    same_place = _label(new) == _label(old) or _places(new) == _places(old)
    near = [(one, other) for one in new.facts.places for other in old.facts.places if _may_be_one(one, other)]
    if not (same_place or near) and new.facts.places and old.facts.places:
        return None
    new_text, old_text = _description(new), _description(old)
    text = texts.likeness(new_text, old_text) if new_text and old_text else 0
    if text is None or not (text or same_place or any(one.city and other.city for one, other in near)):
        return None
    shorter, longer = sorted((new.posting.source_id, old.posting.source_id), key=len)
    same_number = bool(re.search(rf"(?<!\d){re.escape(shorter)}(?!\d)", longer)) if shorter in longer else False
    fields = ("location", "department", "employment_type", "pay", "workplace")
    same_fields = sum(getattr(new.posting, name) == getattr(old.posting, name) for name in fields)
    return _Likeness(same_place, text, same_number, keeps_its_date(pair), same_fields)


def _may_be_one(one: Place, other: Place) -> bool:
    """Return whether two places agree as far as both are known, as "Tulsa" and "Oklahoma, United States" do."""
    parts = (one.country, other.country), (one.region, other.region), (one.city, other.city)
    return all(first == second for first, second in parts if first and second)


def _by_title(records: Iterable[Record]) -> dict[str, list[Record]]:
    found = defaultdict(list)
    for record in records:
        found[normalise(record.posting.title)].append(record)
    return found


def _description(record: Record) -> str | None:
    return None if record.posting.is_excerpt else record.posting.description_html


def _label(record: Record) -> Hashable:
    return frozenset(map(normalise, (record.posting.location or "").split(";")))


def _places(record: Record) -> Hashable:
    """Return a posting's places in a form that is the same for "Tulsa, OK" and "Tulsa, Oklahoma, United States"."""
    places = record.facts.places
    return frozenset(
        (each.country, each.region, each.city) if each.country else normalise(each.text) for each in places
    )
