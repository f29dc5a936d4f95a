"""What the index holds: one document for each group of siblings, so that counts, pages and facets agree."""

import hashlib
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import msgspec
from tantivy import Schema, SchemaBuilder

from jobspiders.exports import is_public
from jobspiders.items import Record
from jobspiders.parsing.places import country_name
from jobspiders.parsing.text import html_to_text
from jobspiders.rules.identity import normalise
from jobspiders.search.filters import comparable_pay, skill_tag, tags_of
from jobspiders.search.words import folded

FORMAT = 3  # raise it with any change to what a document holds, and every index is rebuilt
TOKENIZER = "words"
# What is not public, such as mail, is indexed in fields of its own. A public search never names them, so it can
# neither find such a posting nor be steered by its words.
PRIVATE = "private_"
WORD_FIELDS = ("title", "company", "place", "topics", "text")
FACETS = ("place", "company", "remote", "seniority", "skill", "source")
LISTED = "listed"  # the tag of every group
_LONGEST_TEXT = 50_000


class Member(msgspec.Struct, array_like=True):
    """One posting of a group, with what tells whether it is one that the filters asked for."""

    id: str
    date: int
    pay: float
    tags: list[str]


def _schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_text_field("group", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("ids", tokenizer_name="raw", index_option="basic")
    builder.add_bytes_field("payload", stored=True)
    for prefix in ("", PRIVATE):
        for name in WORD_FIELDS:
            builder.add_text_field(prefix + name, tokenizer_name=TOKENIZER)
        builder.add_text_field(prefix + "tags", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("title_key", indexed=True)
    builder.add_integer_field("date", fast=True)
    builder.add_float_field("pay", fast=True)
    for name in FACETS:
        builder.add_text_field(f"by_{name}", fast=True, tokenizer_name="raw", index_option="basic")
    return builder.build()


SCHEMA = _schema()


def group_of(record: Record) -> str:
    return record.sibling_key or record.id


def title_key(title: str, *, private: bool) -> int:
    """Links a document to its title's vector. It is odd for a private title."""
    hashed = hashlib.blake2b(normalise(title).encode(), digest_size=8).digest()
    return int.from_bytes(hashed) >> 2 << 1 | private


def document(records: list[Record], markup: str | None) -> dict[str, Any]:
    """For siblings that are all private or all public, and their description."""
    lead, members = records[0], sorted(map(_member, records), key=lambda member: (-member.date, member.id))
    countries = _distinct(code for record in records for code in record.facts.countries)
    skills = _distinct(name for record in records for name in record.facts.skills_extended)
    places = [*(record.posting.location for record in records), *map(country_name, countries)]
    searched = {
        "title": folded(lead.posting.title),
        "company": folded(lead.posting.company or ""),
        "place": list(map(folded, _distinct(places))),
        "topics": list(map(folded, _distinct([*skills, *(record.posting.department for record in records)]))),
        "text": folded(html_to_text(markup)[:_LONGEST_TEXT]) if markup else [],
        "tags": list({LISTED, *map(skill_tag, skills)}.union(*(member.tags for member in members))),
    }
    private = not is_public(lead)
    return {PRIVATE * private + name: value for name, value in searched.items()} | {
        "group": group_of(lead),
        "ids": [record.id for record in records],
        "payload": msgspec.msgpack.encode(members),
        "title_key": title_key(lead.posting.title, private=private),
        "date": members[0].date,
        "pay": max(member.pay for member in members),
        "by_place": countries,
        "by_company": _distinct([lead.posting.company]),
        "by_remote": ["true"] if any(record.facts.remote for record in records) else [],
        "by_seniority": _distinct(record.facts.seniority for record in records),
        "by_skill": skills,
        "by_source": _distinct(record.source for record in records),
    }


def _member(record: Record) -> Member:
    posting, pay = record.posting, comparable_pay(record.facts.pay)
    date = posting.posted_at or posting.posted_before or record.first_seen_at
    # A date in the future would stay the newest for ever.
    date = record.first_seen_at if date > record.first_seen_at + timedelta(days=2) else date
    return Member(record.id, int(date.timestamp()), float(pay.amount) if pay else 0.0, list(tags_of(record)))


def _distinct(values: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, values)))
