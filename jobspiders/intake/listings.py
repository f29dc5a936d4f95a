"""The three steps from a listing to one committed transaction."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.intake.closing import settle
from jobspiders.intake.screen import Screen
from jobspiders.items import Board, Facts, Kind, Listing, Posting, Record
from jobspiders.rules import health
from jobspiders.rules.closure import Sighting, count_down
from jobspiders.rules.identity import (
    combine,
    content_key,
    digest,
    fingerprint,
    normalise,
    revise,
    with_detail,
    with_flags,
)
from jobspiders.rules.reposts import link_repost
from jobspiders.rules.sources import Sources
from jobspiders.store import boards, ledger, postings, sightings, wishes

MOST_TWINS = 20  # the likeliest predecessors of a repost; a chain can list thousands of one job in one place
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
    absent: list[Sighting] = field(default_factory=list)
    added: list[Record] = field(default_factory=list)
    revised: list[Record] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    closed: int = 0

    def __repr__(self) -> str:
        return f"<{self.board.url}: {self.listing.outcome}, {len(self.added)} new, {len(self.revised)} changed>"


class Intake:
    def __init__(self, home: Home, sources: Sources) -> None:
        self.store, self.sources, self.screen = home.store, sources, Screen(home)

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
        board, rows = listing.board, self._rows(listing)
        with self.store.read() as db:
            known = sightings.on_board(db, board.id, only=rows if board.kind is Kind.FILE or listing.goes_on else None)
        also_listed = () if listing.goes_on else listing.unreadable + listing.earlier
        for row_id in [*rows, *(self.sources.native_id(board, source_id) for source_id in also_listed)]:
            last, row = known.pop(row_id, None), rows.pop(row_id, None)
            if row and (last is None or last.fingerprint != fingerprint(row)):
                update.changed.append(self._record(row_id, row, listing))
            elif last and (last.misses or last.missing_since or last.suspended):
                update.sightings.append(replace(last, misses=0, missing_since=None, suspended=None))
        update.absent = list(known.values())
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
            _link_reposts(db, update)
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
            boards.save_state(db, board)
            ledger.join(db, update.added + update.revised, listing.read_at)
            _learn_company(db, board, update.added)
            suspended = {each.posting_id for each in update.absent if each.suspended}
            touched = {each.posting_id for each in update.sightings}
            touched |= {each.posting_id for each in counted if not each.is_active or each.posting_id in suspended}
            if unsettled := touched - {record.id for record in update.added}:
                update.closed = settle(db, unsettled, listing.read_at)
        return update

    def complete(self, details: dict[str, Posting]) -> None:
        """Take in postings' own pages, by posting id."""
        with self.store.write() as db:
            records = postings.by_ids(db, details)
            for record in records:
                record.text_owed = False
                self._restate(record, with_detail(record.posting, details[record.id]))
            postings.save(db, records, *_REVISED)
            wishes.remove(db, details)

    def lose(self, gone: Iterable[Sighting], now: datetime) -> int:
        """Their own pages say that these are gone. Returns how many postings closed."""
        lost = [replace(sighting, lost=True, suspended=None) for sighting in gone]
        with self.store.write() as db:
            sightings.save(db, lost)
            return settle(db, {sighting.posting_id for sighting in lost}, now)

    def _rows(self, listing: Listing) -> dict[str, Posting]:
        rows: dict[str, Posting] = {}
        for posting in listing.postings:
            row_id = self.sources.id_of(listing.board, posting)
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

    def _merge(self, known: Record, row: Record, owner: Board) -> bool:
        """Let `row` say what it may about a known posting. Returns whether that changed anything."""
        abandoned = bool(known.delisted_at) or not owner.watched or owner.trouble == "vacant"
        if row.board_id == known.board_id or row.kind > known.kind or (row.kind is known.kind and abandoned):
            known.board_id, known.source, known.kind = row.board_id, row.source, row.kind
            known.alias = row.id if row.id != known.id else row.alias
            known.text_owed, known.text_failures, known.facts.link = row.text_owed, 0, row.facts.link
            self._restate(known, revise(known.posting, row.posting))
            if row.text_owed and not row.filtered:
                known.filtered = None  # the text that we have may be out of date, and is fetched again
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
        if posting.description_html and not record.text_id and not record.closed_at:
            record.claude_score, record.claude_failures = None, 0  # it was judged on its title alone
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
    for known in filter(None, (stored.get(row.id), stored.get(row.alias or ""))):
        if (
            known.id == row.id
            or known.posting.source_id == row.posting.source_id
            or min(known.kind, row.kind) < Kind.ATS
            or (known.source != row.source and (known.alias == row.id or _same_title(known, row)))
        ):
            return known
    return None


def _same_title(one: Record, other: Record) -> bool:
    return normalise(one.posting.title) == normalise(other.posting.title)


def _link_reposts(db: Connection, update: Update) -> None:
    complete = update.listing.outcome == "ok"
    absent = {each.posting_id for each in update.absent if update.board.kind >= Kind.PAGE and (complete or each.misses)}
    may_have_moved = update.listing.board.good_at is None and update.board.kind >= Kind.PAGE
    keys = {record.id: {record.content_key} for record in update.added}
    if may_have_moved:  # the old ATS may have spelled the company as the board does, and not as these rows do
        for record in update.added:
            keys[record.id].add(content_key(replace(record.posting, company=update.board.name)))
    twins = defaultdict[str | None, deque[Record]](lambda: deque(maxlen=MOST_TWINS))
    wanted = (key for each in keys.values() for key in each if key)
    own = 0 if absent else update.board.id  # what its earlier instalments brought is nobody's predecessor
    alike = postings.by_content(db, wanted, closed_only=not (absent or may_have_moved), but_on=own)
    for old in sorted(alike, key=lambda old: (bool(old.closed_at) or old.id in absent, old.first_seen_at)):
        twins[old.content_key].append(old)
    their_boards = boards.by_ids(db, (old.board_id for group in twins.values() for old in group))
    for record in update.added:
        link_repost(record, [old for key in keys[record.id] for old in twins.get(key, ())], absent, their_boards)


def _learn_company(db: Connection, board: Board, records: list[Record]) -> None:
    """From the source's own word only: a name that we made from the slug proves nothing."""
    names = {record.posting.company for record in records}
    if board.kind >= Kind.PAGE and not board.company and len(names) == 1 and names != {board.name}:
        boards.change(db, board.id, company=names.pop())
