"""Turns stored postings into the JSON objects that every output gives."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import Connection

from jobspiders.items import Board, Kind, Record, Sighting
from jobspiders.parsing.text import html_to_text
from jobspiders.rules import posting_fields
from jobspiders.rules.public_links import with_public_links
from jobspiders.rules.visibility import is_public
from jobspiders.store import boards, duplicates, sightings, texts
from jobspiders.store.entries import applied_earlier


def as_json(
    db: Connection, records: list[Record], *, text: bool = False, public: bool = False
) -> Iterator[dict[str, Any]]:
    """Yield each posting's fields as JSON values, with the description if `text` is set.

    With `public`, private postings and private fields are left out.
    """
    records = [record for record in records if not public or is_public(record)]
    read = posting_fields.reader(
        (field.name for field in posting_fields.selected(public=public, text=text)), public=public
    )
    applied = set() if public else applied_earlier(db, records)
    clustered = cluster_fields(db, [record.id for record in records], public=public)
    seen_on = sightings.of_postings(db, [record.id for record in records])
    listing = (each.board_id for seen in seen_on.values() for each in seen)
    by_id = boards.by_ids(db, {*listing, *(record.board_id for record in records)})
    descriptions = texts.load_with_plain(db, (record.text_id for record in records if text and record.text_id))
    for record in records:
        description = descriptions.get(record.text_id or "")
        if text:
            record.posting.description_html = description.markup if description else None
        shown = with_public_links(record) if public else record
        row = read(shown)
        if description and (markup := shown.posting.description_html):  # it may have lost a secret link
            row["description_text"] = description.plain if markup == description.markup else html_to_text(markup)
        row |= clustered[record.id] | board_fields(by_id[record.board_id], public=public)
        row["last_seen_at"] = _last_seen_at(record, seen_on[record.id], by_id)
        if not public:
            row["applied_earlier"] = record.id in applied
        yield msgspec.to_builtins(row)


def board_fields(board: Board, *, public: bool) -> dict[str, str | None]:
    """Return the fields that name a posting's board. The address of a list, a feed or a page may hold a secret."""
    is_named = board.kind is Kind.ATS if public else board.kind.is_read_repeatedly
    return {"board": board.key if is_named else None, "board_url": (board.url or None) if is_named else None}


def _last_seen_at(record: Record, seen_on: list[Sighting], boards_by_id: dict[int, Board]) -> datetime:
    if record.delisted_at and record.delisted_reason == "closed":
        return record.delisted_at
    listing = (each for each in seen_on if each.kind.is_read_repeatedly and not each.lost)
    times = (each.missing_since or boards_by_id[each.board_id].good_at for each in listing)
    return max([record.first_seen_at, *filter(None, times)])


def cluster_fields(db: Connection, ids: list[str], *, public: bool) -> dict[str, dict[str, Any]]:
    """Return the fields that describe each posting's duplicate group, by posting id.

    A posting without a duplicate is a group of its own. With `public`, no private posting is named.
    """
    cluster_ids, method = duplicates.ids_of(db, ids), duplicates.method(db)
    members = duplicates.members_of(db, cluster_ids.values())
    canonical = {cluster_id: duplicates.canonical(cluster, public=public) for cluster_id, cluster in members.items()}
    fields = {}
    for posting_id in ids:
        cluster_id = cluster_ids.get(posting_id, posting_id)
        original = canonical[cluster_id] if posting_id in cluster_ids else posting_id
        fields[posting_id] = {
            "cluster_id": cluster_id,
            "is_duplicate": original != posting_id,
            "duplicate_of": original if original != posting_id else None,
            "embedding_provider": method.provider,
            "ai_model": method.model,
        }
    return fields
