"""Finds the stored postings that a listing's new rows continue or repost.

A row continues a posting when its board has changed its ids, or its employer has moved to another ATS. The
posting then keeps its id, and with it the user's decision, note and application and the record of its delivery.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from jobspiders.ingest.pairing import pair_up
from jobspiders.items import Board, Listing, Record, Sighting
from jobspiders.rules import reposts
from jobspiders.rules.closure import MAX_MISSES
from jobspiders.rules.identity import company_key, content_key
from jobspiders.rules.reposts import Pair
from jobspiders.store import boards, identities, postings

MAX_CANDIDATES = 20  # the likeliest predecessors of a repost; a chain can list thousands of one job in one place
MAX_ABANDONED_BOARDS = 10  # the latest ones, which a new board of any name may replace
# The fingerprint of a sighting whose board has changed its ids, until a read reaches the posting's new row.
OLD_ID = "old id"


@dataclass
class Continued:
    """The rows that continue stored postings, and the sightings under the old ids that change as a result."""

    pairs: list[Pair] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)


def renumbered(db: Connection, listing: Listing, rows: list[Record], listed: Collection[str]) -> Continued:
    """Return the new `rows` that are the board's own postings under new ids. `listed` has all of the read's row ids."""
    board, now, kept = listing.board, listing.read_at, len(listed) - len(rows)
    may_begin = len(rows) >= reposts.MIN_RENUMBERED_FOR_EACH_KEPT_ID * kept
    may_continue, is_complete = board.problem == "partial" or bool(listing.earlier), listing.outcome == "ok"
    if not (rows and board.had_postings):
        return Continued()
    if may_begin:
        seen = identities.sightings_on(db, board.id)
    else:
        seen = identities.sightings_on(db, board.id, fingerprint=OLD_ID) if may_continue else []
        seen += listing.changes.absent if is_complete else []
    absent = {each.posting_id: each for each in seen if each.row_id not in listed and not reposts.was_dropped(each)}
    stored = [
        record
        for record in postings.by_ids(db, absent, as_stored=True)
        if not absent[record.id].lost
        or now - reposts.last_listed(record, board, now) <= reposts.MAX_GAP_OF_A_RENUMBERING
    ]
    # Of postings that look alike, those that the board listed last are the ones that it still has.
    stored.sort(key=lambda record: (absent[record.id].lost, absent[record.id].misses))
    pairs = pair_up(db, rows, stored)
    if not reposts.is_renumbering(pairs, new=len(rows), absent=len(stored), kept=kept, is_complete=is_complete):
        awaited = [pair for pair in pairs if absent[pair.old.id].fingerprint == OLD_ID]
        others = [pair for pair in pairs if absent[pair.old.id].fingerprint != OLD_ID]
        pairs, stored = awaited + (reposts.partly_renumbered(others) if is_complete else []), []
    changed = {each.id: replace(absent[each.id], fingerprint=OLD_ID) for each in stored if not is_complete}
    changed |= {old.id: replace(absent[old.id], misses=MAX_MISSES, lost=True, suspended=None) for _, old, _ in pairs}
    return Continued(pairs, list(changed.values()))


def moved(db: Connection, listing: Listing, rows: list[Record], sources: Iterable[str]) -> Continued:
    """Return the new `rows` that the employer's former board listed. `sources` names the sources it may be on."""
    board, found = listing.board, Continued()
    if not rows:
        return found
    partners = identities.boards_sharing_postings(db, board.id)
    for former in _former_boards(db, board, rows, sources, partners):
        seen = {each.posting_id: each for each in identities.sightings_on(db, former.id, unless_on=board.id)}
        for taken in found.pairs:
            seen.pop(taken.old.id, None)
        pairs = _moved_from(db, listing, rows, former, seen, is_under_way=former.id in partners)
        found.pairs += pairs
        # Only the highest kind of board keeps a posting open, so the former board must not outrank the new one.
        found.sightings += [
            replace(seen[old.id], kind=board.kind) for _, old, _ in pairs if former.kind.outranks(board.kind)
        ]
        rows = _without(rows, pairs)
    return found


