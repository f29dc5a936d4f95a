"""Which of one employer's postings, whose titles agree, are one offer."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from jobspiders.insights.vectors import Vectors, bag, telling_tokens
from jobspiders.items import Kind
from jobspiders.parsing.text import html_to_text
from jobspiders.parsing.urls import address
from jobspiders.rules.identity import normalise
from jobspiders.store.clusters import Candidate
from jobspiders.store.statements import chunks

Cluster = list[Candidate]
Loader = Callable[[Iterable[str]], dict[str, str]]  # descriptions by text id

# These three keep the work in proportion for an employer with thousands of texts under one title.
TEXTS_COMPARED = 500
CLUSTERS_TRIED = 3
MEMBERS_READ = 4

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
    text: str

    @cached_property
    def sentences(self) -> set[str]:
        return {sentence.strip(" .!?•*-") for sentence in _SENTENCE_END.split(self.text.casefold())}


@dataclass(frozen=True)
class Joiner:
    vectors: Vectors
    threshold: float

    def clusters(self, block: list[Candidate], load: Loader) -> list[Cluster]:
        """Each begins with the posting that it is named after.

        Postings are placed in the order in which they came, so that a new one leaves the clusters as they were.
        Mail comes last, and so has no bearing on what is published.
        """
        siblings, bare = dict[str, Cluster](), []
        for each in sorted(block, key=lambda each: (each.kind is Kind.MAIL, each.first_seen_at, each.id)):
            if each.sibling_key and each.kind is not Kind.MAIL:  # mail holds a teaser at most
                siblings.setdefault(each.sibling_key, []).append(each)
            else:
                bare.append(each)
        found = [cluster for some in chunks(siblings.values(), TEXTS_COMPARED) for cluster in self._by_text(some, load)]
        return _by_place(found, bare) if bare else found

    def _by_text(self, siblings: list[Cluster], load: Loader) -> list[Cluster]:
        if len(siblings) == 1:
            return siblings
        text_ids = [next((each.text_id for each in group if each.text_id), "") for group in siblings]
        markup = load(text_ids)
        texts = [_Text(group, html_to_text(markup.get(key, ""))) for group, key in zip(siblings, text_ids, strict=True)]
        vectors = self.vectors.of([each.text for each in texts])
        cosines = np.einsum("ik,jk->ij", vectors, vectors)  # `@` wakes BLAS threads, which then spin on every core
        # Row n holds each text's least cosine with the members of cluster n, so a chain cannot merge its ends.
        least = np.empty((len(texts), len(texts)), np.float32)
        found: list[list[_Text]] = []
        for at, text in enumerate(texts):
            nearest = self._nearest(least[: len(found), at]) if text.text else ()
            number = next((number for number in nearest if _belongs(text, found[number])), None)
            if number is None:
                least[len(found)] = cosines[at] if text.text else 0
                found.append([text])
            else:
                np.minimum(least[number], cosines[at], out=least[number])
                found[number].append(text)
        return [[posting for text in cluster for posting in text.postings] for cluster in found]

    def _nearest(self, cosines: np.ndarray) -> Iterator[int]:
        best = np.argsort(-cosines, kind="stable")[:CLUSTERS_TRIED]
        return (int(number) for number in best if cosines[number] >= self.threshold - 1e-6)


def _belongs(text: _Text, cluster: list[_Text]) -> bool:
    return all(_same_terms(text.postings[0], other.postings[0]) for other in cluster) and not any(
        _other_work(text, other) for other in cluster[:MEMBERS_READ]
    )


def _same_terms(one: Candidate, other: Candidate) -> bool:
    """A title may leave out the level, season or hours. What only one of the two states is no difference."""
    a, b = one.facts, other.facts
    if a.years is not None and b.years is not None and abs(a.years - b.years) >= YEARS_TO_A_LEVEL:
        return False
    stated = (a.seniority, b.seniority), (a.season, b.season), (a.employment_type, b.employment_type)
    return all(mine == theirs or mine is None or theirs is None for mine, theirs in stated)


def _other_work(one: _Text, other: _Text) -> bool:
    """Boilerplate can make any two texts alike, so this looks only at what each has and the other lacks."""
    a, b = one.postings[0], other.postings[0]
    mine, theirs = set(a.facts.skills_extended), set(b.facts.skills_extended)
    if min(len(mine - theirs), len(theirs - mine)) >= OWN_SKILLS:
        return True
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
