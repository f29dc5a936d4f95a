"""Decides which postings in a block (one employer or all agencies, and matching titles) advertise the same job."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import chain, islice

from jobspiders.ingest.duplicates.agencies import Group, Loader, by_advertiser, join_advertisers
from jobspiders.ingest.duplicates.differences import (
    Text,
    describes_other_work,
    is_copy,
    is_excerpt,
    is_rewording,
    is_translation,
    same_facts,
    same_terms,
    site,
    terms,
)
from jobspiders.ingest.duplicates.place_words import place_keys
from jobspiders.ingest.duplicates.vectors import Vectors
from jobspiders.items import Kind
from jobspiders.parsing.titles.canonical import territories
from jobspiders.store.duplicates import Candidate
from jobspiders.store.statements import chunks

Bucket = list[Group]  # sets of siblings whose facts agree, so that their descriptions must be compared

TEXT_BATCH_SIZE = 200
# These three limit the work for an employer with thousands of descriptions under one title.
MAX_TEXTS_COMPARED = 500
MAX_GROUPS_TRIED = 3
MAX_MEMBERS_READ = 4

MIN_COPY_COSINE = 0.95
MIN_SHARED_WORDS = 0.85  # the share of a shortened description's words that the whole one has too


@dataclass(frozen=True)
class Matcher:
    """Groups postings by their facts first, then by the similarity of their descriptions, and then by place."""

    vectors: Vectors
    threshold: float

    def groups(self, blocks: list[list[Candidate]], load: Loader) -> Iterator[Group]:
        """Yield the duplicate groups of these blocks. A group takes its id from its first posting.

        Only the descriptions that have to be compared are loaded.
        """
        plans = [[_split_block(own) for own in by_advertiser(block)] for block in blocks]
        compared = (bucket for plan in plans for buckets, _ in plan for bucket in buckets if len(bucket) > 1)
        markup = _in_order((_text_id(each) for bucket in compared for each in bucket), load)
        for plan in plans:
            found = []
            for buckets, textless in plan:
                own = [group for bucket in buckets for group in self._by_text(bucket, markup)]
                found += _by_place(own, textless) if textless else own
            yield from join_advertisers(found, load) if len(plan) > 1 else found

    def _by_text(self, bucket: Bucket, markup: Iterator[str]) -> list[Group]:
        if len(bucket) == 1:
            return bucket
        texts = self._without_copies([Text(siblings, next(markup)) for siblings in bucket])
        found = self._by_cosine(texts) if len(texts) > 1 else [texts]
        if len(found) > 1 and self.threshold < 1:
            found = _with_shortened(_with_translations(found))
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
            near = (found[n] for n in best if all(self._is_near(row[m], texts[at], texts[m]) for m in found[n]))
            if members := next((each for each in near if _belongs(texts[at], [texts[n] for n in each])), None):
                members.append(at)
            else:
                found.append([at])
        return [[texts[at] for at in members] for members in found]

    def _is_near(self, cosine: float, one: Text, other: Text) -> bool:
        """Return whether two descriptions are similar enough. An excerpt or a rewording may be twice as far."""
        distance, limit = 1 - cosine - 1e-6, 1 - self.threshold
        return distance <= limit or (distance <= 2 * limit and (is_excerpt(one, other) or is_rewording(one, other)))


def _with_translations(groups: list[list[Text]]) -> list[list[Text]]:
    """Join the groups that translate one another. If a language has two groups, neither is known to be the one."""
    languages = Counter(group[0].language for group in groups)
    kept: list[list[Text]] = []
    originals: list[list[Text]] = []
    for group in groups:
        if group[0].language and languages[group[0].language] == 1:
            if original := next((each for each in originals if is_translation(each[0], group[0])), None):
                original += group
                continue
            originals.append(group)
        kept.append(group)
    return kept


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


def _with_shortened(groups: list[list[Text]]) -> list[list[Text]]:
    """Move a job site's posting into the group of its employer's, if it is the same but for a shorter description.

    That must be the employer's only such group in its place, and hold no other posting from the site.
    """
    members = [[posting for text in group for posting in text.postings] for group in groups]
    employers = [at for at, group in enumerate(members) if any(each.kind.is_employers_own for each in group)]
    for at, (posting, *others) in enumerate(members):
        if others or posting.kind is not Kind.WINDOW:
            continue
        places = place_keys(posting)
        near = [number for number in employers if any(places & place_keys(each) for each in members[number])]
        is_only_one = len(near) == 1 and site(posting) not in map(site, members[near[0]])
        if is_only_one and _is_part(groups[at][0], groups[near[0]][0]) and _belongs(groups[at][0], groups[near[0]]):
            groups[near[0]].append(groups[at].pop())
            members[near[0]].append(posting)
    return [group for group in groups if group]


def _is_part(part: Text, whole: Text) -> bool:
    """Return whether a description is clearly shorter than another, and has few words that the other lacks."""
    words, others = (set(re.findall(r"\w+", text.plain.casefold())) for text in (part, whole))
    return len(words) < MIN_SHARED_WORDS * len(others) and len(words & others) >= MIN_SHARED_WORDS * len(words)


def _by_place(groups: list[Group], textless: list[Candidate]) -> list[Group]:
    """Add each posting without a description to a group, or start a new group for it.

    It joins only if exactly one group is in its place, and that group has no posting from the same site. Two postings
    on one site count as two openings.
    """
    in_place, sites = dict[str, set[int]](), [{site(each) for each in group} for group in groups]
    for at, group in enumerate(groups):
        for place in {place for each in group for place in place_keys(each)}:
            in_place.setdefault(place, set()).add(at)
    for posting in textless:
        near = {number for place in place_keys(posting) for number in islice(in_place.get(place, ()), 2)}
        number = near.pop() if len(near) == 1 else None
        if number is None or site(posting) in sites[number] or not _could_be_same_job(posting, groups[number][0]):
            for place in place_keys(posting):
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
