"""The public pages for employers, roles and countries, and the Atom feed of any search."""

from collections import Counter
from datetime import datetime
from threading import Lock
from typing import NamedTuple
from urllib.parse import quote

from cachetools import TTLCache, cached
from fastapi import APIRouter, HTTPException, Request, Response

from jobspiders.items import utc_now
from jobspiders.parsing.places import countries_in, country_name
from jobspiders.search import Query
from jobspiders.store import listed, withholding
from jobspiders.web.rendering import render
from jobspiders.web.searching import SearchForm, SiteSearch
from jobspiders.web.state import SiteState, State

MAX_EMPLOYERS, MAX_TITLES, MIN_POSTINGS, CACHE_SECONDS = 45_000, 5000, 3, 600

router = APIRouter(include_in_schema=False)


class Link(NamedTuple):
    label: str
    path: str
    changed_at: datetime | None = None


def link(kind: str, name: str, changed_at: datetime | None = None) -> Link:
    """Return the link to the page of an employer, a role, or a country."""
    name = country_name(name) if kind == "place" and len(name) == 2 else name
    return Link(name, f"/{kind}/{quote(name, safe='')}", changed_at)


def sections(state: State) -> dict[str, list[Link]]:
    """Return the links to the common roles, the countries and the employers, by heading."""
    with state.home.store.read() as db:
        takedowns = withholding.version(db)
    return _sections(state, takedowns)


@cached(TTLCache(2, CACHE_SECONDS), lock=Lock())
def _sections(state: State, takedowns: object) -> dict[str, list[Link]]:
    with state.home.store.read() as db:
        employers, titles = listed.commonest(db, "company", MAX_EMPLOYERS), listed.commonest(db, "title", MAX_TITLES)
    numbers, latest = Counter[str](), dict[str, datetime]()
    for title, number, at in titles:
        for role in state.home.occupations.of_title(title):
            numbers[role.name] += number
            latest[role.name] = max(at, latest.get(role.name, at))
    places = [
        link("place", country, entry.lead.first_seen_at)
        for country, _ in state.find_public(Query(limit=1, facets=True)).facets.get("place", [])
        for entry in state.find_public(Query(place=country, sort="newest", limit=1)).entries
    ]
    return {
        "Roles": [link("role", name, latest[name]) for name, n in numbers.most_common() if n >= MIN_POSTINGS],
        "Countries": places,
        "Employers": [link("employer", name, at) for name, _, at in employers],
    }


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
    if not countries_in(name):
        raise HTTPException(404, "No country has this name.")
    return _listing(request, state, f"Jobs in {name}", place=name)


@router.api_route("/feed.xml", methods=["GET", "HEAD"])
def feed(request: Request, state: SiteState, form: SearchForm) -> Response:
    results = state.find_cached(form.feed_query(), state.address(request))
    updated = max((entry.lead.first_seen_at for entry in results.entries), default=utc_now())
    response = render(request, "public/feed.html", form=form, results=results, updated=updated)
    return Response(response.body, media_type="application/atom+xml; charset=utf-8")


def _listing(request: Request, state: State, heading: str, **filters: str) -> Response:
    form = SiteSearch.model_validate(filters | {"sort": "newest"})
    results = state.find_cached(form.query(), state.address(request))
    if not results.total:
        raise HTTPException(404, "No open jobs are listed here.")
    titles = (entry.lead.posting.title for entry in results.entries)
    roles = dict.fromkeys(each.name for title in titles for each in state.home.occupations.of_title(title))
    related = {
        "Roles": [link("role", name) for name in roles],
        "Countries": [link("place", name) for name, _ in results.facets.get("place", [])],
        "Employers": [link("employer", name) for name, _ in results.facets.get("company", [])],
    }
    return render(request, "public/listing.html", heading=heading, form=form, results=results, related=related)
