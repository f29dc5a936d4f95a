"""Says why the user has no matches to review."""

from collections import Counter
from collections.abc import Mapping

from sqlalchemy import Connection

from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.items import READABLE
from jobspiders.store import boards, counts, pending, postings, queue, tuning
from jobspiders.triage.findings import Finding

_SAMPLE = 200  # the latest filtered postings, in which the commonest reason is looked for


def why_empty(home: Home, db: Connection, sizes: Mapping[str, queue.Size]) -> Finding:
    """Return the first step at which jobs stop on their way to the queue. `sizes` has the size of each other list."""
    if sizes["waiting"].entries:
        return Finding("waiting", "Jobs that meet your conditions are waiting for Claude's score.")
    if pending.count_with_verdict(db, None):
        return Finding("waiting_for_text", "Jobs that meet your conditions are waiting for their descriptions.")
    if sizes["linkedin"].entries:
        return Finding("linkedin", "The matches that are left have a link on LinkedIn only.")
    if sizes["snoozed"].entries:
        return Finding("snoozed", "Nothing new is left. The jobs that you snoozed come back by themselves.")
    if tuning.count_matches(db, 1):
        return Finding("decided", "You have decided on every match. New ones appear here when they are found.")
    if sizes["pending"].entries:
        return Finding("pending", "No job is a clear match, but some may fit.")
    if sizes["dismissed"].entries:
        return Finding("dismissed", "Some jobs meet your conditions, but all of them scored low.")
    if sizes["filtered"].entries:
        return _all_filtered(db)
    return _nothing_listed(home, db)


def _all_filtered(db: Connection) -> Finding:
    groups, _ = queue.read(db, queue.Filters("filtered"), 0)
    latest = postings.by_ids(db, (group[0] for group in groups[:_SAMPLE]))
    [(key, _)] = Counter((record.filtered or "").partition(":")[0] for record in latest).most_common(1)
    text = f"Your conditions rule out every open job that was found. “{key.replace('_', ' ')}” does so most often."
    return Finding("filtered", text)


def _nothing_listed(home: Home, db: Connection) -> Finding:
    watched = boards.watched(db)
    if not watched:
        scouting = " Scouting has not found one with a job for you so far." * home.config.scouting.enabled
        return Finding("no_boards", f"No employer is watched yet.{scouting}")
    if unread := sum(board.outcome is None for board in watched):
        return Finding("unread", f"{count(unread, 'board has', 'boards have')} not been read yet.")
    if failing := sum(board.outcome not in READABLE for board in watched):
        return Finding("failing", f"{count(failing, 'board')} of {len(watched):,} could not be read.")
    closed = "Every job that was found has closed." if counts.closed(db) else "Your employers list no jobs at present."
    return Finding("no_jobs", closed)
