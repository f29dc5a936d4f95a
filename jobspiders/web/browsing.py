"""The public pages for employers, roles and places, and the Atom feed of any search."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request, Response

from jobspiders.items import utc_now
from jobspiders.parsing.places import countries_in, country_name, find_near, locate
from jobspiders.parsing.text import Prose
from jobspiders.search import Query, Results
from jobspiders.search.similar import city_names
from jobspiders.store import listed
from jobspiders.web.rendering import render
from jobspiders.web.searching import SearchForm, SiteSearch
from jobspiders.web.slow_cache import SlowCache
from jobspiders.web.state import SiteState, State

MAX_EMPLOYERS, MAX_TITLES, MAX_LOCATIONS, MIN_POSTINGS = 45_000, 5000, 1000, 3
CACHE_TIME_FACTOR, MAX_CACHE_SECONDS = 100, 600
MIN_PREPARED = 100_000  # postings

router = APIRouter(include_in_schema=False)


class Link(NamedTuple):
    label: str
    path: str
    changed_at: datetime | None = None


Sections = dict[str, list[Link]]


def link(kind: str, name: str, changed_at: datetime | None = None) -> Link:
    """Return the link to the page of an employer, a role, or a place."""
    name = country_name(name) if kind == "place" and len(name) == 2 else name
    return Link(name, f"/{kind}/{quote(name, safe='')}", changed_at)


def sections(state: State) -> Sections:
    """Return the links to the common roles and cities, the countries and the employers, by heading."""
    return _sections.get(state)


def prepare(state: State) -> None:
    """Start to read the links of a large index, so that the first visitor need not wait for them."""
    with state.home.store.read() as db:
        if listed.stores_more_than(db, MIN_PREPARED, ""):
            _sections.prepare(state)


def _read_sections(state: State) -> Sections:
    countries = [
        link("place", country, entry.lead.first_seen_at)
        for country, _ in _indexed(state.find_public(Query(limit=1, facets=True))).facets.get("place", [])
        for entry in state.find_public(Query(place=country, sort="newest", limit=1)).entries
    ]
    with state.home.store.read() as db:
        employers, titles = listed.commonest(db, "company", MAX_EMPLOYERS), listed.commonest(db, "title", MAX_TITLES)
        locations = listed.commonest(db, "location", MAX_LOCATIONS)
    return {
        "Roles": _common("role", titles, lambda title: [role.name for role in state.home.occupations.of_title(title)]),
        "Cities": _common("place", locations, lambda location: city_names(locate(location, Prose("")).places)),
        "Countries": countries,
        "Employers": [link("employer", name, at) for name, _, at in employers],
    }


_sections = SlowCache(_read_sections, lambda _, seconds: min(CACHE_TIME_FACTOR * seconds, MAX_CACHE_SECONDS))


def _common(kind: str, values: list[tuple[str, int, datetime]], names_in: Callable[[str], list[str]]) -> list[Link]:
    """Return the links for the names that several postings have, the commonest first."""
    numbers, latest = Counter[str](), dict[str, datetime]()
    for value, number, at in values:
        for name in names_in(value):
            numbers[name] += number
            latest[name] = max(at, latest.get(name, at))
    return [link(kind, name, latest[name]) for name, number in numbers.most_common() if number >= MIN_POSTINGS]


def _indexed(results: Results) -> Results:
    """Return the results, unless they are empty only for now. Feed readers and crawlers would take that as final."""
    if results.is_incomplete and not results.total:
        raise HTTPException(503, "The jobs are still being indexed. Try again in a moment.", {"Retry-After": "10"})
    return results


@router.get("/browse")
def browse(request: Request, state: SiteState) -> Response:
    return render(request, "public/browse.html", sections=sections(state))


@router.get("/employer/{name:path}")
def employer(request: Request, state: SiteState, name: str) -> Response:
    return _listing(request, state, f"Jobs at {name}", company=name)


@router.get("/role/{name:path}")
def role(request: Request, state: SiteState, name: str) -> Response:
    if name not in (each.name for each in state.home.occupations.named(name)):
        raise HTTPException(404, "No role has this name.")
    return _listing(request, state, f"{name[0].upper()}{name[1:]} jobs", q=name)


@router.get("/place/{name}")
def place(request: Request, state: SiteState, name: str) -> Response:
    is_country = bool(countries_in(name))
    near = None if is_country else find_near(name)
    if not is_country and not (near and near.name == name):
        raise HTTPException(404, "No place has this name.")
    heading = f"Jobs in and around {name}" if near and near.kind == "city" else f"Jobs in {name}"
    return _listing(request, state, heading, place=name)


@router.api_route("/feed.xml", methods=["GET", "HEAD"])
def feed(request: Request, state: SiteState, form: SearchForm) -> Response:
    results = _indexed(state.find_cached(form.feed_query(), state.address(request)))
    updated = max((entry.lead.first_seen_at for entry in results.entries), default=utc_now())
    response = render(request, "public/feed.html", form=form, results=results, updated=updated)
    return Response(response.body, media_type="application/atom+xml; charset=utf-8")


def _listing(request: Request, state: State, heading: str, **filters: str) -> Response:
    form = SiteSearch.model_validate(filters | {"sort": "newest"})
    results = _indexed(state.find_cached(form.query(), state.address(request)))
    if not results.total:
        raise HTTPException(404, "No open jobs are listed here.")
    titles = (entry.lead.posting.title for entry in results.entries)
    roles = dict.fromkeys(each.name for title in titles for each in state.home.occupations.of_title(title))
    cities = city_names(place for entry in results.entries for place in entry.lead.facts.places[:1])
    related = {
        "Roles": [link("role", name) for name in roles],
        "Cities": [link("place", name) for name in cities],
        "Countries": [link("place", name) for name, _ in results.facets.get("place", [])],
        "Employers": [link("employer", name) for name, _ in results.facets.get("company", [])],
    }
    return render(request, "public/listing.html", heading=heading, form=form, results=results, related=related)
