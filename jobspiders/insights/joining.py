"""Which of one employer's postings, whose titles agree, are one offer."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import chain, islice

from jobspiders.insights.vectors import Vectors, bag, differ_in_a_phrase, telling_tokens
from jobspiders.items import Kind
from jobspiders.parsing.text import html_to_text
from jobspiders.parsing.urls import address
from jobspiders.rules.identity import normalise
from jobspiders.store.clusters import Candidate, Traits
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
YEARS_TO_A_LEVEL = 3
OWN_SKILLS = 2
OWN_WORDS = 10
# Where each of two texts has this many words of its own, they must be this much alike to be a rewording.
REWORDING = ((15, 0.25), (150, 0.85))
# One job's pay, benefits and workplace differ from place to place.
_LOCAL_TERMS = re.compile(
    r"""[$€£] | \b(?:salary|pay|paid|compensation|equity|bonus|stipend|allowance|budget|benefits?|perks|insurance
        |coverage|premiums|dependents|medical|dental|pension|401|pto|leave|holidays?|vacation|time\ off|lunch\w*
        |offices?|remote\w*|hybrid|on-?site|based\ in|locat\w+|reloca\w+|resid\w+|visa|provinces?
        |applicants?|candidates?)\b""",
    re.X,
)
_SENTENCE_END = re.compile(r"\n|[.!?] |。")


@dataclass
class _Text:
    """One wording, and the siblings that have it."""

    postings: Cluster
    markup: str

    @cached_property
    def text(self) -> str:
        return html_to_text(self.markup)

    @cached_property
    def sentences(self) -> set[str]:
        return {sentence.strip(" .!?•*-") for sentence in _SENTENCE_END.split(self.text.casefold())}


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
        texts = self._without_copies([_Text(siblings, next(markup)) for siblings in circle])
        found = self._by_cosine(texts) if len(texts) > 1 else [texts]
        return [[posting for text in cluster for posting in text.postings] for cluster in found]

    def _without_copies(self, texts: list[_Text]) -> list[_Text]:
        """A text that differs from an earlier one in a phrase, and in no fact, goes where that one does, unread."""
        kept, by_facts, cosine = [], dict[object, list[_Text]](), max(self.threshold, COSINE_OF_A_COPY)
        for text in texts:
            facts = text.postings[0].facts
            peers = by_facts.setdefault((facts.years, facts.skills_extended, *_terms(facts)), [])
            copied = (each for each in peers[:MEMBERS_READ] if differ_in_a_phrase(each.markup, text.markup, cosine))
            if original := next(copied, None):
                original.postings += text.postings
            else:
                peers.append(text)
                kept.append(text)
        return kept

    def _by_cosine(self, texts: list[_Text]) -> list[list[_Text]]:
        found: list[list[int]] = []
        for at, row in enumerate(self.vectors.cosines([each.text for each in texts])):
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
        near = [circle for circle in circles if any(_same_facts(posting, wordings[other][0]) for other in circle)]
        circles = [*(circle for circle in circles if circle not in near), sorted(chain([at], *near))]
    return [[wordings[at] for at in circle] for circle in circles]


def _text_id(siblings: Cluster) -> str:
    return next((each.text_id for each in siblings if each.text_id), "")


def _in_order(text_ids: Iterable[str], load: Loader) -> Iterator[str]:
    for chunk in chunks(text_ids, TEXTS_LOADED):
        loaded = load(chunk)
        yield from (loaded.get(text_id, "") for text_id in chunk)


def _belongs(text: _Text, cluster: list[_Text]) -> bool:
    return (
        bool(text.text and cluster[0].text)
        and all(_same_facts(text.postings[0], other.postings[0]) for other in cluster)
        and not any(_other_work(text, other) for other in cluster[:MEMBERS_READ])
    )


def _same_facts(one: Candidate, other: Candidate) -> bool:
    mine, theirs = set(one.facts.skills_extended), set(other.facts.skills_extended)
    return min(len(mine - theirs), len(theirs - mine)) < OWN_SKILLS and _same_terms(one, other)


def _same_terms(one: Candidate, other: Candidate) -> bool:
    """A title may leave out the level, season or hours. What only one of the two states is no difference."""
    a, b = one.facts, other.facts
    if a.years is not None and b.years is not None and abs(a.years - b.years) >= YEARS_TO_A_LEVEL:
        return False
    return all(mine == theirs or None in (mine, theirs) for mine, theirs in zip(_terms(a), _terms(b), strict=True))


def _terms(facts: Traits) -> tuple[str | None, ...]:
    return facts.seniority, facts.season, facts.employment_type


def _other_work(one: _Text, other: _Text) -> bool:
    """Boilerplate can make any two texts alike, so this looks only at what each has and the other lacks."""
    a, b = one.postings[0], other.postings[0]
    own = _about_work(one.sentences - other.sentences), _about_work(other.sentences - one.sentences)
    if (words := min(counts.total() for counts in own)) < OWN_WORDS:
        return False
    if a.location == b.location and _site(a) == _site(b):
        return True  # an employer has no cause to list one job twice in one place, in other words
    cosine = bag(own[0]) @ bag(own[1])
    return any(words >= least_words and cosine < least_cosine for least_words, least_cosine in REWORDING)


def _about_work(sentences: set[str]) -> Counter[str]:
    return telling_tokens("\n".join(sentence for sentence in sentences if not _LOCAL_TERMS.search(sentence)))


def _by_place(clusters: list[Cluster], bare: list[Candidate]) -> list[Cluster]:
    """A posting without text joins where exactly one cluster is in its place, and has nothing from its site.

    Two postings on one site are two openings, for all that a title and a place can tell.
    """
    in_place, sites = dict[str, set[int]](), [{_site(each) for each in cluster} for cluster in clusters]
    for at, cluster in enumerate(clusters):
        for place in {place for each in cluster for place in _places(each)}:
            in_place.setdefault(place, set()).add(at)
    for posting in bare:
        near = {number for place in _places(posting) for number in islice(in_place.get(place, ()), 2)}
        number = near.pop() if len(near) == 1 else None
        if number is None or _site(posting) in sites[number] or not _same_terms(posting, clusters[number][0]):
            for place in _places(posting):
                in_place.setdefault(place, set()).add(len(clusters))
            clusters.append([posting])
            sites.append({_site(posting)})
        else:
            clusters[number].append(posting)
            sites[number].add(_site(posting))
    return clusters


def _places(posting: Candidate) -> set[str]:
    places = (
        f"{place.country}/{place.city or place.region or ''}" if place.country else normalise(place.text)
        for place in posting.facts.places
    )
    return set(filter(None, (*places, normalise(posting.location or ""))))


def _site(posting: Candidate) -> str | None:
    at = address(posting.url)
    return at and at.host
