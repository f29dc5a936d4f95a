"""Matches rows with the stored postings that their ids lead to, and updates those postings from them."""

from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from jobspiders.ingest.closing import update_listed
from jobspiders.ingest.pairing import is_other_job
from jobspiders.items import Board, Facts, Kind, Posting, Record
from jobspiders.parsing.text import html_to_text
from jobspiders.rules import lifecycle
from jobspiders.rules.identity import combine, normalise, revise, similarity, with_flags
from jobspiders.rules.reposts import is_abandoned
from jobspiders.rules.sources import Sources
from jobspiders.store import boards, identities, ledger, postings, sightings

if TYPE_CHECKING:
    from jobspiders.ingest.prefilter import Prefilter

MIN_SIMILARITY_TO_KEEP_SCORE = 0.9  # of the description that Claude scored and its new version
REVISED_FIELDS = (
    *(
        "posting",
        "board_id",
        "source",
        "kind",
        "alias",
        "facts",
        "content_key",
        "sibling_key",
        "filtered",
        "profile_hash",
        "recheck_at",
    ),
    *(
        "text_id",
        "description_pending",
        "text_failures",
        "text_failed_at",
        "verdict",
        "claude_score",
        "claude_failures",
    ),
)


class Merger:
    """Updates stored postings from the rows that match them."""

    def __init__(self, sources: Sources, prefilter: "Prefilter") -> None:
        self.sources, self.prefilter = sources, prefilter

    def take_over(self, known: Record, row: Record) -> None:
        """Update the stored posting from `row`, and make the row's board the one that supplies its data."""
        known.board_id, known.source, known.kind = row.board_id, row.source, row.kind
        known.alias = next((each for each in (row.alias, row.id, known.alias) if each and each != known.id), None)
        known.facts.link = row.facts.link
        lifecycle.reset_description(known, is_pending=row.description_pending)
        self.replace_posting(known, revise(known.posting, row.posting))
        if row.description_pending and not row.filtered:
            # The stored description may be out of date, so it rejects nothing until it has been fetched again.
            lifecycle.set_filter_result(known, None, self.prefilter.profile_hash)

    def merge(self, known: Record, row: Record, owner: Board) -> bool:
        """Merge `row` into the stored posting, where the higher kind of board wins. Return whether it changed."""
        abandoned = bool(known.delisted_at) or is_abandoned(owner)
        if row.board_id == known.board_id or row.kind.outranks(known.kind) or (row.kind is known.kind and abandoned):
            self.take_over(known, row)
            return True
        # One requisition can be posted on sister sites, for other places.
        joined = combine(known.posting, row.posting) if row.kind is known.kind is Kind.ATS else known.posting
        joined = with_flags(joined, row.posting)
        if changed := joined != known.posting:
            self.replace_posting(known, joined)
        if row.kind is Kind.ATS and row.id != known.id and not known.alias:
            known.alias, changed = row.id, True  # so that the row's own URL finds it too
        return changed

    def replace_posting(self, record: Record, posting: Posting) -> None:
        """Give the record a new version of its posting, and extract and filter its facts again."""
        if (record.claude_score is not None or record.claude_failures) and is_rewritten(record, posting):
            lifecycle.clear_claude_score(record)
        before = record.facts if not posting.description_html and posting.title == record.posting.title else None
        record.posting = posting
        if not record.kind.has_native_ids:
            record.facts.link = self.sources.link(posting, record.source)
        self.prefilter.apply(record, before)

    def separate(self, db: Connection, record: Record, posting: Posting, now: datetime) -> bool:
        """Store `posting` as a new one if it is another job than `record`, which took its row over. Return whether so.

        Some boards list no descriptions. Their rows are paired with former postings before those can be compared.
        """
        if not (record.alias and posting.description_html):
            return False
        own = sightings.on_board(db, record.board_id, only=[record.alias]).get(record.alias)
        if not (own and is_other_job(db, record, posting.description_html) and identities.remove_alias(db, own.row_id)):
            return False
        new = Record(
            own.row_id, posting, record.board_id, record.source, record.kind, now, Facts(link=record.facts.link)
        )
        self.prefilter.apply(new)
        postings.insert(db, [new])
        sightings.save(db, [replace(own, posting_id=new.id)])
        record.alias = None
        postings.save(db, [record], "alias", *lifecycle.DESCRIPTION_FIELDS)
        update_listed(db, [record.id], now)
        return True

    def join_linked_posting(self, db: Connection, front: Record, now: datetime) -> None:
        """Merge a posting with the one on another ATS that its detail response links to for applying."""
        front.alias = self.sources.alias_of(_board_of(db, front), front.posting, front.id)
        if front.alias is None:
            return
        behind = postings.by_ids_or_aliases(db, [front.alias]).get(front.alias)
        if behind is None:
            postings.save(db, [front], "alias")
            ledger.join(db, [front], now)
        elif match(front, {front.alias: behind}):
            postings.with_text(db, [behind])
            # If the user has worked on both, both stay.
            if not identities.has_user_data(db, front):
                self._absorb(db, behind, front, now)
            elif not identities.has_user_data(db, behind):
                self._absorb(db, front, behind, now)

    def _absorb(self, db: Connection, kept: Record, duplicate: Record, now: datetime) -> None:
        aliases = {each: kept.id for each in (duplicate.id, duplicate.alias, kept.alias) if each and each != kept.id}
        self.merge(kept, duplicate, _board_of(db, kept))
        kept.alias = duplicate.id  # by which the search index learns that the duplicate is gone
        lifecycle.inherit_announcements(kept, duplicate)
        postings.save(db, [kept], *REVISED_FIELDS, "shown_at", "sent_at")
        identities.absorb(db, duplicate.id, kept.id)
        identities.add_aliases(db, aliases)
        update_listed(db, [kept.id], now)


def match(row: Record, stored: dict[str, Record]) -> Record | None:
    """Return the stored posting that `row` is a version of, if there is one.

    A shared URL is not enough. An ATS may give a new posting the URL of an old one, and several postings on one ATS may
    link to the same posting on another for applying.
    """
    if (known := stored.get(row.id)) and known.alias != row.id:  # the posting has, or has had, this very row
        return known
    for known in filter(None, (stored.get(row.id), stored.get(row.alias or ""))):
        if (
            known.posting.source_id == row.posting.source_id
            or not (known.kind.has_native_ids and row.kind.has_native_ids)
            or (known.source != row.source and (known.alias == row.id or _same_title(known, row)))
        ):
            return known
    return None


def _same_title(one: Record, other: Record) -> bool:
    return normalise(one.posting.title) == normalise(other.posting.title)


def is_rewritten(record: Record, posting: Posting) -> bool:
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


def _board_of(db: Connection, record: Record) -> Board:
    return boards.by_ids(db, [record.board_id])[record.board_id]
