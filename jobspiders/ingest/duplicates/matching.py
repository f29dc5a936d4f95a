"""Which of one employer's postings, whose titles agree, are one offer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import chain, islice

from jobspiders.ingest.duplicates.differences import Text, is_copy, other_work, same_facts, same_terms, site, terms
from jobspiders.ingest.duplicates.vectors import Vectors
from jobspiders.items import Kind
from jobspiders.parsing.titles.words import territories
from jobspiders.rules.identity import normalise
from jobspiders.store.duplicates import Candidate
from jobspiders.store.statements import chunks

Cluster = list[Candidate]
Circle = list[Cluster]  # wordings that only their texts can tell apart, each as the siblings that have it
Loader = Callable[[Iterable[str]], dict[str, str]]  # descriptions by text id

TEXTS_LOADED = 200
# These three keep the work in proportion for an employer with thousands of texts under one title.
TEXTS_COMPARED = 500
CLUSTERS_TRIED = 3
MEMBERS_READ = 4

COSINE_OF_A_COPY = 0.95


@dataclass(frozen=True)
class Joiner:
    vectors: Vectors
    threshold: float

    def clusters(self, blocks: list[list[Candidate]], load: Loader) -> Iterator[Cluster]:
        """Each begins with the posting that it is named after. The only texts loaded are those that decide."""
        plans = [_plan(block) for block in blocks]
        wanted = (_text_id(each) for circles, _ in plans for circle in circles if len(circle) > 1 for each in circle)
        markup = _in_order(wanted, load)
        for circles, bare in plans:
            found = [cluster for circle in circles for cluster in self._by_text(circle, markup)]
            yield from _by_place(found, bare) if bare else found

    def _by_text(self, circle: Circle, markup: Iterator[str]) -> list[Cluster]:
        if len(circle) == 1:
            return circle
        texts = self._without_copies([Text(siblings, next(markup)) for siblings in circle])
        found = self._by_cosine(texts) if len(texts) > 1 else [texts]
        return [[posting for text in cluster for posting in text.postings] for cluster in found]

    def _without_copies(self, texts: list[Text]) -> list[Text]:
        """A text that copies an earlier one, and has the same facts, goes where that one does, unread."""
        kept, by_facts, cosine = [], dict[object, list[Text]](), max(self.threshold, COSINE_OF_A_COPY)
        for text in texts:
            facts = text.postings[0].facts
            peers = by_facts.setdefault((facts.years, facts.skills_extended, *terms(facts)), [])
            copied = (each for each in peers[:MEMBERS_READ] if is_copy(each, text, cosine))
            if original := next(copied, None):
                original.postings += text.postings
            else:
                peers.append(text)
                kept.append(text)
        return kept

    def _by_cosine(self, texts: list[Text]) -> list[list[Text]]:
        found: list[list[int]] = []
        for at, row in enumerate(self.vectors.cosines([each.plain for each in texts])):
            # The least with any member counts, so that a chain cannot merge its ends.
            least = [min(map(row.__getitem__, members)) for members in found]
            best = nlargest(CLUSTERS_TRIED, range(len(found)), least.__getitem__)
            near = (found[number] for number in best if least[number] >= self.threshold - 1e-6)
            if members := next((each for each in near if _belongs(texts[at], [texts[n] for n in each])), None):
                members.append(at)
            else:
                found.append([at])
        return [[texts[at] for at in members] for members in found]


def _plan(block: list[Candidate]) -> tuple[list[Circle], list[Candidate]]:
    """The circles of those with a text, and the others.

    Postings are placed in the order in which they came, so that a new one leaves the clusters as they were.
    Mail comes last, and so has no bearing on what is published.
    """
    siblings, bare = dict[str, Cluster](), []
    for each in sorted(block, key=lambda each: (each.kind is Kind.MAIL, each.first_seen_at, each.id)):
        if each.sibling_key and each.kind is not Kind.MAIL:  # mail holds a teaser at most
            siblings.setdefault(each.sibling_key, []).append(each)
        else:
            bare.append(each)
    return [circle for some in chunks(siblings.values(), TEXTS_COMPARED) for circle in _circles(some)], bare


def _circles(wordings: list[Cluster]) -> list[Circle]:
    """Parts the wordings as far as their facts alone can."""
    circles: list[list[int]] = []
    for at, (posting, *_) in enumerate(wordings):
        near = [circle for circle in circles if any(same_facts(posting, wordings[other][0]) for other in circle)]
        circles = [*(circle for circle in circles if circle not in near), sorted(chain([at], *near))]
    return [[wordings[at] for at in circle] for circle in circles]


def _text_id(siblings: Cluster) -> str:
    return next((each.text_id for each in siblings if each.text_id), "")


def _in_order(text_ids: Iterable[str], load: Loader) -> Iterator[str]:
    for chunk in chunks(text_ids, TEXTS_LOADED):
        loaded = load(chunk)
        yield from (loaded.get(text_id, "") for text_id in chunk)


def _belongs(text: Text, cluster: list[Text]) -> bool:
    return (
        bool(text.plain and cluster[0].plain)
        and all(same_facts(text.postings[0], other.postings[0]) for other in cluster)
        and not any(other_work(text, other) for other in cluster[:MEMBERS_READ])
    )


def _by_place(clusters: list[Cluster], bare: list[Candidate]) -> list[Cluster]:
    """A posting without text joins where exactly one cluster is in its place, and has nothing from its site.

    Two postings on one site are two openings, for all that a title and a place can tell.
    """
    in_place, sites = dict[str, set[int]](), [{site(each) for each in cluster} for cluster in clusters]
    for at, cluster in enumerate(clusters):
        for place in {place for each in cluster for place in _places(each)}:
            in_place.setdefault(place, set()).add(at)
    for posting in bare:
        near = {number for place in _places(posting) for number in islice(in_place.get(place, ()), 2)}
        number = near.pop() if len(near) == 1 else None
        if number is None or site(posting) in sites[number] or not _may_be(posting, clusters[number][0]):
            for place in _places(posting):
                in_place.setdefault(place, set()).add(len(clusters))
            clusters.append([posting])
            sites.append({site(posting)})
        else:
            clusters[number].append(posting)
            sites[number].add(site(posting))
    return clusters


def _may_be(bare: Candidate, other: Candidate) -> bool:
    """Without a text, "Remote" in Texas and "Remote" in Ohio are not known to be one job."""
    return same_terms(bare, other) and not all(territories([(each.title, each.location) for each in (bare, other)]))


def _places(posting: Candidate) -> set[str]:
    places = (
        f"{place.country}/{place.city or place.region or ''}" if place.country else normalise(place.text)
        for place in posting.facts.places
    )
    return set(filter(None, (*places, normalise(posting.location or ""))))
