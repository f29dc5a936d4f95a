"""Explains what happened to a stored posting or a board, for "why did I not see this job?"."""

import shlex
from collections.abc import Iterator
from datetime import datetime, time
from typing import NamedTuple

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.items import MATCHES, READABLE, Board, Kind, Record, utc_now
from jobspiders.rules import criteria
from jobspiders.rules.visibility import TAKEN_DOWN, is_withheld
from jobspiders.store import digests, listed, postings, queue

MAX_SIBLINGS_NAMED = 10


class Finding(NamedTuple):
    """One part of an explanation: a stable code, a sentence, and what the user can do."""

    code: str
    text: str
    advice: str | None = None


def when(moment: datetime) -> str:
    """Format a time in the user's zone."""
    return f"{moment.astimezone():%Y-%m-%d %H:%M %Z}"


def _day(moment: datetime) -> str:
    """Format a day in the user's zone. A date without a time is stored as midnight UTC, and is not converted."""
    return f"{moment if moment.time() == time() else moment.astimezone():%Y-%m-%d}"


def queue_status(home: Home, record: Record) -> Iterator[Finding]:
    """Yield the reasons why the posting is in the queue, or is not. The main one comes first."""
    if record.decision:
        day = f" on {_day(record.decided_at)}" if record.decided_at else ""
        note = f" Your note: {record.note}" if record.note else ""
        advice = f"`jobspiders mark {record.id} clear` takes that back."
        yield Finding("decided", f"You marked it {record.decision}{day}.{note}", advice)
    if record.delisted_at:
        yield _delisting(home, record)
    if record.filtered == TAKEN_DOWN:
        yield Finding("filtered", "It has been taken down.", "`jobspiders takedown list` shows what to restore.")
    elif record.filtered:
        advice = (
            f"Loosen that filter under `prefilter` in {home.profile_path}; stored postings are filtered again at once."
        )
        text = f"It is {record.filtered}." if is_withheld(record) else f"It was filtered by {record.filtered}."
        yield Finding("filtered", text, advice)
    elif record.verdict in ("linkedin", "pending", "dismissed"):
        yield from _held_back(home, record)
    elif not record.decision and not record.closed_at:
        yield _progress(record)


def _delisting(home: Home, record: Record) -> Finding:
    with home.store.read() as db:
        status = listed.status(db, record, utc_now())
    if status.state == "closed":
        text = f"It closed on {when(status.at)}: its source no longer lists it."
        return Finding("closed", text, "It reopens by itself if it is listed again.")
    text = f"It has not been checked since {_day(status.at)}"
    if status.state == "removed":
        return Finding("removed", f"{text}: you removed its board.", "It returns if you add the board again.")
    return Finding("unchecked", f"{text}: its board has not been read.", "It returns by itself if the board does.")


def deliveries(db: Connection, record: Record) -> Iterator[Finding]:
    """Yield when and how the posting was announced, or that it has not been yet."""
    sendings = [f"{when(sent_at)} by {channel}" for sent_at, channel in digests.sent_in(db, record.id)]
    if record.sent_at and not sendings:
        sendings = [when(record.sent_at)]
    if sendings:
        summary = " It came in a summary, which lists the best and attaches the rest." if record.backlog else ""
        text = f"It was sent in the digest of {' and of '.join(sendings)}.{summary}"
        yield Finding("sent", text, "Look for that message, in the spam folder too.")
    if record.shown_at:
        text = f"`run` reported it on {when(record.shown_at)}."
        yield Finding("shown", text, "`run` reports a match once, and prints only the best; `review` keeps them all.")
    if record.verdict in MATCHES and not (sendings or record.decision or record.closed_at or record.filtered):
        advice = "`jobspiders digest` sends the unsent matches, if config.toml says where to."
        yield Finding("unsent", "It has not been sent in a digest yet.", advice)


def relatives(db: Connection, record: Record) -> Iterator[Finding]:
    """Yield findings about the posting's reposts and siblings."""
    for old in postings.by_ids(db, filter(None, [record.repost_of])):
        decided = f", which you marked {old.decision}" if old.decision else ""
        yield Finding("repost", f"It is a repost of {old.id}{decided}.", f"See that one: jobspiders why {old.id}")
    for new in postings.by_content(db, filter(None, [record.content_key]), closed_only=False):
        if new.repost_of == record.id:
            yield Finding("reposted", f"It was posted again as {new.id}.", f"See that one: jobspiders why {new.id}")
    if siblings := queue.siblings(db, record):
        named = ", ".join(map(_sibling, siblings[:MAX_SIBLINGS_NAMED]))
        more = f" and {len(siblings) - MAX_SIBLINGS_NAMED:,} more" if len(siblings) > MAX_SIBLINGS_NAMED else ""
        advice = "Siblings that match share one entry, so look for it under their places."
        yield Finding("sibling", f"The same job is also listed as {named}{more}.", advice)


