"""Decides which postings in a block (one employer, matching titles) advertise the same job."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import chain, islice

from jobspiders.ingest.duplicates.differences import (
    Text,
    describes_other_work,
    is_copy,
    same_facts,
    same_terms,
    site,
    terms,
)
from jobspiders.ingest.duplicates.vectors import Vectors
from jobspiders.items import Kind
from jobspiders.parsing.titles.words import territories
from jobspiders.rules.identity import normalise
from jobspiders.store.duplicates import Candidate
from jobspiders.store.statements import chunks

Group = list[Candidate]
Bucket = list[Group]  # sets of siblings whose facts agree, so that their descriptions must be compared
Loader = Callable[[Iterable[str]], dict[str, str]]  # descriptions by text id

TEXT_BATCH_SIZE = 200
# These three limit the work for an employer with thousands of descriptions under one title.
MAX_TEXTS_COMPARED = 500
MAX_GROUPS_TRIED = 3
MAX_MEMBERS_READ = 4

MIN_COPY_COSINE = 0.95


@dataclass(frozen=True)
class Matcher:
    """Groups postings by their facts first, then by the similarity of their descriptions, and then by place."""

    vectors: Vectors
    threshold: float

    def groups(self, blocks: list[list[Candidate]], load: Loader) -> Iterator[Group]:
        """Yield the duplicate groups of these blocks. A group takes its id from its first posting.

        Only the descriptions that have to be compared are loaded.
        """
        plans = [_split_block(block) for block in blocks]
        wanted = (_text_id(each) for buckets, _ in plans for bucket in buckets if len(bucket) > 1 for each in bucket)
        markup = _in_order(wanted, load)
        for buckets, textless in plans:
            found = [group for bucket in buckets for group in self._by_text(bucket, markup)]
            yield from _by_place(found, textless) if textless else found

    def _by_text(self, bucket: Bucket, markup: Iterator[str]) -> list[Group]:
        if len(bucket) == 1:
            return bucket
        texts = self._without_copies([Text(siblings, next(markup)) for siblings in bucket])
        found = self._by_cosine(texts) if len(texts) > 1 else [texts]
        return [[posting for text in group for posting in text.postings] for group in found]

    def _without_copies(self, texts: list[Text]) -> list[Text]:
        """Merge each description into an earlier one that it copies, if their facts agree, without parsing it."""
        kept, by_facts, cosine = [], dict[object, list[Text]](), max(self.threshold, MIN_COPY_COSINE)
        for text in texts:
            facts = text.postings[0].facts
            peers = by_facts.setdefault((facts.years, facts.skills_extended, *terms(facts)), [])
            copied = (each for each in peers[:MAX_MEMBERS_READ] if is_copy(each, text, cosine))
            if original := next(copied, None):
                original.postings += text.postings
            else:
                peers.append(text)
                kept.append(text)
        return kept

    def _by_cosine(self, texts: list[Text]) -> list[list[Text]]:
        found: list[list[int]] = []
        for at, row in enumerate(self.vectors.cosines([each.plain for each in texts])):
            # The lowest similarity to any member counts, so that a chain of similar texts does not become one group.
            lowest = [min(map(row.__getitem__, members)) for members in found]
            best = nlargest(MAX_GROUPS_TRIED, range(len(found)), lowest.__getitem__)
            near = (found[number] for number in best if lowest[number] >= self.threshold - 1e-6)
            if members := next((each for each in near if _belongs(texts[at], [texts[n] for n in each])), None):
                members.append(at)
            else:
                found.append([at])
        return [[texts[at] for at in members] for members in found]


def _split_block(block: list[Candidate]) -> tuple[list[Bucket], list[Candidate]]:
    """Return the buckets of the postings that have a description, and the postings that have none.

    Postings are taken in the order in which they were first seen, so that a new one leaves the existing groups alone.
    Those from mail come last, so that they cannot affect what is published.
    """
    siblings, textless = dict[str, Group](), []
    for each in sorted(block, key=lambda each: (each.kind is Kind.MAIL, each.first_seen_at, each.id)):
        if each.sibling_key and each.kind is not Kind.MAIL:  # an alert mail has only an excerpt
            siblings.setdefault(each.sibling_key, []).append(each)
        else:
            textless.append(each)
    return [bucket for some in chunks(siblings.values(), MAX_TEXTS_COMPARED) for bucket in _buckets(some)], textless


def _buckets(wordings: list[Group]) -> list[Bucket]:
    """Split sets of siblings into buckets, as far as their facts alone tell them apart."""
    buckets: list[list[int]] = []
    for at, (posting, *_) in enumerate(wordings):
        near = [bucket for bucket in buckets if any(same_facts(posting, wordings[other][0]) for other in bucket)]
        buckets = [*(bucket for bucket in buckets if bucket not in near), sorted(chain([at], *near))]
    return [[wordings[at] for at in bucket] for bucket in buckets]


def _text_id(siblings: Group) -> str:
    return next((each.text_id for each in siblings if each.text_id), "")


def _in_order(text_ids: Iterable[str], load: Loader) -> Iterator[str]:
    for chunk in chunks(text_ids, TEXT_BATCH_SIZE):
        loaded = load(chunk)
        yield from (loaded.get(text_id, "") for text_id in chunk)


def _belongs(text: Text, group: list[Text]) -> bool:
    return (
        bool(text.plain and group[0].plain)
        and all(same_facts(text.postings[0], other.postings[0]) for other in group)
        and not any(describes_other_work(text, other) for other in group[:MAX_MEMBERS_READ])
    )


def _by_place(groups: list[Group], textless: list[Candidate]) -> list[Group]:
    """Add each posting without a description to a group, or start a new group for it.

    It joins only if exactly one group is in its place, and that group has no posting from the same site. Two postings
    on one site count as two openings.
    """
    in_place, sites = dict[str, set[int]](), [{site(each) for each in group} for group in groups]
    for at, group in enumerate(groups):
        for place in {place for each in group for place in _places(each)}:
            in_place.setdefault(place, set()).add(at)
    for posting in textless:
        near = {number for place in _places(posting) for number in islice(in_place.get(place, ()), 2)}
        number = near.pop() if len(near) == 1 else None
        if number is None or site(posting) in sites[number] or not _could_be_same_job(posting, groups[number][0]):
            for place in _places(posting):
                in_place.setdefault(place, set()).add(len(groups))
            groups.append([posting])
            sites.append({site(posting)})
        else:
            groups[number].append(posting)
            sites[number].add(site(posting))
    return groups


def _could_be_same_job(textless: Candidate, other: Candidate) -> bool:
    """Return whether terms and territories agree: "Remote" in Texas and "Remote" in Ohio may be two jobs."""
    return same_terms(textless, other) and not all(
        territories([(each.title, each.location) for each in (textless, other)])
    )


def _places(posting: Candidate) -> set[str]:
    places = (
        f"{place.country}/{place.city or place.region or ''}" if place.country else normalise(place.text)
        for place in posting.facts.places
    )
    return set(filter(None, (*places, normalise(posting.location or ""))))
