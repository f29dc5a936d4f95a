"""The steps that take a listing into the store: find changes, prefilter, dedupe, count misses and commit."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.ingest import predecessors
from jobspiders.ingest.batches import DeferredRows
from jobspiders.ingest.closing import remove_board, update_listed
from jobspiders.ingest.merging import REVISED_FIELDS, Merger, match
from jobspiders.items import Board, Changes, Facts, Kind, Listing, Posting, Record, Sighting, utc_now
from jobspiders.rules import health, lifecycle
from jobspiders.rules.closure import record_absences
from jobspiders.rules.identity import combine, content_key, fingerprint, short_hash, with_detail
from jobspiders.rules.sources import Sources
from jobspiders.store import boards, fetch_requests, identities, ledger, postings, sightings

if TYPE_CHECKING:
    from jobspiders.ingest.prefilter import Prefilter


class Intake:
    """Takes listings into the store. A crawl calls the steps from its pipelines, and an import calls `ingest`."""

    def __init__(self, home: Home, sources: Sources) -> None:
        self.store, self.sources, self._home, self._deferred = home.store, sources, home, DeferredRows()

    @cached_property
    def prefilter(self) -> "Prefilter":
        """The home's filters. Their places take half a second to load, which a run without changes is spared."""
        from jobspiders.ingest.prefilter import Prefilter

        return Prefilter(self._home)

    @cached_property
    def merger(self) -> Merger:
        return Merger(self.sources, self.prefilter)

    def ingest(self, listing: Listing) -> Changes:
        """Run every step on a listing, commit it, and return what it changed."""
        self.find_changes(listing)
        self.apply_prefilter(listing.changes.changed)
        with self.store.write() as db:
            self.dedupe(db, listing)
            self.count_misses(db, listing)
            self.commit(db, listing)
        return listing.changes

    def find_changes(self, listing: Listing) -> None:
        """Find the rows that differ from the board's last listing. The later steps work on these alone."""
        source = self.sources.by_name.get(listing.board.source)
        changes = listing.changes = Changes(
            health.after_read(listing.board, listing, source.min_interval if source else 0)
        )
        if listing.outcome == "unchanged":
            return
        board, rows = listing.board, self._deferred.add_deferred(listing, self._rows(listing))
        with self.store.read() as db:
            known = sightings.on_board(db, board.id, only=rows if board.kind is Kind.FILE or listing.has_more else None)
        also_listed = () if listing.has_more else listing.unreadable + listing.earlier
        row_ids = [*rows, *(self.sources.native_id(board, source_id) for source_id in also_listed)]
        for row_id in row_ids:
            last, row = known.pop(row_id, None), rows.pop(row_id, None)
            mark = fingerprint(row) if row else ""
            if row and (last is None or last.fingerprint != mark):
                if last is None or not self._deferred.defer(listing, row_id, row):
                    changes.fingerprints[row_id] = mark
                    changes.changed.append(self._record(row_id, row, listing))
            elif last and (last.misses or last.missing_since or last.suspended):
                changes.sightings.append(replace(last, misses=0, missing_since=None, suspended=None))
        changes.absent = list(known.values())
        if changes.changed:
            earlier = listing.earlier if listing.has_more else ()
            changes.listed = {*row_ids, *(self.sources.native_id(board, source_id) for source_id in earlier)}

    def apply_prefilter(self, records: Iterable[Record]) -> None:
        self.prefilter.filter_all(list(records))

    def dedupe(self, db: Connection, listing: Listing) -> None:
        """Sort the changed rows into new postings and revisions of stored ones, and link reposts."""
        changes = listing.changes
        if not changes.changed:
            return
        plain_ids = {row.id: self.sources.plain_id(row.posting.url) for row in changes.changed}
        ids = [each for row in changes.changed for each in (row.id, row.alias, plain_ids[row.id]) if each]
        stored = postings.by_ids_or_aliases(db, ids)
        postings.with_text(db, list(stored.values()))
        owners = boards.by_ids(db, (record.board_id for record in stored.values()))
        for row in changes.changed:
            known = match(row, stored) or stored.pop(plain_ids[row.id] or "", None)
            stored.pop(row.alias or "", None)  # of several rows with one link, only the first joins by it
            mark = changes.fingerprints[row.id]
            changes.sightings.append(Sighting(changes.board.id, row.id, (known or row).id, row.kind, mark))
            if known is None:
                changes.added.append(row)
            elif self.merger.merge(known, row, owners[known.board_id]):
                changes.revised.append(known)
        if changes.added and changes.board.kind.is_employers_own:
            self._continue(changes, predecessors.renumbered(db, listing, changes.added, changes.listed))
            self._continue(changes, predecessors.moved(db, listing, changes.added, self.sources.by_name))
        predecessors.link_reposts(db, changes.added, _no_longer_listed(listing))
        changes.new_ids = {record.id for record in changes.added}

    def count_misses(self, db: Connection, listing: Listing) -> None:
        """Advance the closing countdown of each posting that the listing lacks."""
        changes, board = listing.changes, listing.changes.board
        changes.missed = record_absences(changes.absent, listing, board, self._expired(db, listing))
        lost = sum(sighting.lost for sighting in changes.missed)
        counting = len(changes.absent) > lost and board.kind.lists_everything and listing.outcome == "ok"
        if counting or (listing.outcome != "ok" and not all(each.is_active for each in changes.missed)):
            board.validator = None  # a 304 would freeze the countdown, or keep a board that is back closed

    def commit(self, db: Connection, listing: Listing) -> None:
        """Write the listing's changes, together with the board's state and cache validator."""
        changes, board = listing.changes, listing.changes.board
        is_watched = boards.save_state(db, board)
        if changes.added or changes.revised or changes.sightings or changes.missed:
            _save_postings(db, listing)
        if listing.board.watched and not is_watched:
            remove_board(db, board, listing.read_at)  # it was removed during this read, which has listed its postings

    def add_details(self, details: dict[str, Posting]) -> None:
        """Merge the results of detail requests, given by posting id, into the stored postings."""
        with self.store.write() as db:
            records = []
            for record in postings.with_text(db, postings.by_ids(db, details)):
                lifecycle.mark_description_fetched(record)
                posting = with_detail(record.posting, details[record.id])
                if not self.merger.separate(db, record, posting, utc_now()):
                    self.merger.replace_posting(record, posting)
                    records.append(record)
            postings.save(db, records, *REVISED_FIELDS)
            fetch_requests.remove(db, details)
            for record in records:
                if record.kind is Kind.ATS and not record.alias and record.posting.apply_url:
                    self.merger.join_linked_posting(db, record, utc_now())

    def mark_gone(self, gone: Iterable[Sighting], now: datetime) -> int:
        """Mark as lost the sightings whose own pages say that they are gone. Return how many postings closed."""
        lost = [replace(sighting, lost=True, suspended=None) for sighting in gone]
        with self.store.write() as db:
            sightings.save(db, lost)
            return update_listed(db, {sighting.posting_id for sighting in lost}, now)

    def _rows(self, listing: Listing) -> dict[str, Posting]:
        """Return the listing's postings by row id, with those that share an id combined."""
        rows: dict[str, Posting] = {}
        kind = listing.board.kind
        first_at_page: dict[tuple[str, str], str] = {}
        for posting in listing.postings:
            row_id = self.sources.id_of(listing.board, posting)
            if not kind.has_native_ids:  # a page's versions in several languages are one row
                page = self.sources.page_id(posting.url, row_id) or row_id
                title = "" if kind is Kind.FILE else posting.title
                row_id = first_at_page.setdefault((page, title), row_id)
            other = rows.get(row_id)
            # Some sites link several jobs to one page.
            if other and other.title != posting.title and not kind.has_native_ids and kind is not Kind.FILE:
                row_id = (
                    row_id if self.sources.job_at(posting.url) else short_hash(listing.board.key, posting.source_id)
                )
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
            content_key=content_key(row),
            facts_pending=True,
            description_pending=(row.is_excerpt or not row.description_html) and bool(reader and reader.fetches_text()),
            backlog=board.good_at is None and board.kind is not Kind.FILE,
        )

    def _continue(self, changes: Changes, found: predecessors.Continued) -> None:
        """Update stored postings from the rows that replace them, instead of adding those rows as new."""
        if not found.pairs:
            return
        revised = {record.id: record for record in changes.revised}
        for row, old, _ in found.pairs:
            changes.old_links[old.id] = {old.link, old.posting.url}
            changes.aliases |= {each: old.id for each in (row.id, old.alias) if each and each != row.alias}
            old.posting = replace(old.posting, apply_url=None, deadline=None, edition=None)
            self.merger.take_over(old, row)
            revised[old.id] = old
        posting_ids = {row.id: old.id for row, old, _ in found.pairs}
        replaced = {each.row_id for each in found.sightings if each.board_id == changes.board.id and each.lost}
        marked = {each.row_id: each for each in found.sightings if each.board_id == changes.board.id}
        changes.added = [row for row in changes.added if row.id not in posting_ids]
        changes.revised = list(revised.values())
        changes.absent = [marked.get(each.row_id, each) for each in changes.absent if each.row_id not in replaced]
        changes.sightings = [replace(e, posting_id=posting_ids.get(e.row_id, e.posting_id)) for e in changes.sightings]
        changes.sightings += found.sightings

    def _expired(self, db: Connection, listing: Listing) -> set[str]:
        """Return the ids of rows that the source calls closed, or that have dropped off and passed their deadline."""
        expired = {row_id for url in listing.withdrawn if (row_id := self.sources.id_at(url))}
        if listing.board.kind.shows_latest_only:
            row_ids = {sighting.posting_id: sighting.row_id for sighting in listing.changes.absent}
            expired |= {row_ids[posting_id] for posting_id in postings.past_deadline(db, row_ids, listing.read_at)}
        return expired


