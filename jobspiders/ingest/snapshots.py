"""Imports postings from another home's snapshot or export, with the facts that it extracted."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import cast

import msgspec
from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.ingest.closing import update_listed
from jobspiders.ingest.merging import is_rewritten
from jobspiders.ingest.prefilter import Prefilter
from jobspiders.ingest.snapshot_rows import FACTS, Copy, Exported
from jobspiders.items import (
    APPLIED,
    Board,
    Facts,
    Kind,
    Pay,
    Posting,
    Record,
    Sighting,
    utc_now,
)
from jobspiders.parsing.places.coordinates import with_coordinates
from jobspiders.parsing.rows import clean_posting
from jobspiders.parsing.text import strip_control_chars
from jobspiders.rules.closure import set_listed
from jobspiders.rules.identity import short_hash_of_bytes
from jobspiders.rules.sources import Sources
from jobspiders.store import boards, ledger, listed, postings, sightings

EVIDENCE = "as imported, without the text"
_REVISED = ("posting", "source", "alias", "facts", "content_key", "sibling_key", "filtered", "profile_hash", "text_id")


@dataclass
class CopyResult:
    added: list[Record] = field(default_factory=list)
    changed: int = 0


class CopyImporter:
    """Stores postings that were copied from another home.

    They belong to a board of the lowest priority, so whatever a crawl reads, before or after, wins over them.
    """

    def __init__(self, home: Home, sources: Sources, made_at: datetime | None = None) -> None:
        self.store, self.sources, self.prefilter, self.now = home.store, sources, Prefilter(home), utc_now()
        self.made_at = made_at  # when the copies were listed, if that is known
        with self.store.write() as db:
            self.board = boards.stored(db, Board("import", "copies", "", kind=Kind.FILE, watched=False))

    def take(self, rows: list[tuple[Copy, datetime]]) -> CopyResult:
        """Store the rows, each paired with its first-seen date. Rows unchanged since the last import are skipped."""
        with self.store.read() as db:
            known = sightings.on_board(db, self.board.id, only=[copy.id for copy, _ in rows])
        fingerprints = {copy.id: short_hash_of_bytes(msgspec.json.encode(copy)) for copy, _ in rows}
        unseen = [
            row for row in rows if (last := known.get(row[0].id)) is None or last.fingerprint != fingerprints[row[0].id]
        ]
        records = {copy.id: self._record(copy, first_seen_at) for copy, first_seen_at in unseen}
        with self.store.write() as db:
            return self._store(db, list(records.values()), fingerprints)

    def close(self, dates: Mapping[str, datetime]) -> int:
        """Close each posting on its date, unless a watched board still lists it. Return how many were closed."""
        with self.store.write() as db:
            stored = postings.by_ids_or_aliases(db, dates)
            due = {
                record.id: (record, min(date, self.now))
                for key, date in dates.items()
                if (record := stored.get(key)) and not record.delisted_at and record.first_seen_at <= date
            }
            seen_on = sightings.of_postings(db, due)
            seen_by = boards.by_ids(db, (each.board_id for seen in seen_on.values() for each in seen))
            lost, closed = [], []
            for record, date in due.values():
                listing = [each for each in seen_on[record.id] if not each.lost]
                if not any(seen_by[each.board_id].watched for each in listing):
                    lost += [replace(each, lost=True, suspended=None) for each in listing]
                    set_listed(record, "closed", date)
                    closed.append(record)
            sightings.save(db, lost)
            postings.save(db, closed, *listed.FIELDS)
            for board_id in {each.board_id for each in lost}:
                boards.change(db, board_id, validator=None)  # if it is watched again, a 304 would keep them closed
        return sum(bool(record.closed_at) for record in closed)

    def _store(self, db: Connection, records: list[Record], fingerprints: Mapping[str, str]) -> CopyResult:
        stored = postings.by_ids_or_aliases(db, filter(None, (key for new in records for key in (new.id, new.alias))))
        postings.with_text(db, [known for known in stored.values() if known.claude_score is not None])
        result, seen, revised, decided = CopyResult(), [], [], []
        for new in records:
            known = self._match(new, stored)
            if new.decision and not (known and known.decision):
                decided.append(
                    replace(known, decision=new.decision, skip_reason=new.skip_reason, note=known.note or new.note)
                    if known
                    else new
                )
            if known is None:
                result.added.append(new)
            elif known.delisted_at and not (self.made_at and self.made_at > known.delisted_at):
                continue  # an older copy must not reopen it
            elif known.board_id == self.board.id:
                revised.append(new := _as_replacement(known, new))
            sighting, reason = (
                Sighting(self.board.id, new.id, (known or new).id, Kind.FILE, fingerprints[new.id]),
                new.delisted_reason,
            )
            seen.append(replace(sighting, lost=True) if reason == "closed" else replace(sighting, suspended=reason))
        postings.insert(db, result.added)
        postings.save(db, revised, *_REVISED, "verdict", "claude_score", "claude_failures")
        sightings.save(db, seen)
        update_listed(db, [record.id for record in revised], self.now)
        ledger.join(db, result.added, self.now)
        for record in decided:
            _restore_decision(db, record, self.now)
        result.changed = len(revised)
        return result

    def _match(self, new: Record, stored: Mapping[str, Record]) -> Record | None:
        """Return the stored posting that `new` is a copy of.

        Two copies with the same URL were separate postings in the other home, and stay separate.
        """
        found = filter(None, (stored.get(new.id), stored.get(new.alias or "")))
        return next((known for known in found if known.id == new.id or known.board_id != self.board.id), None)

    def _record(self, copy: Copy, first_seen_at: datetime) -> Record:
        exported = copy if isinstance(copy, Exported) else None
        posting, reader = _posting(copy, exported), self.sources.by_name.get(copy.source)
        url_id = self.sources.id_at(posting.url)
        record = Record(
            id=copy.id,
            posting=posting,
            board_id=self.board.id,
            source=copy.source,
            kind=Kind.MAIL if reader and reader.kind is Kind.MAIL else Kind.FILE,  # mail stays private
            first_seen_at=min(first_seen_at, self.now),
            facts=Facts(link=self.sources.link(posting, copy.source)),
            alias=url_id if url_id != copy.id else None,
            backlog=True,
        )
        self.prefilter.apply(record)
        _restore_facts(record.facts, copy, exported)
        self.prefilter.apply_filters(record)
        if exported:
            record.decision, record.note = exported.decision, exported.note and strip_control_chars(exported.note)
            record.skip_reason = exported.skip_reason
            if delisted_at := exported.delisted_at or exported.closed_at:
                set_listed(record, exported.delisted_reason or "closed", delisted_at)
        return record


def _posting(copy: Copy, exported: Exported | None) -> Posting:
    stated = (
        "title",
        "url",
        "apply_url",
        "company",
        "department",
        "location",
        "posted_at",
        "posted_before",
        "deadline",
    )
    return clean_posting(
        Posting(
            source_id=(exported and exported.source_id) or copy.id,
            description_html=exported.description_html if exported else None,
            countries=copy.stated_countries,
            **{name: getattr(copy, name) for name in stated},
        )
    )


def _restore_facts(facts: Facts, copy: Copy, exported: Exported | None) -> None:
    """Overwrite `facts` with the other home's, which had the description and the source's own fields."""
    evidence = exported.evidence if exported else {}
    found = {name: getattr(copy, name) for name in FACTS} | {"years": copy.years_of_experience}
    for name, value in found.items():
        if value not in (None, (), "unknown") and value != getattr(facts, name):
            setattr(facts, name, value)
            facts.evidence[name] = EVIDENCE
    facts.degree_is_flexible |= copy.degree_is_flexible
    facts.agency |= copy.agency
    facts.evidence |= {name: words for name, words in evidence.items() if name != "pay"}
    if copy.pay:
        facts.pay = Pay(copy.pay.min, copy.pay.max, copy.pay.currency, copy.pay.period, evidence.get("pay", EVIDENCE))
    if exported:
        # The exports of earlier releases have no coordinates.
        places = tuple(with_coordinates(each) if each.latitude is None else each for each in exported.places)
        facts.places = places or facts.places
    else:
        facts.unplaced = copy.unplaced


def _as_replacement(known: Record, new: Record) -> Record:
    """Return `new` with the stored posting's description, and with its score unless the posting was rewritten."""
    new.text_id, new.sibling_key = known.text_id, new.sibling_key or known.sibling_key
    if not is_rewritten(known, new.posting):
        new.claude_score, new.claude_failures = known.claude_score, known.claude_failures
    return new


def _restore_decision(db: Connection, record: Record, now: datetime) -> None:
    """Save an imported decision. Exports have no decision dates, so an application enters the ledger undated."""
    record.decided_at = now
    postings.save(db, [record], *ledger.DECIDED_FIELDS)
    if record.decision in APPLIED and ledger.of_posting(db, record.id) is None:
        stage = cast(ledger.Stage, record.decision)
        ledger.attach(db, ledger.Application(url=record.posting.url, url_id=record.id, stage=stage), record, now)
