"""Answers "why did I not see this job?" from the store alone, without any request."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.items import Board, Kind, Posting, Record
from jobspiders.parsing.urls import Address, address, without_tracking
from jobspiders.rules.sources import Sources
from jobspiders.store import boards, directory, ledger
from jobspiders.triage import findings, lookup
from jobspiders.triage.findings import Finding, when
from jobspiders.triage.unwatched import scouting_finding


class Explanation(NamedTuple):
    """The stored posting, if there is one, and the findings about it."""

    record: Record | None
    findings: list[Finding]  # the main answer first


def explain(home: Home, db: Connection, reference: str, sources: Callable[[], Sources]) -> Explanation:
    """Explain what happened to a job. `reference` is a stored posting's id, or any URL."""
    if lookup.is_url(reference):
        return _explain_url(home, db, reference, sources())
    return _explain_posting(home, db, lookup.by_id(db, reference))


def unwatched_board(db: Connection, reference: str, sources: Callable[[], Sources]) -> Board | None:
    """Return the employer's board that a URL is on, if that is not watched and no posting is stored for the URL."""
    at = address(reference) if lookup.is_url(reference) else None
    if at is None or lookup.by_url(db, reference, sources()):
        return None
    board = _board_of(db, reference, at, sources())
    return board if board and board.kind is Kind.ATS and not board.watched else None


def _explain_posting(home: Home, db: Connection, record: Record) -> Explanation:
    found = [*findings.queue_status(home, record), *findings.deliveries(db, record), *findings.relatives(db, record)]
    board = boards.by_ids(db, [record.board_id])[record.board_id]
    if board.kind is not Kind.FILE and not record.closed_at and (problem := findings.board_problem(board)):
        found.append(problem)
    return Explanation(record, found)


def _explain_url(home: Home, db: Connection, url: str, sources: Sources) -> Explanation:
    at = address(url)
    if at is None:
        raise InputError(f'"{url}" is neither a web URL nor an id. Paste the job\'s link, in quotes.')
    if record := lookup.by_url(db, url, sources):
        explanation, own = _explain_posting(home, db, record), address(record.posting.url)
        if own and without_tracking(own) != without_tracking(at):
            text = f"This is another URL of {record.id}, which is stored as {record.posting.url}"
            explanation.findings.append(Finding("other_url", text, "Look for it under that link."))
        return explanation
    return Explanation(None, [*_why_not_stored(home, db, url, at, sources), *_applications(db, url, sources)])


def _why_not_stored(home: Home, db: Connection, url: str, at: Address, sources: Sources) -> Iterator[Finding]:
    board = _board_of(db, url, at, sources)
    if board is None:
        yield _no_board(url, sources)
    elif not board.watched:
        yield findings.unwatched(board)
        if board.kind is Kind.ATS and (finding := scouting_finding(home, db, board)):
            yield finding
    else:
        start_pages = filter(None, map(address, (board.url, board.careers_url or "")))
        is_board = not sources.job_at(url) and not at.query and any(_same_path(page, at) for page in start_pages)
        yield findings.board_problem(board) or _absent(board, is_board=is_board)


def _board_of(db: Connection, url: str, at: Address, sources: Sources) -> Board | None:
    """Return the board that the URL is on: as it is stored, or else as an unwatched one."""
    named = sources.board_at(url)
    if named is None and (watched := _board_on_host(db, at, sources)):
        return watched
    if named:
        board: Board | None = directory.by_key(db, named.key) or named
    else:  # a board on its employer's own domain
        board = None if sources.owner(at.host) else directory.on_host(db, at.host)
    return boards.by_keys(db, [board.key]).get(board.key, replace(board, watched=False)) if board else None


def _board_on_host(db: Connection, at: Address, sources: Sources) -> Board | None:
    """Return the watched board that was found on this employer's own site."""
    if sources.owner(at.host):
        return None
    host = at.host.removeprefix("www.")
    sites = ((board, address(board.careers_url or board.url)) for board in boards.watched(db))
    return next((board for board, site in sites if site and site.host.removeprefix("www.") == host), None)


def _same_path(one: Address, other: Address) -> bool:
    return one.path.rstrip("/").casefold() == other.path.rstrip("/").casefold()


def _absent(board: Board, *, is_board: bool) -> Finding:
    read = f"{board.listed:,} listed when it was last read, on {when(board.good_at)}" if board.good_at else "unread"
    if is_board:
        return Finding("not_a_job", f"This is a board, which is watched ({read}).", "Give the URL of one of its jobs.")
    return Finding(
        "not_listed",
        f"Its board, {board.url}, is watched but does not list it ({read}).",
        f"If the job is newer than that, `jobspiders run {board.source}` finds it. Otherwise it is unlisted, "
        "or was taken down before the board was read.",
    )


def _no_board(url: str, sources: Sources) -> Finding:
    link, job = sources.link(Posting("", "", url), ""), sources.job_at(url)
    elsewhere = "Follow its apply link to the employer's own site, and ask again with that URL."
    if link and link.link_class == "linkedin":
        return Finding("linkedin_only", "LinkedIn is not crawled, and no alert mail has brought this job.", elsewhere)
    if link and link.link_class == "aggregator":
        return Finding("aggregator", "This is an aggregator's page, and no source has brought it.", elsewhere)
    if job:
        text = f"It is a {job[0].name} job that no watched board has listed. The URL does not name its board."
    else:
        text = "No watched board has listed this URL, and it does not name a board."
    return Finding("not_watched", text, f"Look for the board behind it: jobspiders boards add {shlex.quote(url)}")


def _applications(db: Connection, url: str, sources: Sources) -> Iterator[Finding]:
    for application in ledger.at_urls(db, [sources.id_at(url) or ""]):
        day = f" of {application.applied_at:%Y-%m-%d}" if application.applied_at else ""
        text = f"Your ledger has an application{day} at this URL, which stands at: {application.stage}."
        yield Finding("in_ledger", text, "`jobspiders ledger list` shows it.")
