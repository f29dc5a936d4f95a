"""The free score, from the criteria in the profile's front matter, and the thresholds on any score."""

import math
from typing import NamedTuple

from jobspiders.config.profile import Group, Location, Scoring, Tier
from jobspiders.items import Pay, Posting, Verdict
from jobspiders.parsing.pay.money import format_pay, yearly
from jobspiders.parsing.words import whole_words

QUEUE_SHARE, DISMISS_SHARE = 0.60, 0.35


class Marks(NamedTuple):
    points: float
    reason: str


def weigh(scoring: Scoring, posting: Posting, text: str, pay: Pay | None) -> Marks:
    if excluded := excluded_word(scoring, posting.title):
        return Marks(0, f'the title has "{excluded}"')
    everything = "\n".join(filter(None, (posting.title, text, posting.department, posting.location)))
    parts = [_group(group, posting.title, everything) for group in scoring.groups]
    if scoring.location:
        parts.append(_location(scoring.location, everything))
    if scoring.compensation_benchmark:
        parts.append(_pay(pay, scoring.compensation_benchmark / 100, scoring.compensation_weight))
    reasons = [f"{part.reason} +{part.points:g}" for part in parts if part.points]
    return Marks(round_half_up(sum(part.points for part in parts)), ", ".join(reasons) or "no criterion is met")


def excluded_word(scoring: Scoring, title: str) -> str | None:
    found = whole_words(scoring.exclude_titles).search(title)
    return found[0] if found else None


def verdict(scoring: Scoring, score: float, full_marks: float) -> Verdict:
    queue, dismiss = scoring.queue_threshold, scoring.dismiss_threshold
    # Thresholds that were set for criteria on a larger scale would never let Claude's 100 through.
    if queue is not None and queue > full_marks and scoring.full_marks > full_marks:
        queue = dismiss = None
    if score >= (round(QUEUE_SHARE * full_marks, 6) if queue is None else queue):
        return "queued"
    return "dismissed" if score < (round(DISMISS_SHARE * full_marks, 6) if dismiss is None else dismiss) else "pending"


def round_half_up(number: float) -> int:
    return math.floor(round(number, 6) + 0.5)


def _group(group: Group, title: str, everything: str) -> Marks:
    best = Marks(0, "")
    for tier in group.tiers or (Tier(group.weight, group.keywords),):
        keywords = whole_words(tier.keywords)
        in_title = keywords.search(title)
        found = in_title or (keywords.search(everything) if group.match == "all" else None)
        points = round_half_up(tier.points * group.title_boost) if in_title and group.title_boost != 1 else tier.points
        if found and min(points, group.weight) > best.points:
            best = Marks(min(points, group.weight), f"{group.name} ({found[0]})")
    return best


def _location(location: Location, everything: str) -> Marks:
    preferred = whole_words(location.preferred).search(everything)
    if not preferred or whole_words(location.excluded).search(everything):
        return Marks(0, "")
    return Marks(location.weight, f"location ({preferred[0]})")


def _pay(pay: Pay | None, benchmark: float, weight: float) -> Marks:
    in_euros = yearly(pay, "EUR") if pay else None
    if not pay or not in_euros:
        return Marks(round_half_up(0.3 * weight), "pay unknown")
    most = in_euros[1] or 0
    points = weight if most >= benchmark else round_half_up(weight / 2) if most >= 0.8 * benchmark else 0
    return Marks(points, f"pay ({format_pay(pay)})")
