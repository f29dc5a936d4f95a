"""The three steps from a listing to one committed transaction."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.ingest import predecessors
from jobspiders.ingest.batches import DeferredRows
from jobspiders.ingest.closing import settle
from jobspiders.ingest.merging import REVISED_FIELDS, Merger, match
from jobspiders.ingest.prefilter import Screen
from jobspiders.items import Board, Facts, Kind, Listing, Posting, Record, utc_now
from jobspiders.rules import health
from jobspiders.rules.closure import Sighting, count_down
from jobspiders.rules.identity import (
    combine,
    digest,
    fingerprint,
    with_detail,
)
from jobspiders.rules.sources import Sources
from jobspiders.store import boards, fetch_requests, identities, ledger, postings, sightings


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
        self.merger, self._deferred = Merger(sources, self.screen), DeferredRows()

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
                known = match(row, stored)
                stored.pop(row.alias or "", None)  # of several rows with one link, only the first joins by it
                mark = fingerprint(row.posting)
                update.sightings.append(Sighting(update.board.id, row.id, (known or row).id, row.kind, mark))
                if known is None:
                    update.added.append(row)
                elif self.merger.merge(known, row, owners[known.board_id]):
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
            postings.save(db, update.revised, *REVISED_FIELDS)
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
                record.text_owed, record.text_failed_at = False, None
                self.merger.restate(record, with_detail(record.posting, details[record.id]))
            postings.save(db, records, *REVISED_FIELDS)
            fetch_requests.remove(db, details)
            for record in records:
                if record.kind is Kind.ATS and not record.alias and record.posting.apply_url:
                    self.merger.join_job_behind(db, record, utc_now())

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
            self.merger.take_over(old, row)
            revised[old.id] = old
        posting_ids = {row.id: old.id for row, old in found.pairs}
        replaced = {each.row_id for each in found.sightings if each.board_id == update.board.id and each.lost}
        marked = {each.row_id: each for each in found.sightings if each.board_id == update.board.id}
        update.added = [row for row in update.added if row.id not in posting_ids]
        update.revised = list(revised.values())
        update.absent = [marked.get(each.row_id, each) for each in update.absent if each.row_id not in replaced]
        update.sightings = [replace(e, posting_id=posting_ids.get(e.row_id, e.posting_id)) for e in update.sightings]
        update.sightings += found.sightings

    def _expired(self, db: Connection, update: Update) -> set[str]:
        """The absent rows that their source calls closed, or that have left a window and passed their deadline."""
        expired = {row_id for url in update.listing.withdrawn if (row_id := self.sources.id_at(url))}
        if update.board.kind in (Kind.WINDOW, Kind.MAIL):
            row_ids = {sighting.posting_id: sighting.row_id for sighting in update.absent}
            expired |= {
                row_ids[posting_id] for posting_id in postings.past_deadline(db, row_ids, update.listing.read_at)
            }
        return expired


def _no_longer_listed(update: Update) -> set[str]:
    """Return the ids of the postings that the board is known to have stopped listing."""
    complete = update.listing.outcome == "ok"
    return {each.posting_id for each in update.absent if update.board.kind >= Kind.PAGE and (complete or each.misses)}


def _learn_company(db: Connection, board: Board, records: list[Record]) -> None:
    """From the source's own word only: a name that we made from the slug proves nothing."""
    names = {record.posting.company for record in records}
    if board.kind >= Kind.PAGE and not board.company and len(names) == 1 and names != {board.name}:
        boards.change(db, board.id, company=names.pop())
