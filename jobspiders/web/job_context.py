"""What the public page of a posting says beyond the posting itself: similar jobs, how its pay compares, and reposts."""

from dataclasses import replace
from typing import Any

from jobspiders.items import Record
from jobspiders.parsing.places import country_name
from jobspiders.rules.entries import Entry
from jobspiders.rules.visibility import is_public
from jobspiders.search import Query
from jobspiders.search.query import MAX_PAY
from jobspiders.search.similar import city_names, similar_search
from jobspiders.search.tags import comparable_pay
from jobspiders.store import postings
from jobspiders.web.browsing import link
from jobspiders.web.state import State

MAX_SIMILAR, MIN_SALARIES, MAX_REPOSTS = 5, 10, 50


def of(state: State, record: Record, *, with_searches: bool) -> dict[str, Any]:
    """Return the template context. The parts that need a search can be left out."""
    role = next((each.name for each in state.home.occupations.of_title(record.posting.title)), None)
    country = next(iter(record.facts.countries), None)
    names = [("employer", record.posting.company), ("role", role)]
    names += [("place", name) for name in (*city_names(record.facts.places)[:1], country)]
    return {
        "links": [link(kind, name) for kind, name in names if name and not record.delisted_at],
        "reposts": _reposts(state, record),
        "similar": _similar(state, record) if with_searches else [],
        "pay_comparison": _pay_comparison(state, record, role, country) if with_searches and role and country else None,
    }


def _similar(state: State, record: Record) -> list[Entry]:
    search = similar_search(record, state.home.occupations)
    query = Query(search["q"], search.get("place"), remote="remote" in search or None, limit=MAX_SIMILAR + 1)
    entries = state.find_cached(query, None).entries
    return [entry for entry in entries if all(each.id != record.id for each in entry.records)][:MAX_SIMILAR]


def _pay_comparison(state: State, record: Record, role: str, country: str) -> str | None:
    if not (pay := comparable_pay(record.facts.pay)) or not 1 <= pay[1] <= MAX_PAY:
        return None
    query = Query(role, country_name(country), min_pay=1, currency=pay[0].removeprefix("pay:"), limit=1)
    if (stated := state.find_cached(query, None).total) < MIN_SALARIES:
        return None
    lower = stated - state.find_public(replace(query, min_pay=pay[1])).total
    return (
        f"Its top pay is higher than that of {lower:,} of the {stated:,} {role} jobs in {query.place} that state pay."
    )


def _reposts(state: State, record: Record) -> int:
    number = 0
    with state.home.store.read() as db:
        while number < MAX_REPOSTS and record.repost_of and (earlier := postings.by_ids(db, [record.repost_of])):
            if not is_public(record := earlier[0]):
                break
            number += 1
    return number
