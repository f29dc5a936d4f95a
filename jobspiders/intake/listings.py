"""The three steps from a listing to one committed transaction."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.intake import predecessors
from jobspiders.intake.batches import DeferredRows
from jobspiders.intake.closing import settle
from jobspiders.intake.screen import Screen
from jobspiders.items import Board, Facts, Kind, Listing, Posting, Record, utc_now
from jobspiders.parsing.text import html_to_text
from jobspiders.rules import health
from jobspiders.rules.closure import Sighting, count_down
from jobspiders.rules.identity import (
    combine,
    digest,
    fingerprint,
    normalise,
    revise,
    similarity,
    with_detail,
    with_flags,
)
from jobspiders.rules.reposts import is_abandoned
from jobspiders.rules.sources import Sources
from jobspiders.store import boards, identities, ledger, postings, sightings, wishes

MIN_SIMILARITY_TO_KEEP_SCORE = 0.9  # of the description that Claude scored and its new version
_REVISED = (
    *("posting", "board_id", "source", "kind", "alias", "facts", "content_key", "sibling_key", "filtered", "stamp"),
    *("text_id", "text_owed", "text_failures", "verdict", "claude_score", "claude_failures"),
)


@dataclass(repr=False)
class Update:
    """What one listing changes in the store. Each step fills in its part."""

    listing: Listing
    board: Board
    changed: list[Record] = field(default_factory=list)  # rows that are new to this board, or differ
    listed: set[str] = field(default_factory=set)  # the row ids of the read so far, if any row changed
    absent: list[Sighting] = field(default_factory=list)
    added: list[Record] = field(default_factory=list)
    revised: list[Record] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)  # further ids that lead to postings, with the postings' ids
    old_links: dict[str, set[str]] = field(default_factory=dict)  # of the postings that now have another URL
    closed: int = 0

    def __repr__(self) -> str:
        return f"<{self.board.url}: {self.listing.outcome}, {len(self.added)} new, {len(self.revised)} changed>"


class Intake:
    def __init__(self, home: Home, sources: Sources) -> None:
        self.store, self.sources, self.screen = home.store, sources, Screen(home)
        self._deferred = DeferredRows()

    def take(self, listing: Listing) -> Update:
        update = self.compare(listing)
        self.prefilter(update.changed)
        return self.close(self.dedupe(update))

    def compare(self, listing: Listing) -> Update:
        """Find the rows that differ from the last listing. The others cost nothing more."""
        source = self.sources.by_name.get(listing.board.source)
        update = Update(listing, health.after(listing.board, listing, source.least_interval if source else 0))
        if listing.outcome == "unchanged":
            return update
        board, rows = listing.board, self._deferred.with_those_due(listing, self._rows(listing))
        with self.store.read() as db:
            known = sightings.on_board(db, board.id, only=rows if board.kind is Kind.FILE or listing.goes_on else None)
        also_listed = () if listing.goes_on else listing.unreadable + listing.earlier
        row_ids = [*rows, *(self.sources.native_id(board, source_id) for source_id in also_listed)]
        for row_id in row_ids:
            last, row = known.pop(row_id, None), rows.pop(row_id, None)
            if row and (last is None or last.fingerprint != fingerprint(row)):
                if last is None or not self._deferred.defer(listing, row_id, row):
                    update.changed.append(self._record(row_id, row, listing))
            elif last and (last.misses or last.missing_since or last.suspended):
                update.sightings.append(replace(last, misses=0, missing_since=None, suspended=None))
        update.absent = list(known.values())
        if update.changed:
            earlier = listing.earlier if listing.goes_on else ()
            update.listed = {*row_ids, *(self.sources.native_id(board, source_id) for source_id in earlier)}
        return update

    def prefilter(self, records: Iterable[Record]) -> None:
        for record in records:
            self.screen.read(record)

    def dedupe(self, update: Update) -> Update:
        """Tell new postings from known ones, and reposts from both."""
        if not update.changed:
            return update
        with self.store.read() as db:
            ids = [each for row in update.changed for each in (row.id, row.alias) if each]
            stored = postings.by_ids_or_aliases(db, ids)
            postings.with_text(db, list(stored.values()))
            owners = boards.by_ids(db, (record.board_id for record in stored.values()))
            for row in update.changed:
                known = _match(row, stored)
                stored.pop(row.alias or "", None)  # of several rows with one link, only the first joins by it
                mark = fingerprint(row.posting)
                update.sightings.append(Sighting(update.board.id, row.id, (known or row).id, row.kind, mark))
                if known is None:
                    update.added.append(row)
                elif self._merge(known, row, owners[known.board_id]):
                    update.revised.append(known)
            if update.added and update.board.kind >= Kind.PAGE:
                self._continue(db, update, predecessors.renumbered(db, update.listing, update.added, update.listed))
                self._continue(db, update, predecessors.moved(db, update.listing, update.added, self.sources.by_name))
            predecessors.link_reposts(db, update.added, _no_longer_listed(update))
        return update

    def close(self, update: Update) -> Update:
        """Count down what is absent, and commit it all with the board's validator."""
        listing, board = update.listing, update.board
        with self.store.write() as db:
            counted = count_down(update.absent, listing, board, self._expired(db, update))
            lost = sum(sighting.lost for sighting in counted)
            counting = len(update.absent) > lost and board.kind >= Kind.LIST and listing.outcome == "ok"
            if counting or (listing.outcome != "ok" and not all(each.is_active for each in counted)):
                board.validator = None  # a 304 would freeze the countdown, or keep a board that is back closed
            postings.insert(db, update.added)
            postings.save(db, update.revised, *_REVISED)
            sightings.save(db, update.sightings + counted)
            identities.add_aliases(db, update.aliases)
            for record in (each for each in update.revised if each.id in update.old_links):
                identities.relink_applications(db, record.id, update.old_links[record.id], record.link)
            boards.save_state(db, board)
            ledger.join(db, update.added + update.revised, listing.read_at)
            _learn_company(db, board, update.added + [each for each in update.revised if each.id in update.old_links])
            suspended = {each.posting_id for each in update.absent if each.suspended}
            touched = {each.posting_id for each in update.sightings}
            touched |= {each.posting_id for each in counted if not each.is_active or each.posting_id in suspended}
            if unsettled := touched - {record.id for record in update.added}:
                update.closed = settle(db, unsettled, listing.read_at)
        return update

    def complete(self, details: dict[str, Posting]) -> None:
        """Take in postings' own pages, by posting id."""
        with self.store.write() as db:
            records = postings.with_text(db, postings.by_ids(db, details))
            for record in records:
                record.text_owed = False
                self._restate(record, with_detail(record.posting, details[record.id]))
            postings.save(db, records, *_REVISED)
            wishes.remove(db, details)
            for record in records:
                if record.kind is Kind.ATS and not record.alias and record.posting.apply_url:
                    self._join_job_behind(db, record)

    def lose(self, gone: Iterable[Sighting], now: datetime) -> int:
        """Their own pages say that these are gone. Returns how many postings closed."""
        lost = [replace(sighting, lost=True, suspended=None) for sighting in gone]
        with self.store.write() as db:
            sightings.save(db, lost)
            return settle(db, {sighting.posting_id for sighting in lost}, now)

    def _rows(self, listing: Listing) -> dict[str, Posting]:
        rows: dict[str, Posting] = {}
        first_at_page: dict[tuple[str, str], str] = {}
        for posting in listing.postings:
            row_id = self.sources.id_of(listing.board, posting)
            if listing.board.kind < Kind.ATS:  # a page's versions in several languages are one row
                page = self.sources.page_id(posting.url, row_id) or row_id
                title = "" if listing.board.kind is Kind.FILE else posting.title
                row_id = first_at_page.setdefault((page, title), row_id)
            other = rows.get(row_id)
            # Some sites link several jobs to one page.
            if other and other.title != posting.title and Kind.FILE < listing.board.kind < Kind.ATS:
                row_id = row_id if self.sources.job_at(posting.url) else digest(listing.board.key, posting.source_id)
            rows[row_id] = combine(rows[row_id], posting) if row_id in rows else posting
        return rows

    def _record(self, row_id: str, row: Posting, listing: Listing) -> Record:
        board, reader = listing.board, self.sources.by_name.get(listing.board.source)
        link = self.sources.link(row, board.source)
        return Record(
            id=row_id,
            posting=row,
            board_id=board.id,
            source=board.source if reader else (link and link.ats_kind) or board.source,
            kind=board.kind,
            first_seen_at=listing.read_at,
            facts=Facts(link=link),
            alias=self.sources.alias_of(board, row, row_id),
            text_owed=(row.is_excerpt or not row.description_html) and bool(reader and reader.fetches_text()),
            backlog=board.good_at is None and board.kind is not Kind.FILE,
        )

    def _continue(self, db: Connection, update: Update, found: predecessors.Continued) -> None:
        """Have stored postings go on under the rows that replace them, instead of adding those rows as new."""
        if not found.pairs:
            return
        revised = {record.id: record for record in update.revised}
        postings.with_text(db, [old for _, old in found.pairs])
        for row, old in found.pairs:
            update.old_links[old.id] = {old.link, old.posting.url}
            update.aliases |= {each: old.id for each in (row.id, old.alias) if each and each != row.alias}
            old.posting = replace(old.posting, apply_url=None, deadline=None, edition=None)
            self._take_over(old, row)
            revised[old.id] = old
        posting_ids = {row.id: old.id for row, old in found.pairs}
        changed = {each.row_id for each in found.sightings if each.board_id == update.board.id and each.lost}
        marked = {each.row_id: each for each in found.sightings if each.board_id == update.board.id}
        update.added = [row for row in update.added if row.id not in posting_ids]
        update.revised = list(revised.values())
        update.absent = [marked.get(each.row_id, each) for each in update.absent if each.row_id not in changed]
        update.sightings = [replace(e, posting_id=posting_ids.get(e.row_id, e.posting_id)) for e in update.sightings]
        update.sightings += found.sightings

    def _join_job_behind(self, db: Connection, front: Record) -> None:
        """Join a posting to the job that it applies through, where only its detail response has that link."""
        their_boards = boards.by_ids(db, [front.board_id])
        front.alias = self.sources.alias_of(their_boards[front.board_id], front.posting, front.id)
        if front.alias is None:
            return
        behind = postings.by_ids_or_aliases(db, [front.alias]).get(front.alias)
        if behind is None:
            postings.save(db, [front], "alias")
            ledger.join(db, [front], utc_now())
        elif _match(front, {front.alias: behind}) and not (front.decision or front.note):
            if identities.has_application(db, front.id):
                return
            postings.with_text(db, [behind])
            aliases = {each: behind.id for each in (front.id, behind.alias) if each}
            self._merge(behind, front, boards.by_ids(db, [behind.board_id])[behind.board_id])
            behind.alias = front.id
            behind.shown_at, behind.sent_at = behind.shown_at or front.shown_at, behind.sent_at or front.sent_at
            postings.save(db, [behind], *_REVISED, "shown_at", "sent_at")
            identities.absorb(db, front.id, behind.id)
            identities.add_aliases(db, aliases)
            settle(db, [behind.id], utc_now())

    def _take_over(self, known: Record, row: Record) -> None:
        """Make the row's board the one that gives the posting its data."""
        known.board_id, known.source, known.kind = row.board_id, row.source, row.kind
        known.alias = next((each for each in (row.alias, row.id, known.alias) if each and each != known.id), None)
        known.text_owed, known.text_failures, known.facts.link = row.text_owed, 0, row.facts.link
        self._restate(known, revise(known.posting, row.posting))
        if row.text_owed and not row.filtered:
            known.filtered = None  # the text that we have may be out of date, and is fetched again

    def _merge(self, known: Record, row: Record, owner: Board) -> bool:
        """Let `row` say what it may about a known posting. Returns whether that changed anything."""
        abandoned = bool(known.delisted_at) or is_abandoned(owner)
        if row.board_id == known.board_id or row.kind > known.kind or (row.kind is known.kind and abandoned):
            self._take_over(known, row)
            return True
        # One requisition can be posted on sister sites, for other places.
        joined = combine(known.posting, row.posting) if row.kind is known.kind is Kind.ATS else known.posting
        joined = with_flags(joined, row.posting)
        if changed := joined != known.posting:
            self._restate(known, joined)
        if row.kind is Kind.ATS and row.id != known.id and not known.alias:
            known.alias, changed = row.id, True  # so that the front's URL finds it too
        return changed

    def _restate(self, record: Record, posting: Posting) -> None:
        if (record.claude_score is not None or record.claude_failures) and _is_rewritten(record, posting):
            record.claude_score, record.claude_failures = None, 0
        before = record.facts if not posting.description_html and posting.title == record.posting.title else None
        record.posting = posting
        if record.kind < Kind.ATS:
            record.facts.link = self.sources.link(posting, record.source)
        self.screen.read(record, before)

    def _expired(self, db: Connection, update: Update) -> set[str]:
        """The absent rows that their source calls closed, or that have left a window and passed their deadline."""
        expired = {row_id for url in update.listing.withdrawn if (row_id := self.sources.id_at(url))}
        if update.board.kind in (Kind.WINDOW, Kind.MAIL):
            row_ids = {sighting.posting_id: sighting.row_id for sighting in update.absent}
            expired |= {
                row_ids[posting_id] for posting_id in postings.past_deadline(db, row_ids, update.listing.read_at)
            }
        return expired


