"""Builds the index's documents: one for each group of siblings, so that counts, pages and facets agree.

One posting must meet all of a search's filters. So where a group has several, each also has a numbered slot in the
document, and its tags, date and pay are indexed once more under that number.
"""

import hashlib
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import msgspec
from tantivy import Schema, SchemaBuilder

from jobspiders.items import Record
from jobspiders.parsing.places import country_name
from jobspiders.parsing.text import html_to_text
from jobspiders.rules.identity import normalise
from jobspiders.rules.visibility import is_public
from jobspiders.search.filters import comparable_pay, skill_tag, tags_of
from jobspiders.search.words import folded, split

FORMAT = 5  # raise it with any change to what a document holds, and every index is rebuilt
TOKENIZER = "words"
# What is not public, such as mail, is indexed in fields of its own. A public search never names them, so it can
# neither find such a posting nor be steered by its words.
PRIVATE = "private_"
WORD_FIELDS = ("title", "company", "place", "topics", "text")
FACETS = ("place", "company", "remote", "seniority", "skill", "source")
LISTED = "listed"  # the tag of every group
MIXED = "mixed"  # the tag of a group that has slots
SLOT_SIZE = 2**44  # the range of numbers that one slot has for its date and for its pay
_MAX_DESCRIPTION_LENGTH = 50_000


class Member(msgspec.Struct, array_like=True):
    """One posting of a group, with the values that the filters test."""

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
    for name in ("slot_date", "slot_pay"):
        builder.add_integer_field(name, indexed=True)
    for name in FACETS:
        builder.add_text_field(f"by_{name}", fast=True, tokenizer_name="raw", index_option="basic")
    return builder.build()


SCHEMA = _schema()


def group_of(record: Record) -> str:
    """Return the key of the document that holds this posting."""
    return record.sibling_key or record.id


def title_key(title: str, *, private: bool) -> int:
    """Return the number that links a document to its title's vector. It is odd for a private title."""
    hashed = hashlib.blake2b(normalise(title).encode(), digest_size=8).digest()
    return int.from_bytes(hashed) >> 2 << 1 | private


def slot_tag(slot: int, tag: str) -> str:
    return f"{slot}|{tag}"


def in_slot(slot: int, number: int) -> int:
    """Map a date or an amount into the slot's own range of numbers, keeping their order."""
    return slot * SLOT_SIZE + min(max(number, 0), SLOT_SIZE - 1)


def place_word_tag(word: str) -> str:
    return f"word:{word}"


def document(records: list[Record], markup: str | None) -> dict[str, Any]:
    """Return the document for a group of siblings and their description. They must be all private or all public."""
    lead, is_mixed = records[0], len(records) > 1
    members = sorted((_member(record, is_mixed) for record in records), key=lambda member: (-member.date, member.id))
    slots = list(enumerate(members)) if is_mixed else []
    tags = {LISTED, *[MIXED] * is_mixed}.union(*(member.tags for member in members))
    tags |= {slot_tag(slot, tag) for slot, member in slots for tag in (LISTED, *member.tags)}
    countries = _distinct(code for record in records for code in record.facts.countries)
    skills = _distinct(name for record in records for name in record.facts.skills_extended)
    places = [*(record.posting.location for record in records), *map(country_name, countries)]
    searched = {
        "title": folded(lead.posting.title),
        "company": folded(lead.posting.company or ""),
        "place": list(map(folded, _distinct(places))),
        "topics": list(map(folded, _distinct([*skills, *(record.posting.department for record in records)]))),
        "text": folded(html_to_text(markup)[:_MAX_DESCRIPTION_LENGTH]) if markup else [],
        "tags": list(tags.union(map(skill_tag, skills))),
    }
    private = not is_public(lead)
    return {PRIVATE * private + name: value for name, value in searched.items()} | {
        "group": group_of(lead),
        "ids": [record.id for record in records],
        "payload": msgspec.msgpack.encode(members),
        "title_key": title_key(lead.posting.title, private=private),
        "date": members[0].date,
        "pay": max(member.pay for member in members),
        "slot_date": [in_slot(slot, member.date) for slot, member in slots],
        "slot_pay": [in_slot(slot, int(member.pay)) for slot, member in slots],
        "by_place": countries,
        "by_company": _distinct([lead.posting.company]),
        "by_remote": ["true"] if any(record.facts.remote for record in records) else [],
        "by_seniority": _distinct(record.facts.seniority for record in records),
        "by_skill": skills,
        "by_source": _distinct(record.source for record in records),
    }


def _member(record: Record, with_place_words: bool) -> Member:
    posting, pay = record.posting, comparable_pay(record.facts.pay)
    date = posting.posted_at or posting.posted_before or record.first_seen_at
    # A date in the future would stay the newest for ever.
    date = record.first_seen_at if date > record.first_seen_at + timedelta(days=2) else date
    tags = tags_of(record)
    if with_place_words:
        names = [posting.location or "", *map(country_name, record.facts.countries)]
        tags |= set(map(place_word_tag, split(" ".join(names))))
    return Member(record.id, int(date.timestamp()), float(round(pay.amount)) if pay else 0.0, list(tags))


def _distinct(values: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, values)))