def _save_postings(db: Connection, listing: Listing) -> None:
    """Write the new and revised postings and the board's sightings, and close or reopen the postings accordingly."""
    changes = listing.changes
    added_ids = {record.id for record in changes.added}
    dropped_ids = changes.new_ids - added_ids  # by a user's pipeline
    seen = [each for each in changes.sightings if each.posting_id not in dropped_ids]
    postings.insert(db, changes.added)
    postings.save(db, changes.revised, *REVISED_FIELDS)
    sightings.save(db, seen + changes.missed)
    identities.add_aliases(db, changes.aliases)
    relinked = [record for record in changes.revised if record.id in changes.old_links]
    for record in relinked:
        identities.relink_applications(db, record.id, changes.old_links[record.id], record.link)
    ledger.join(db, changes.added + changes.revised, listing.read_at)
    _learn_company(db, changes.board, changes.added + relinked)
    suspended = {each.posting_id for each in changes.absent if each.suspended}
    touched = {each.posting_id for each in seen}
    touched |= {each.posting_id for each in changes.missed if not each.is_active or each.posting_id in suspended}
    if unsettled := touched - added_ids:
        changes.closed = update_listed(db, unsettled, listing.read_at)


def _no_longer_listed(listing: Listing) -> set[str]:
    """Return the ids of the postings that the board is known to have stopped listing."""
    absent = listing.changes.absent if listing.board.kind.is_employers_own else []
    return {each.posting_id for each in absent if listing.outcome == "ok" or each.misses}


def _learn_company(db: Connection, board: Board, records: list[Record]) -> None:
    """Save the board's company if all these postings state the same one. A name derived from the slug is ignored."""
    names = {record.posting.company for record in records}
    if board.kind.is_employers_own and not board.company and len(names) == 1 and names != {board.name}:
        boards.change(db, board.id, company=names.pop())