def _match(row: Record, stored: dict[str, Record]) -> Record | None:
    """An ATS may give a new job the URL of an old one, and several jobs on a front may apply through one elsewhere."""
    if (known := stored.get(row.id)) and known.alias != row.id:  # the posting has, or has had, this very row
        return known
    for known in filter(None, (stored.get(row.id), stored.get(row.alias or ""))):
        if (
            known.posting.source_id == row.posting.source_id
            or min(known.kind, row.kind) < Kind.ATS
            or (known.source != row.source and (known.alias == row.id or _same_title(known, row)))
        ):
            return known
    return None


def _same_title(one: Record, other: Record) -> bool:
    return normalise(one.posting.title) == normalise(other.posting.title)


def _is_rewritten(record: Record, posting: Posting) -> bool:
    """Return whether `posting` differs so much from the stored one that the stored score no longer describes it."""
    old, new = record.posting.description_html, posting.description_html
    if normalise(posting.title) != normalise(record.posting.title):
        return True
    if posting.location != record.posting.location and record.verdict in ("dismissed", "pending"):
        return True
    if not new or new == old:
        return False
    if not old:  # it was scored on its title alone, unless its description was trimmed after it closed
        return not record.closed_at
    return similarity(html_to_text(old), html_to_text(new)) < MIN_SIMILARITY_TO_KEEP_SCORE


def _no_longer_listed(update: Update) -> set[str]:
    """Return the ids of the postings that the board is known to have stopped listing."""
    complete = update.listing.outcome == "ok"
    return {each.posting_id for each in update.absent if update.board.kind >= Kind.PAGE and (complete or each.misses)}


def _learn_company(db: Connection, board: Board, records: list[Record]) -> None:
    """From the source's own word only: a name that we made from the slug proves nothing."""
    names = {record.posting.company for record in records}
    if board.kind >= Kind.PAGE and not board.company and len(names) == 1 and names != {board.name}:
        boards.change(db, board.id, company=names.pop())
