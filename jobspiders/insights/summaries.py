"""Keeps a narrow copy of each posting, which is all that the report reads and all that finds a duplicate's peers."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import Connection, Row

from jobspiders.home import Home
from jobspiders.insights.titles import canonical_title, title_key, words_of
from jobspiders.items import Facts, Pay, Place, utc_now
from jobspiders.parsing.money import yearly
from jobspiders.parsing.places.countries import areas, country_name
from jobspiders.rules.identity import company_key, digest
from jobspiders.store import boards, clusters, postings, published, summaries

Progress = Callable[[int], object]

RULES = 1  # raise it with any change to a summary or to what joins, and every store's are made again
_NO_EMPLOYER = frozenset({"", "confidential", "undisclosed", "unknown", "na", "stealth", "stealthstartup"})
_NICKNAMES = {"US": "usa", "GB": "uk", "AE": "uae", "New York City": "nyc", "San Francisco": "sf bay area"}


def catch_up(home: Home, progress: Progress | None = None) -> None:
    """Summarise what was added, changed or closed since the last call. `progress` gets each amount done."""
    with home.store.read() as db:
        if summaries.revision(db, RULES) == postings.latest_revision(db):
            return
    with sole_writer(home), home.store.read() as db:
        after, up_to = summaries.revision(db, RULES), postings.latest_revision(db)
        dropped = dropped_at(db)
        for rows in summaries.revised(db, after, up_to):
            made = [_summary(row, dropped.get(row.id)) for row in rows]
            with home.store.write() as writing:
                summaries.save(writing, made)
                clusters.remove(writing, (each.posting_id for each in made if each.block is None))
            if progress:
                progress(len(made))
        with home.store.write() as writing:
            summaries.set_revision(writing, up_to, RULES)


def dropped_at(db: Connection) -> dict[str, datetime]:
    """For each posting that only an application holds open, a time of closing like any other: a read of its board."""
    held_open = postings.by_ids(db, published.held_open(db))
    their_boards = boards.by_ids(db, {record.board_id for record in held_open})
    return {record.id: their_boards[record.board_id].read_at or utc_now() for record in held_open}


def sole_writer(home: Home) -> AbstractContextManager[object]:
    """Without it, the slower of two processes could write what is older over what is newer."""
    return home.turn_at("insights", wait=None)


def block_of(company: str | None, title: str, location: str | None, facts: Facts) -> str | None:
    """Shared by the postings that may join: those of one employer, whose titles differ in spelling or place only."""
    employer, key = company_key(company or ""), title_key(title, _place_words(location, facts.places))
    return digest(employer, key) if key and employer not in _NO_EMPLOYER else None


def _summary(row: Row[*tuple[Any, ...]], dropped: datetime | None) -> summaries.Summary:
    posting_id, board_id, source, kind, company, title, location, url, sibling_key, facts, text_id, *times = row
    posted_at, first_seen_at, closed_at = times
    closed_at = int(dropped.timestamp()) if dropped else closed_at
    return summaries.Summary(
        posting_id,
        block_of(company, title, location, facts),
        digest(kind, url, location, sibling_key, facts.seniority, facts.employment_type, facts.skills_extended),
        board_id,
        source,
        kind,
        " ".join(sorted(facts.countries)),
        canonical_title(title),
        posted_at,
        first_seen_at,
        closed_at,
        states_pay=facts.pay is not None,
        yearly_pay=facts.pay and _midpoint(facts.pay),
        skills="".join(f"{skill}\t" for skill in facts.skills_extended) if text_id and closed_at is None else None,
    )


def _midpoint(pay: Pay) -> float | None:
    bounds = [bound for bound in yearly(pay, "USD") or () if bound]
    return sum(bounds) / len(bounds) if bounds else None


@lru_cache(maxsize=4096)
def _place_words(location: str | None, places: tuple[Place, ...]) -> frozenset[str]:
    """A place in a title may be set aside only if it is the posting's own, which an entry shows anyway."""
    names = [name for place in places for name in (place.city, place.region, place.country) if name]
    names += [_NICKNAMES.get(name, "") for name in names]
    names += [_names_of(place.country) for place in places if place.country]
    return frozenset(words_of(" ".join([location or "", *names])))


@cache
def _names_of(country: str) -> str:
    """Its name, and those of the areas that it lies in."""
    return " ".join([country_name(country), *(name for name, members in areas().items() if country in members)])
