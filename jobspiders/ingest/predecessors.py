"""Finds the stored postings that a listing's new rows continue or repost.

A row continues a posting when its board has changed all its ids, or its employer has moved to another ATS. The
posting then keeps its id, and with it the user's decision, note and application and the record of its delivery.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from jobspiders.items import Board, Listing, Record, Sighting
from jobspiders.parsing.text import html_to_text
from jobspiders.rules import reposts
from jobspiders.rules.closure import MAX_MISSES
from jobspiders.rules.identity import company_key, content_key, similarity
from jobspiders.rules.reposts import Pair
from jobspiders.store import boards, identities, postings

MAX_CANDIDATES = 20  # the likeliest predecessors of a repost; a chain can list thousands of one job in one place
MIN_SIMILARITY = 0.5  # of one job's descriptions on two boards that are both live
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
    may_continue = board.problem == "partial" or bool(listing.earlier)
    if not (rows and board.had_postings and (may_begin or may_continue)):
        return Continued()
    seen = identities.sightings_on(db, board.id, fingerprint=None if may_begin else OLD_ID)
    absent = {each.posting_id: each for each in seen if each.row_id not in listed and not reposts.was_dropped(each)}
    stored = [
        record
        for record in postings.by_ids(db, absent)
        if not absent[record.id].lost
        or now - reposts.last_listed(record, board, now) <= reposts.MAX_GAP_OF_A_RENUMBERING
    ]
    # Of postings that look alike, those that the board listed last are the ones that it still has.
    stored.sort(key=lambda record: (absent[record.id].lost, absent[record.id].misses))
    pairs, is_complete = reposts.pair_up(rows, stored), listing.outcome == "ok"
    if not reposts.is_renumbering(pairs, new=len(rows), absent=len(stored), kept=kept, is_complete=is_complete):
        pairs, stored = [pair for pair in pairs if absent[pair.old.id].fingerprint == OLD_ID], []
    changed = {each.id: replace(absent[each.id], fingerprint=OLD_ID) for each in stored if not is_complete}
    changed |= {old.id: replace(absent[old.id], misses=MAX_MISSES, lost=True, suspended=None) for _, old in pairs}
    return Continued(pairs, list(changed.values()))


def moved(db: Connection, listing: Listing, rows: list[Record], sources: Iterable[str]) -> Continued:
    """Return the new `rows` that the employer's former board listed. `sources` names the sources it may be on."""
    board, found = listing.board, Continued()
    companies = {company_key(name or "") for name in (board.name, *{row.posting.company for row in rows})}
    for former in _former_boards(db, board, rows, sources):
        seen = {each.posting_id: each for each in identities.sightings_on(db, former.id, unless_on=board.id)}
        for _, taken in found.pairs:
            seen.pop(taken.id, None)
        stored = [
            record
            for record in postings.by_ids(db, seen)
            if listing.read_at - reposts.last_listed(record, former, listing.read_at) <= reposts.MAX_GAP_OF_A_MOVE
            and (_share_a_slug(former, board) or company_key(record.posting.company or "") in companies)
        ]
        pairs = reposts.pair_up(rows, (each for each in stored if not reposts.was_dropped(seen[each.id])))
        # Some employers empty the old board but for a "We have moved" posting. Its jobs then close one by one.
        if not pairs and len(drained := reposts.pair_up(rows, stored)) >= max(reposts.MIN_MOVED, former.listed + 1):
            pairs = drained
        if not reposts.is_abandoned(former):
            postings.with_text(db, [old for _, old in pairs])
            # Two employers can share a name, so a rare match needs its descriptions to agree.
            overlaps = len(pairs) >= reposts.MIN_MOVED or 2 * len(pairs) >= min(len(rows), len(stored))
            pairs = [pair for pair in pairs if _texts_agree(pair, if_unknown=overlaps)]
        if len(pairs) < reposts.MIN_MOVED and not reposts.is_new(board):
            continue
        found.pairs += pairs
        # Only the highest kind of board keeps a posting open, so the former board must not outrank the new one.
        found.sightings += [
            replace(seen[old.id], kind=board.kind) for _, old in pairs if former.kind.outranks(board.kind)
        ]
        rows = _without(rows, pairs)
    return found


def link_reposts(db: Connection, rows: list[Record], absent: Collection[str]) -> None:
    """Link each new row to an earlier posting of its content key that is closed, or is among the `absent` ids."""
    candidates = defaultdict[str | None, deque[Record]](lambda: deque(maxlen=MAX_CANDIDATES))
    alike = postings.by_content(db, filter(None, (row.content_key for row in rows)), closed_only=not absent)
    for old in sorted(alike, key=lambda old: (bool(old.closed_at) or old.id in absent, old.first_seen_at)):
        candidates[old.content_key].append(old)
    for row in rows:
        row.repost_of = reposts.repost_of(candidates.get(row.content_key, ()), absent)


def _former_boards(db: Connection, board: Board, rows: list[Record], sources: Iterable[str]) -> list[Board]:
    """Return the boards that have a posting like one of `rows`, or this board's slug, and that it may replace."""
    keys, namesakes = {row.content_key for row in rows}, []
    if rows and reposts.is_new(board):
        # The old ATS may have spelled the company as the board does, and not as these rows do.
        keys |= {content_key(replace(row.posting, company=board.name)) for row in rows}
        namesakes = list(boards.by_keys(db, (replace(board, source=name).key for name in sources)).values())
    ids = identities.boards_with_content(db, filter(None, keys)) | {each.id for each in namesakes}
    return [
        other
        for other in boards.by_ids(db, ids - {board.id}).values()
        if other.kind.is_employers_own
        and (reposts.is_new(board) or reposts.is_abandoned(other))
        and (other.source != board.source or reposts.is_abandoned(other))
    ]


def _share_a_slug(one: Board, other: Board) -> bool:
    return one.slug.casefold() == other.slug.casefold()


def _texts_agree(pair: Pair, *, if_unknown: bool) -> bool:
    new, old = (None if each.posting.is_excerpt else each.posting.description_html for each in pair)
    return similarity(html_to_text(new), html_to_text(old)) >= MIN_SIMILARITY if new and old else if_unknown


def _without(rows: list[Record], pairs: list[Pair]) -> list[Record]:
    paired = {pair.new.id for pair in pairs}
    return [row for row in rows if row.id not in paired]
