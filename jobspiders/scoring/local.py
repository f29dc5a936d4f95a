"""Gives stored postings their local score: the fit, and the criteria of the profile. Neither needs Claude."""

from jobspiders.home import Home
from jobspiders.scoring.profile_text import describe_profile
from jobspiders.scoring.verdicts import VERDICT_FIELDS
from jobspiders.store import pending, postings

BATCH_SIZE = 500


def score_locally(home: Home, *, claude_decides: bool) -> None:
    """Score every posting that passes the filters, has no verdict, and awaits no description."""
    if home.config.public_index:
        return
    profile, wait_for_text = home.profile, home.config.enrichment.is_on
    with home.store.read() as db:
        if not (records := pending.without_verdict(db, 1, wait_for_text=wait_for_text)):
            return
    from jobspiders.scoring.fit import FitScorer  # slow: it loads the places and the lexicons

    scorer = FitScorer(home)
    claude_decides = claude_decides and bool(describe_profile(profile))  # else Claude is never asked
    while records:
        with home.store.write() as db:
            records = pending.without_verdict(db, BATCH_SIZE, wait_for_text=wait_for_text)
            scorer.score_all(
                postings.with_text(db, records) if scorer.needs_text else records, claude_decides=claude_decides
            )
            postings.save(db, records, "fit", "criteria_score", "recheck_at", *VERDICT_FIELDS)
