"""Learns from the user's decisions which postings to show earlier. It changes only their order, and hides nothing.

A feature, such as a word of the title or an employer, moves a posting up if it is more common among the starred and
applied postings than in the list itself, and down if it is more common among the skipped ones. A skip with a reason
teaches only about that reason: skipping a job for its place says nothing against its title.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise

from jobspiders.items import APPLIED, Decision, Record
from jobspiders.parsing.pay.money import yearly
from jobspiders.parsing.titles.canonical import parts_of
from jobspiders.rules.identity import company_key

LIKED: frozenset[Decision] = APPLIED | {"starred", "interested"}
MAX_SHIFT = 25.0  # points out of 100
# The points that one kind of feature is worth. All but "skill" are also reasons for a skip.
WEIGHTS = {"role": 40.0, "skill": 10.0, "level": 15.0, "place": 30.0, "company": 10.0, "pay": 5.0}
REASON_POINTS = 20.0
PRIOR_DECISIONS = 3  # keeps the first few decisions from counting as a pattern
MIN_GAIN, FIRST_PAGE = 0.1, 15
PAY_STEP = 1.15  # the ratio between one band of pay and the next
MAX_FEATURES = 30  # of one kind, in one posting


Feature = tuple[str, str | int]  # something that postings can have in common: its kind, and its value
Features = dict[Feature, float]  # with each feature's share of its kind


def reorder(records: Sequence[Record], decided: Sequence[Record]) -> list[Record]:
    """Return the records best first, by their priority and by what the `decided` postings teach."""
    places = order([record.priority for record in records], [features_of(record) for record in records], decided)
    return [records[place] for place in places]


def order(priorities: Sequence[float], features: list[Features], decided: Sequence[Record]) -> list[int]:
    """Return the positions of a list's postings in the learned order, given the priority and the features of each."""
    # Marking one job in ten places is one decision.
    distinct = list({(each.sibling_key or each.id, each.decision, each.skip_reason): each for each in decided}.values())
    points = _points(distinct, features, _gain(distinct, priorities))
    shifts = (sum(points.get(feature, 0) * share for feature, share in each.items()) for each in features)
    ranks = [
        priority + MAX_SHIFT * math.tanh(shift / MAX_SHIFT) for priority, shift in zip(priorities, shifts, strict=True)
    ]
    return sorted(range(len(ranks)), key=lambda place: -ranks[place])


def features_of(record: Record) -> Features:
    """Return a posting's features. Those of one kind share their weight, so a long title counts for no more."""
    facts = record.facts
    pay = yearly(facts.pay, "EUR") if facts.pay else None
    most = pay and (pay[1] or pay[0])
    by_kind: dict[str, Iterable[str | int | None]] = {
        "role": _title_terms(record.posting.title),
        "skill": facts.skills_extended,
        "level": [facts.seniority],
        "place": ["remote"] if facts.remote else (place.city or place.text for place in facts.places),
        "company": [company_key(record.posting.company or "")],
        "pay": [int(math.log(most, PAY_STEP))] if most and most > 1 else [],
    }
    features: Features = {}
    for kind, found in by_kind.items():
        if values := [(kind, value) for value in dict.fromkeys(found) if value][:MAX_FEATURES]:
            features |= dict.fromkeys(values, len(values) ** -0.5)
    return features


@lru_cache(maxsize=2**12)
def _title_terms(title: str) -> tuple[str, ...]:
    """Return the words of a title, and each pair of neighbouring words."""
    return tuple(term for words in parts_of(title) for term in (*words, *map(" ".join, pairwise(words))))


def _gain(decided: Sequence[Record], priorities: Sequence[float]) -> float:
    """Return how much of the weights to use: little, while the user likes what the scores put on the first page."""
    bar = min(priorities[:FIRST_PAGE], default=0)
    disagreements = sum(each.decision == "skipped" or each.priority <= bar for each in decided)
    return MIN_GAIN + (1 - MIN_GAIN) * disagreements / max(1, len(decided))


def _points(decided: Sequence[Record], listed: list[Features], gain: float) -> dict[Feature, float]:
    """Return how many points each feature of the listed postings adds, or takes away."""
    liked = [features_of(each) for each in decided if each.decision in LIKED]
    skips = [each for each in decided if each.decision == "skipped"]
    skipped = [features_of(each) for each in skips if each.skip_reason is None]
    blamed = Counter(chain.from_iterable(_blamed(each) for each in skips if each.skip_reason))
    in_liked, in_skipped, in_list = (Counter(chain(*group)) for group in (liked, skipped, listed))
    # An application that was made elsewhere has no place, and so says nothing for or against one.
    likes, dislikes = (
        Counter(kind for each in group for kind in {kind for kind, _ in each}) for group in (liked, skipped)
    )
    points = {}
    for feature, number in in_list.items():
        usual, kind = number / len(listed), feature[0]
        above_liked = (in_liked[feature] - usual * likes[kind]) / (likes[kind] + PRIOR_DECISIONS)
        above_skipped = (in_skipped[feature] - usual * dislikes[kind]) / (dislikes[kind] + PRIOR_DECISIONS)
        points[feature] = gain * WEIGHTS[kind] * (above_liked - above_skipped)
        if times := blamed[feature]:
            points[feature] -= REASON_POINTS * (1 - usual) * times / (times + in_liked[feature] + 1)
    return points


def _blamed(skipped: Record) -> list[Feature]:
    """Return the features that the reason for a skip speaks against. Too low a pay speaks against any lower one."""
    features: list[Feature] = [(kind, value) for kind, value in features_of(skipped) if kind == skipped.skip_reason]
    if skipped.skip_reason == "pay":
        return [("pay", band) for _, own_band in features for band in range(int(own_band) + 1)]
    return features
