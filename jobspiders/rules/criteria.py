"""Score a posting by the criteria in the profile's front matter, and apply the thresholds to any score."""

import math
from typing import NamedTuple

from jobspiders.config.profile import Group, Location, Scoring, Tier
from jobspiders.items import Pay, Posting, Verdict
from jobspiders.parsing.pay.money import format_pay, yearly
from jobspiders.parsing.words import whole_words

QUEUE_SHARE, DISMISS_SHARE = 0.60, 0.35


class Points(NamedTuple):
    """A number of points, and the reason for them."""

    points: float
    reason: str


def score_by_criteria(scoring: Scoring, posting: Posting, text: str, pay: Pay | None) -> Points:
    """Return a posting's total points under the criteria, with a reason that lists what earned them."""
    if excluded := excluded_word(scoring, posting.title):
        return Points(0, f'the title has "{excluded}"')
    everything = "\n".join(filter(None, (posting.title, text, posting.department, posting.location)))
    parts = [_group(group, posting.title, everything) for group in scoring.groups]
    if scoring.location:
        parts.append(_location(scoring.location, everything))
    if scoring.compensation_benchmark:
        parts.append(_pay(pay, scoring.compensation_benchmark / 100, scoring.compensation_weight))
    reasons = [f"{part.reason} +{part.points:g}" for part in parts if part.points]
    return Points(round_half_up(sum(part.points for part in parts)), ", ".join(reasons) or "no criterion is met")


def excluded_word(scoring: Scoring, title: str) -> str | None:
    """Return the words of the title that match the scoring's `exclude_titles`, or None."""
    found = whole_words(scoring.exclude_titles).search(title)
    return found[0] if found else None


def verdict(scoring: Scoring, score: float, full_marks: float) -> Verdict:
    """Return whether a score out of `full_marks` queues the posting, dismisses it, or leaves it to the user."""
    queue, dismiss = scoring.queue_threshold, scoring.dismiss_threshold
    # Thresholds that were set for criteria on a larger scale would never let Claude's 100 through.
    if queue is not None and queue > full_marks and scoring.full_marks > full_marks:
        queue = dismiss = None
    if score >= (round(QUEUE_SHARE * full_marks, 6) if queue is None else queue):
        return "queued"
    return "dismissed" if score < (round(DISMISS_SHARE * full_marks, 6) if dismiss is None else dismiss) else "pending"


def round_half_up(number: float) -> int:
    """Round to a whole number, with halves going up and not to the even number as in `round`."""
    return math.floor(round(number, 6) + 0.5)


def _group(group: Group, title: str, everything: str) -> Points:
    best = Points(0, "")
    for tier in group.tiers or (Tier(group.weight, group.keywords),):
        keywords = whole_words(tier.keywords)
        in_title = keywords.search(title)
        found = in_title or (keywords.search(everything) if group.match == "all" else None)
        points = round_half_up(tier.points * group.title_boost) if in_title and group.title_boost != 1 else tier.points
        if found and min(points, group.weight) > best.points:
            best = Points(min(points, group.weight), f"{group.name} ({found[0]})")
    return best


def _location(location: Location, everything: str) -> Points:
    preferred = whole_words(location.preferred).search(everything)
    if not preferred or whole_words(location.excluded).search(everything):
        return Points(0, "")
    return Points(location.weight, f"location ({preferred[0]})")


def _pay(pay: Pay | None, benchmark: float, weight: float) -> Points:
    in_euros = yearly(pay, "EUR") if pay else None
    if not pay or not in_euros:
        return Points(round_half_up(0.3 * weight), "pay unknown")
    most = in_euros[1] or 0
    points = weight if most >= benchmark else round_half_up(weight / 2) if most >= 0.8 * benchmark else 0
    return Points(points, f"pay ({format_pay(pay)})")
