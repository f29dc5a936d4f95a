"""The states of a stored posting, and the transitions between them.

A posting's state has five independent parts.

Facts (`facts_pending`)
    A new posting that the profile rejects by its title is stored without its facts, since most are never opened.
    pending -> extracted   in memory, whenever it is loaded: `store.postings.with_facts`
    pending -> saved       it passes a changed profile, is revised, or is decided on; or all are: `ingest.deferred`

Description (`description_pending`, `text_failures`, `text_failed_at`)
    pending -> fetched     a detail request succeeds: `mark_description_fetched`
    pending -> pending     a detail request fails, and will be repeated: `record_description_failure`
    pending -> given up    the same, for the `MAX_DESCRIPTION_FAILURES`th time
    any -> as a new row    the board's row changes: `reset_description`

Filter and score (`filtered`, `verdict`, `claude_score`, `backlog`)
    any -> filtered out, or unscored      the posting or the profile changes: `set_filter_result`
    any -> filtered out                   it becomes too old, or its season ends: `ingest.refresh`
    unscored -> waiting                   it needs Claude's score: `scoring.verdicts`
    unscored, waiting -> queued, linkedin, pending or dismissed     it is scored: `scoring.verdicts`
    Claude's score is kept through these, until the posting is rewritten: `clear_claude_score`
    A posting that only a changed profile lets in is not news: `mark_backlog_if_rejected`

Listing (`delisted_at`, `delisted_reason`, `closed_at`)
    listed <-> closed, removed or unchecked     its sightings change: `rules.closure.set_listed`

User (`shown_at`, `sent_at`, `decision`)
    A match is shown by one run and sent in one digest, and neither is ever undone: `inherit_announcements`
    Only the user sets or clears a decision, directly or through the ledger: `triage.decisions`
"""

from datetime import datetime

from jobspiders.items import Record

MAX_DESCRIPTION_FAILURES = 5
DESCRIPTION_FIELDS = ("description_pending", "text_failures", "text_failed_at")


def mark_description_fetched(record: Record) -> None:
    record.description_pending, record.text_failed_at = False, None


def record_description_failure(record: Record, failures: int, *, is_temporary: bool, now: datetime) -> None:
    """Add `failures` to the posting's count, and let it be scored without its description.

    After a temporary failure, scoring first waits a while for the next attempt.
    """
    record.text_failures = max(1, record.text_failures + failures)
    record.description_pending = record.text_failures < MAX_DESCRIPTION_FAILURES
    record.text_failed_at = (record.text_failed_at or now) if is_temporary else None


def reset_description(record: Record, *, is_pending: bool) -> None:
    """Forget earlier failures, and set whether the description has to be fetched."""
    record.description_pending, record.text_failures = is_pending, 0


def set_filter_result(
    record: Record, rejection: str | None, profile_hash: str, recheck_at: datetime | None = None
) -> None:
    """Record why the profile rejects the posting, or None if it passes. The posting becomes unscored."""
    record.filtered, record.profile_hash, record.verdict = rejection, profile_hash, None
    record.recheck_at = None if rejection else recheck_at


def is_match_by_fit(record: Record) -> bool:
    """Return whether the posting is an undecided match whose score is its fit, which falls as it ages."""
    has_other_score = record.claude_score is not None or record.criteria_score is not None
    return record.verdict == "queued" and record.score is not None and not (has_other_score or record.decision)


def clear_claude_score(record: Record) -> None:
    record.claude_score, record.claude_failures = None, 0


def mark_backlog_if_rejected(record: Record) -> None:
    """Mark a posting that is no match so far, so that it is not announced as new if a changed profile accepts it."""
    record.backlog |= bool(record.filtered) or record.verdict in ("pending", "dismissed")


def inherit_announcements(record: Record, duplicate: Record) -> None:
    """Count the posting as shown and sent if the duplicate that is merged into it was."""
    record.shown_at, record.sent_at = record.shown_at or duplicate.shown_at, record.sent_at or duplicate.sent_at