def board_problem(board: Board) -> Finding | None:
    """Return why the board's postings may not be arriving, or None if it is healthy."""
    reason = f": {board.reason}" if board.reason else ""
    if not board.watched:
        return unwatched(board)
    if board.outcome is None or board.read_at is None:
        return Finding("not_read", f"Its board, {board.url}, is watched but has not been read yet.", _read_now(board))
    if board.outcome not in READABLE:
        since = when(board.failing_since or board.read_at)
        advice = f"Open the board in a browser. If it has moved, add the new one. {_read_now(board)}"
        return Finding("board_failing", f"Its board, {board.url}, has been failing since {since}{reason}.", advice)
    if board.outcome == "partial" and board.kind.lists_everything:
        text = f"Its board, {board.url}, could be read only in part on {when(board.read_at)}{reason}."
        return Finding("board_partial", text, f"Look through the board itself if this lasts. {_read_now(board)}")
    return None


def unwatched(board: Board) -> Finding:
    """Return the finding that a board is not watched, with the way to watch it."""
    advice = f"Watch it: jobspiders boards add {shlex.quote(board.url)}"
    if board.kind in (Kind.WINDOW, Kind.MAIL):
        advice = f"Turn the source on in config.toml, or read it once: jobspiders run {board.source}"
    return Finding("not_watched", f"Its board, {board.url}, is not watched.", advice)


def _read_now(board: Board) -> str:
    return f"`jobspiders run {board.source}` reads it now."


def _sibling(record: Record) -> str:
    return f"{record.id} ({', '.join(filter(None, (record.posting.location or 'place unknown', record.decision)))})"


def _progress(record: Record) -> Finding:
    if record.verdict == "queued":
        score = "" if record.score is None else f", with the score {record.score}"
        return Finding("queued", f"It is in your queue{score}.", "`jobspiders review` lists it, best first.")
    if record.verdict == "waiting":
        tries = f" Failed attempts so far: {record.claude_failures}." if record.claude_failures else ""
        advice = "`jobspiders score` scores it now; `jobspiders stats` shows whether the daily cap is reached."
        return Finding("waiting_for_claude", f"It passes the filters, and waits for Claude's score.{tries}", advice)
    text = "It passes the filters, and waits for its description to be fetched before it is scored."
    return Finding("waiting_for_text", text, "`jobspiders run` fetches the missing descriptions.")


def _held_back(home: Home, record: Record) -> Iterator[Finding]:
    scoring, by_claude = home.profile.scoring, record.claude_score is not None
    full_marks = 100 if by_claude else scoring.full_marks or 100
    keep = f"`jobspiders mark {record.id} interested` keeps it."
    if record.score is not None and record.verdict in ("pending", "dismissed"):
        scores = range(record.score, int(full_marks) + 1)
        minimum = next((score for score in scores if criteria.verdict(scoring, score, full_marks) == "queued"), None)
        reason = f" Reason: {record.reasoning}" * bool(record.reasoning)
        if by_claude:
            scorer, change = "Claude scored it", "the prose, then `jobspiders rescore`"
        elif record.criteria_score is not None:
            scorer, change = "Your criteria scored it", "the criteria"
        else:
            scorer, change = "Its fit is", "the roles, the other conditions or the prose"
            reason = f" In doubt: {'; '.join(record.to_check)}." if record.to_check else reason
        bar = f"the queue starts at {minimum}" if minimum else "queue_threshold is above full marks"
        yield Finding(
            "scored_low",
            f"{scorer} {record.score} of {full_marks:g}, and {bar}, so it is {record.verdict}.{reason}",
            f"{keep} For more like it, lower queue_threshold in {home.profile_path}, or change {change}.",
        )
    if record.verdict == "linkedin":
        text = "Its only link is on LinkedIn, which needs a login, so it is announced but not queued."
        yield Finding("linkedin_only", text, f"{keep} Watch the employer's own board to get its direct links.")
