"""A posting as every JSON and CSV output gives it."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection

from jobspiders.items import Record
from jobspiders.rules.public_links import with_public_links
from jobspiders.rules.visibility import is_public
from jobspiders.store import duplicates, postings
from jobspiders.store.entries import applied_earlier


def as_json(
    db: Connection, records: list[Record], *, text: bool = False, public: bool = False
) -> Iterator[dict[str, Any]]:
    """With `public`, nothing about the owner: no posting from their mail, and no field of their profile or making."""
    records = [record for record in records if not public or is_public(record)]
    applied = set() if public else applied_earlier(db, records)
    clustered = cluster_fields(db, [record.id for record in records], public=public)
    for record in postings.with_text(db, records) if text else records:
        record = with_public_links(record) if public else record
        description = {"description_html": record.posting.description_html} if text else {}
        own = {} if public else _owners_fields(record) | {"applied_earlier": record.id in applied}
        yield msgspec.to_builtins(_listing_fields(record) | clustered[record.id] | own | description)


def cluster_fields(db: Connection, ids: list[str], *, public: bool) -> dict[str, dict[str, Any]]:
    """By posting id. One without a duplicate is a cluster of its own. With `public`, none may be from mail."""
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


def spreadsheet_cell(value: object) -> object:
    """Lists and objects as text, and text that a spreadsheet would run as a formula made inert."""
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        value = "; ".join(value)
    elif isinstance(value, list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def _listing_fields(record: Record) -> dict[str, Any]:
    posting, facts = record.posting, record.facts
    pay, link = facts.pay, facts.link
    return {
        "id": record.id,
        "source": record.source,
        "source_id": posting.source_id,
        "url": posting.url,
        "apply_url": record.link,
        "title": posting.title,
        "company": posting.company,
        "department": posting.department,
        "location": posting.location,
        "countries": facts.countries,
        "places": facts.places,
        "remote": facts.remote,
        "workplace": facts.workplace,
        "pay": pay and {"min": _whole(pay.min), "max": _whole(pay.max), "currency": pay.currency, "period": pay.period},
        "internship": facts.internship,
        "seniority": facts.seniority,
        "season": facts.season,
        "employment_type": facts.employment_type,
        "years_of_experience": facts.years,
        "sponsorship": facts.sponsorship,
        "citizenship": facts.citizenship,
        "clearance": facts.clearance,
        "skills_base": facts.skills_base,
        "skills_extended": facts.skills_extended,
        "ats_kind": link and link.ats_kind,
        "link_class": link and link.link_class,
        "link_score": link and link.score,
        "evidence": facts.evidence | ({"pay": pay.evidence} if pay else {}),
        "posted_at": posting.posted_at,
        "posted_before": None if posting.posted_at else posting.posted_before,
        "deadline": posting.deadline,
        "first_seen_at": record.first_seen_at,
        "closed_at": record.closed_at if record.delisted_reason == "closed" else None,
        "repost_of": record.repost_of,
        "sibling_key": record.sibling_key,
    }


def _owners_fields(record: Record) -> dict[str, Any]:
    return {
        "season": record.season,
        "skills_llm": record.skills_llm,
        "filtered": record.filtered,
        "score": record.score,
        "criteria_score": record.criteria_score,
        "reasoning": record.reasoning,
        "role_tag": record.role_tag,
        "verdict": record.verdict,
        "decision": record.decision,
        "note": record.note,
        "delisted_at": record.delisted_at,
        "delisted_reason": record.delisted_reason,
    }


def _whole(amount: float | None) -> float | None:
    return int(amount) if amount is not None and amount % 1 == 0 else amount
