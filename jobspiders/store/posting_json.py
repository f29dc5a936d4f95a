"""Turns stored postings into the JSON objects that every output gives."""

from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection

from jobspiders.items import Record
from jobspiders.rules import posting_fields
from jobspiders.rules.public_links import with_public_links
from jobspiders.rules.visibility import is_public
from jobspiders.store import duplicates, postings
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
    for record in postings.with_text(db, records) if text else records:
        row = read(with_public_links(record) if public else record)
        row |= clustered[record.id]
        if not public:
            row["applied_earlier"] = record.id in applied
        yield msgspec.to_builtins(row)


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