def link_reposts(db: Connection, rows: list[Record], absent: Collection[str]) -> None:
    """Link each new row to an earlier posting of its content key that is closed, or is among the `absent` ids."""
    candidates = defaultdict[str | None, deque[Record]](lambda: deque(maxlen=MAX_CANDIDATES))
    alike = postings.by_content(
        db, filter(None, (row.content_key for row in rows)), closed_only=not absent, as_stored=True
    )
    for old in sorted(alike, key=lambda old: (bool(old.closed_at) or old.id in absent, old.first_seen_at)):
        candidates[old.content_key].append(old)
    for row in rows:
        row.repost_of = reposts.repost_of(candidates.get(row.content_key, ()), absent)


def _moved_from(
    db: Connection,
    listing: Listing,
    rows: list[Record],
    former: Board,
    seen: dict[str, Sighting],
    *,
    is_under_way: bool,
) -> list[Pair]:
    """Pair rows with the postings of one former board. `is_under_way` says that other jobs are on both boards."""
    board, now = listing.board, listing.read_at
    stored = postings.by_ids(db, seen, as_stored=True)
    gaps = {record.id: now - reposts.last_listed(record, former, now) for record in stored}
    stored = [record for record in stored if gaps[record.id] <= reposts.MAX_GAP_OF_A_MOVE]
    pairs = pair_up(db, rows, (each for each in stored if not reposts.was_dropped(seen[each.id])))
    # Jobs may leave the old board before they reach the new one: a few at a time, or all but "We have moved".
    dropped = pair_up(db, _without(rows, pairs), (each for each in stored if reposts.was_dropped(seen[each.id])))
    recent = [pair for pair in dropped if gaps[pair.old.id] <= reposts.MAX_GAP_OF_A_RENUMBERING]
    if not pairs and len(dropped) >= max(reposts.MIN_MOVED, former.listed + 1):
        pairs = dropped
    elif len(recent) >= reposts.MIN_MOVED:
        pairs += recent
    elif is_under_way:
        pairs += [pair for pair in recent if pair.has_same_text]
    if is_under_way:
        return pairs
    proven = [pair for pair in pairs if pair.has_same_text]
    companies = {company_key(name or "") for name in (board.name, *{row.posting.company for row in rows})}
    names = {company_key(name or "") for name in (former.name, *{pair.old.posting.company for pair in pairs})}
    if not (_share_a_slug(former, board) or (companies & names) - {""}):
        # Under another name, only the descriptions show that it is the same employer.
        is_most = len(pairs) >= reposts.MIN_MOVED and 2 * len(pairs) > max(len(rows), len(stored))
        is_alike = any(one in other or other in one for one in companies - {""} for other in names - {""})
        if len(proven) >= reposts.MIN_MOVED or (is_alike and is_most):
            return pairs
        return proven if is_alike else []
    # Two employers can share a name, so a rare match needs its descriptions to agree.
    overlaps = reposts.is_abandoned(former) or 2 * len(pairs) >= min(len(rows), len(stored))
    return pairs if len(pairs) >= reposts.MIN_MOVED or (overlaps and reposts.is_new(board)) else proven


def _former_boards(
    db: Connection, board: Board, rows: list[Record], sources: Iterable[str], partners: set[int]
) -> list[Board]:
    """Return the boards that this one may replace: those with like postings or a like name, and abandoned ones."""
    keys, ids = {row.content_key for row in rows}, set(partners)
    if reposts.is_new(board):
        # The old ATS may have spelled the company as the board does, and not as these rows do.
        company = board.name
        keys |= {content_key(replace(row.posting, company=company)) for row in rows if row.posting.company != company}
        ids |= {each.id for each in boards.by_keys(db, (Board(name, board.slug, "").key for name in sources)).values()}
        ids |= identities.latest_abandoned_boards(db, MAX_ABANDONED_BOARDS)
    ids |= identities.boards_with_content(db, filter(None, keys))
    ids |= identities.boards_named_like(db, company_key(board.name), board.careers_url)
    return [
        other
        for other in boards.by_ids(db, ids - {board.id}).values()
        if other.kind.is_employers_own and (other.source != board.source or reposts.is_abandoned(other))
    ]


def _share_a_slug(one: Board, other: Board) -> bool:
    return one.slug.casefold() == other.slug.casefold()


def _without(rows: list[Record], pairs: list[Pair]) -> list[Record]:
    paired = {pair.new.id for pair in pairs}
    return [row for row in rows if row.id not in paired]
