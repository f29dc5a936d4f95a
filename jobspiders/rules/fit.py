"""Computes a posting's fit, from 0 to 100, with the reason for it and what the user should check.

The conditions multiply, since a job in the wrong place is not saved by its pay. What only makes a job more attractive
(the user's own words, the pay, a recent date) adds up, and decides the last part of the score.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from jobspiders.rules.checks import Check, Job
from jobspiders.rules.own_words import Interest

ROLE = "roles"
# How much of the score a condition can cost, by its key.
WEIGHTS = {"near": 0.8, "countries": 0.8, "remote": 0.8, "seniority": 0.7, "years_of_experience": 0.7}
DEFAULT_WEIGHT = 0.4
DOUBT_EXPONENT = 1.5  # most postings leave something unsaid, so slight doubts must not add up to a low score
MET_ROLE_EXPONENT = 0.7  # keeps work that is close to a role a match, even if its level is not stated
AVOIDED_FACTOR = 0.55  # for a title that names what the user does not want
NAMED_ROLE_STRENGTH = 0.85  # for work that is only related to the roles, but that the prose asks for
NO_ROLE_FACTOR = 0.7  # for a profile that does not say which work it is after
# The shares of the score that a posting earns beyond meeting every condition.
INTEREST_SHARE, FRESHNESS_SHARE, PAY_SHARE = 0.12, 0.03, 0.01
FRESHNESS_HALF_LIFE = 21  # days
RESCORE_INTERVAL, MIN_FRESHNESS = timedelta(days=7), 0.1
MAX_REASONS = 5
_FIRST_REASONS = (ROLE, "near", "remote", "countries", "seniority")


class Fit(NamedTuple):
    """How well a posting suits the profile."""

    score: float  # from 0 to 100, and not rounded, so that it orders close fits
    reason: str  # such as "Staff RN role · 12 miles away · open to new graduates"
    to_check: tuple[str, ...]  # such as "pay not stated"


def compute_fit(job: Job, checks: Sequence[Check], interest: Interest, *, knows_role: bool) -> Fit:
    """Return the fit of a posting, from its checks and from what it shares with the user's own words."""
    if interest.occupation:
        checks = [_as_wanted(check, interest.occupation) if check.key == ROLE else check for check in checks]
    missing = (
        INTEREST_SHARE * (1 - interest.strength)
        + FRESHNESS_SHARE * (1 - _freshness(job))
        + PAY_SHARE * (job.facts.pay is None)
    )
    score = 100 * (1 - missing)
    for check in checks:
        score *= _factor(check)
    if not knows_role:
        score *= NO_ROLE_FACTOR + (1 - NO_ROLE_FACTOR) * interest.strength
    if interest.avoided:
        score *= AVOIDED_FACTOR
    return Fit(score, _reason(checks, interest), _to_check(job, checks, interest))


def outdated_at(job: Job) -> datetime | None:
    """Return when to compute the fit again because the posting has aged, or None if it can no longer change much."""
    is_dated = job.posting.posted_at or job.posting.posted_before
    return job.now + RESCORE_INTERVAL if is_dated and _freshness(job) > MIN_FRESHNESS else None


def _as_wanted(role: Check, occupation: str) -> Check:
    return Check(ROLE, "met", f"{occupation} role", NAMED_ROLE_STRENGTH) if role.result == "unknown" else role


def _factor(check: Check) -> float:
    if check.key == ROLE:
        return float(check.strength**MET_ROLE_EXPONENT) if check.result == "met" else check.strength
    return 1 - WEIGHTS.get(check.key, DEFAULT_WEIGHT) * float(max(0, 1 - check.strength) ** DOUBT_EXPONENT)


def _freshness(job: Job) -> float:
    """Return 1 for a posting of today, and less as it ages. One without a date counts as middling."""
    posted = job.posting.posted_at or job.posting.posted_before
    return float(0.5 ** (max(0, (job.now - posted).days) / FRESHNESS_HALF_LIFE)) if posted else 0.5


def _reason(checks: Sequence[Check], interest: Interest) -> str:
    met = sorted((check for check in checks if check.result == "met"), key=_reason_order)
    reasons = list(dict.fromkeys(check.words for check in met if check.words))[:MAX_REASONS]
    if interest.shared:
        reasons.append(f"mentions {_listed(interest.shared)}")
    return " · ".join(reasons)


def _reason_order(check: Check) -> int:
    return _FIRST_REASONS.index(check.key) if check.key in _FIRST_REASONS else len(_FIRST_REASONS)


def _to_check(job: Job, checks: Sequence[Check], interest: Interest) -> tuple[str, ...]:
    """Return the doubts, starting with the one that costs most."""
    doubts = [f"you did not want {interest.avoided}"] if interest.avoided else []
    doubts += [check.words for check in sorted(checks, key=_factor) if check.result != "met" and check.words]
    if job.facts.pay is None and any(check.key == ROLE for check in checks):
        doubts.append("pay not stated")
    return tuple(dict.fromkeys(doubts))


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
