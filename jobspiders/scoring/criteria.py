"""Gives postings their criteria score, and the verdict that follows from whichever score decides."""

from jobspiders.config.profile import Scoring
from jobspiders.home import Home
from jobspiders.items import Record
from jobspiders.parsing.text import html_to_text
from jobspiders.rules import criteria
from jobspiders.scoring.profile_text import wishes
from jobspiders.store import pending, postings

BATCH = 500
VERDICT_FIELDS = ("verdict", "score", "fit", "reasoning")


def weigh_owed(home: Home, *, claude_decides: bool) -> None:
    """Weigh every posting that passes, has no verdict, and is not still to get its text."""
    if home.config.public_index:
        return
    scoring = home.profile.scoring
    with home.store.read() as db:
        waiting = pending.unweighed(db, 1, wait_for_text=home.config.enrichment.is_on)
    claude_decides = claude_decides and bool(wishes(home.profile))  # else Claude is never asked
    while waiting:
        with home.store.write() as db:
            waiting = pending.unweighed(db, BATCH, wait_for_text=home.config.enrichment.is_on)
            for record in postings.with_text(db, waiting) if scoring.full_marks else waiting:
                _weigh(record, scoring)
                conclude(record, scoring, claude_decides=claude_decides)
            postings.save(db, waiting, "criteria_score", *VERDICT_FIELDS)


def conclude(record: Record, scoring: Scoring, *, claude_decides: bool) -> None:
    """Set the record's score and verdict: from Claude's score, else the criteria's; with neither it is queued."""
    if record.claude_score is not None:
        record.score = record.fit = record.claude_score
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
    """Leave it to the user."""
    record.score, record.reasoning, record.verdict = None, reason, "queued"
    _hold_back_linkedin(record)


def _hold_back_linkedin(record: Record) -> None:
    # LinkedIn needs a login to apply, and usually repeats a posting that has a more direct link.
    if record.verdict == "queued" and record.facts.link and record.facts.link.link_class == "linkedin":
        record.verdict = "linkedin"


def _weigh(record: Record, scoring: Scoring) -> None:
    record.criteria_score, record.fit, reason = None, 0, None
    if scoring.full_marks or criteria.excluded_word(scoring, record.posting.title):
        text = html_to_text(record.posting.description_html or "")
        points, reason = criteria.weigh(scoring, record.posting, text, record.facts.pay)
        record.criteria_score, record.fit = int(points), round(100 * points / (scoring.full_marks or 100))
    if record.claude_score is None:
        record.reasoning = reason
