"""Turns a posting's scores into its verdict. Claude's score decides first, then the criteria, and then the fit."""

from jobspiders.config.profile import Profile
from jobspiders.items import Record, Verdict, utc_now
from jobspiders.rules import criteria
from jobspiders.rules.conditions.timing import past_season

VERDICT_FIELDS = ("verdict", "score", "priority", "reasoning", "to_check")
# No single doubt brings a fit below this. It takes two strong ones, such as other work in an unlikely place.
MIN_MAYBE = 15
NOT_JUDGED = "not yet judged by Claude"


def set_verdict(record: Record, profile: Profile, *, claude_decides: bool) -> None:
    """Set the record's score and verdict. With `claude_decides`, one that Claude has not scored waits for that."""
    if record.claude_score is not None:
        record.score, record.priority = record.claude_score, record.claude_score + record.fit / 1000  # breaks ties
        record.verdict = criteria.verdict(profile.scoring, record.claude_score, 100)
        record.to_check = tuple(each for each in record.to_check if each != NOT_JUDGED)
    elif claude_decides:
        record.score, record.verdict = None, "waiting"
    elif record.criteria_score is not None:
        record.score, record.verdict = record.criteria_score, _local_verdict(record, profile)
    else:
        # Without roles, the fit cannot tell the right work from the wrong, so it only gives the order.
        record.score = record.fit
        record.verdict = _local_verdict(record, profile) if profile.prefilter.roles else "queued"
    _hold_back(record)


def queue_if_strong(record: Record, profile: Profile) -> bool:
    """Queue a posting that waits for Claude if it is a match by its local score, and return whether it was."""
    if _local_verdict(record, profile) != "queued":
        return False
    set_verdict(record, profile, claude_decides=False)
    record.to_check = (NOT_JUDGED, *record.to_check)
    return True


def queue_unscored(record: Record, reason: str) -> None:
    """Queue a posting without a score, and with the reason, so that the user decides on it."""
    record.score, record.reasoning, record.verdict = None, reason, "queued"
    _hold_back(record)


def _local_verdict(record: Record, profile: Profile) -> Verdict:
    scoring = profile.scoring
    if record.criteria_score is not None:
        return criteria.verdict(scoring, record.criteria_score, scoring.full_marks or 100)
    verdict = criteria.verdict(scoring, record.fit, 100)
    is_maybe = verdict == "dismissed" and scoring.dismiss_threshold is None and record.fit >= MIN_MAYBE
    return "pending" if is_maybe else verdict


def _hold_back(record: Record) -> None:
    """Keep a posting out of the queue for a reason that no score outweighs."""
    if record.verdict == "queued" and past_season(record.facts, utc_now()):
        record.verdict = "pending"
    # LinkedIn needs a login to apply, and usually repeats a posting that has a more direct link.
    if record.verdict == "queued" and record.facts.link and record.facts.link.link_class == "linkedin":
        record.verdict = "linkedin"
