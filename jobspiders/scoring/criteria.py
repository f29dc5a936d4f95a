"""Scores postings by the profile's criteria, and turns a score into a verdict."""

from jobspiders.config.profile import Scoring
from jobspiders.home import Home
from jobspiders.items import Record
from jobspiders.parsing.text import html_to_text
from jobspiders.rules import criteria
from jobspiders.scoring.profile_text import describe_profile
from jobspiders.store import pending, postings

BATCH_SIZE = 500
VERDICT_FIELDS = ("verdict", "score", "priority", "reasoning")


def score_pending_by_criteria(home: Home, *, claude_decides: bool) -> None:
    """Score by the criteria every posting that passes the filters, has no verdict, and awaits no description."""
    if home.config.public_index:
        return
    scoring = home.profile.scoring
    with home.store.read() as db:
        waiting = pending.without_verdict(db, 1, wait_for_text=home.config.enrichment.is_on)
    claude_decides = claude_decides and bool(describe_profile(home.profile))  # else Claude is never asked
    while waiting:
        with home.store.write() as db:
            waiting = pending.without_verdict(db, BATCH_SIZE, wait_for_text=home.config.enrichment.is_on)
            for record in postings.with_text(db, waiting) if scoring.full_marks else waiting:
                _score_by_criteria(record, scoring)
                set_verdict(record, scoring, claude_decides=claude_decides)
            postings.save(db, waiting, "criteria_score", *VERDICT_FIELDS)


def set_verdict(record: Record, scoring: Scoring, *, claude_decides: bool) -> None:
    """Set the record's score and verdict from Claude's score, or else the criteria's. With neither, it is queued."""
    if record.claude_score is not None:
        record.score = record.priority = record.claude_score
        record.verdict = criteria.verdict(scoring, record.claude_score, 100)
    elif claude_decides:
        record.score, record.reasoning, record.verdict = None, None, "waiting"
    elif record.criteria_score is not None:
        record.score = record.criteria_score
        record.verdict = criteria.verdict(scoring, record.criteria_score, scoring.full_marks or 100)
    else:
        record.score, record.verdict = None, "queued"
    _hold_back_linkedin(record)


def queue_unscored(record: Record, reason: str) -> None:
    """Queue a posting without a score, and with the reason, so that the user decides on it."""
    record.score, record.reasoning, record.verdict = None, reason, "queued"
    _hold_back_linkedin(record)


def _hold_back_linkedin(record: Record) -> None:
    # LinkedIn needs a login to apply, and usually repeats a posting that has a more direct link.
    if record.verdict == "queued" and record.facts.link and record.facts.link.link_class == "linkedin":
        record.verdict = "linkedin"


def _score_by_criteria(record: Record, scoring: Scoring) -> None:
    record.criteria_score, record.priority, reason = None, 0, None
    if scoring.full_marks or criteria.excluded_word(scoring, record.posting.title):
        text = html_to_text(record.posting.description_html or "")
        points, reason = criteria.score_by_criteria(scoring, record.posting, text, record.facts.pay)
        record.criteria_score, record.priority = int(points), round(100 * points / (scoring.full_marks or 100))
    if record.claude_score is None:
        record.reasoning = reason
