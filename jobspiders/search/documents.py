"""Builds the index's documents, one for each posting. Those of one job, in several places, share a group number."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from functools import lru_cache
from typing import Any

import msgspec
from tantivy import Schema, SchemaBuilder

from jobspiders.items import Facts, Record
from jobspiders.parsing.places import country_name
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.rules.identity import normalise
from jobspiders.rules.visibility import is_public
from jobspiders.search.tags import comparable_pay, shown_levels, skill_tag, tags_of
from jobspiders.search.words import spaced

FORMAT = 8  # raise it with any change to what a document holds, and every index is rebuilt
TOKENIZER = "words"
# What is not public, such as mail, is indexed in fields of its own. A public search never names them, so it can
# neither find such a posting nor be steered by its words.
PRIVATE = "private_"
WORD_FIELDS = ("title", "company", "place", "topics", "text")
FACETS = ("place", "company", "remote", "seniority", "skill", "source")
GROUP_FACETS = ("company", "skill")  # the postings of a group have the same values
NAMED = "named:"  # before a country among the places: the posting names it, and not only an area such as Europe
_MAX_AREA_COUNTRIES = 5  # an area as small as the Nordics names its countries
LISTED = "listed"  # the tag of every posting
_MAX_DESCRIPTION_LENGTH = 50_000
_spaced_name = lru_cache(maxsize=4096)(spaced)  # employers, places and skills repeat


def _schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_bytes_field("payload", stored=True)
    for prefix in ("", PRIVATE):
        for name in WORD_FIELDS:
            builder.add_text_field(prefix + name, tokenizer_name=TOKENIZER)
        builder.add_text_field(prefix + "tags", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("title_key", indexed=True)
    builder.add_unsigned_field("group", indexed=True, fast=True)
    builder.add_unsigned_field("leads", indexed=True)  # the number of its group, in one posting of several
    builder.add_boolean_field("has_siblings", indexed=True)
    builder.add_unsigned_field("facet_key", fast=True)  # equal for postings with the same payload
    builder.add_integer_field("date", fast=True)
    builder.add_float_field("pay", fast=True)
    for name in FACETS:
        builder.add_text_field(f"by_{name}", fast=True, tokenizer_name="raw", index_option="basic")
    return builder.build()


SCHEMA = _schema()


def title_key(title: str, *, private: bool) -> int:
    """Return the number that links a document to its title's vector. It is odd for a private title."""
    return _numeric_hash(normalise(title).encode()) << 1 | private


def _numeric_hash(key: bytes) -> int:
    """Return a 62-bit hash of the key, for one of the index's number fields."""
    return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest()) >> 2


def group_documents(
    key: str, records: list[Record], plain: Mapping[str, str], occupations: Occupations
) -> Iterator[dict[str, Any]]:
    """Yield the documents for the postings of one job. `plain` holds their descriptions by text id."""
    group, lead = _numeric_hash(key.encode()), max(records, key=is_public)
    text_ids = {record.text_id or "" for record in records}
    texts = {each: spaced(plain[each][:_MAX_DESCRIPTION_LENGTH]) for each in text_ids if each in plain}
    for private in (False, True):
        alike = [record for record in records if is_public(record) != private]
        skills = _distinct(name for record in alike for name in record.facts.skills_extended)
        companies = _distinct(record.posting.company for record in alike)
        for record in alike:
            values = _document(record, skills, texts.get(record.text_id or ""), occupations, private=private)
            values |= {"group": group, "has_siblings": len(records) > 1, "by_company": companies, "by_skill": skills}
            yield values | ({"leads": group} if record is lead and len(records) > 1 else {})


def _document(
    record: Record, skills: list[str], text: str | None, occupations: Occupations, *, private: bool
) -> dict[str, Any]:
    posting, facts, pay = record.posting, record.facts, comparable_pay(record.facts.pay)
    date = posting.posted_at or posting.posted_before or record.first_seen_at
    # A date in the future would stay the newest for ever.
    date = record.first_seen_at if date > record.first_seen_at + timedelta(days=2) else date
    searched = {
        "title": spaced(posting.title),
        "company": _spaced_name(posting.company or ""),
        "place": list(map(_spaced_name, _distinct([posting.location, *map(country_name, facts.countries)]))),
        "topics": list(map(_spaced_name, _distinct([*skills, posting.department]))),
        "text": text or [],
        "tags": [LISTED, *tags_of(record, occupations), *map(skill_tag, skills)],
    }
    facets = {
        "place": [*_distinct(facts.countries), *(NAMED + code for code in _named_countries(facts))],
        "remote": ["true"] if facts.remote else [],
        "seniority": shown_levels(record),
        "source": [record.source],
    }
    payload = msgspec.msgpack.encode([(name, value) for name, values in facets.items() for value in values])
    return {
        **{PRIVATE * private + name: value for name, value in searched.items()},
        **{f"by_{name}": values for name, values in facets.items()},
        "id": record.id,
        "payload": payload,
        "facet_key": _numeric_hash(payload),
        "title_key": title_key(posting.title, private=private),
        "date": int(date.timestamp()),
        "pay": pay.amount if pay else 0.0,
    }


def _named_countries(facts: Facts) -> list[str]:
    listed, is_narrow = {place.country for place in facts.places}, len(facts.countries) <= _MAX_AREA_COUNTRIES
    return _distinct(code for code in facts.countries if is_narrow or code in listed)


def _distinct(values: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, values)))
