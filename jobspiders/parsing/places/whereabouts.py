"""Puts together what a posting's fields, location, title and text say of where the job is done."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from jobspiders.items import Fact, Place, Workplace
from jobspiders.parsing.places.countries import countries_in
from jobspiders.parsing.places.resolve import LONGEST_ENTRY, Resolved, resolve_entry
from jobspiders.parsing.places.scope import scope_in_body, scope_in_title
from jobspiders.parsing.places.workplace import workplace_in_body, workplace_in_location, workplace_in_title
from jobspiders.parsing.text import Prose

_LONGEST_LOCATION = 20_000  # some thousand places; what lies beyond counts as unknown
_ENTRY_END = re.compile(
    r"[;\n]|(?<!hybrid )(?<!site )\b(?:or|oder|ou|of|o) (?=(?:fully )?remote\W*$)|(?<=^remote) or\b", re.I
)
_WORLDWIDE = re.compile(r"\b(?:world ?wide|global(?:ly)?|international|anywhere|weltweit|in the world)\b", re.I)
_OPEN_ENDED = re.compile(
    r"\btime ?zones?\b|±|\+/-|\bpreferred\b|\b\d+ (?:other|more|locations|weitere)\b|\+ ?\d+$"
    r"|(?:\bor|\band|[/|,&]) *(?:world ?wide|global|international|anywhere|elsewhere)\W*$|\bworld ?wide\b",
    re.I,
)
_LONGEST_EVIDENCE = 300


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """`countries` is everywhere that the job is known to be open. If `unplaced`, it may be open elsewhere too."""

    places: tuple[Place, ...]
    countries: tuple[str, ...]
    workplace: Workplace | None
    remote: bool | None
    unplaced: bool
    evidence: dict[str, str]


class _Listed(NamedTuple):
    """What the location, or one entry of it, says together with the source's countries."""

    places: tuple[Place, ...]
    countries: frozenset[str]
    workplace: Fact[Workplace] | None
    unknown: bool  # names a place that is not known, or the whole world
    open_scope: bool  # says no more than "Remote" somewhere, or nothing at all
    has_site: bool


def locate(
    location: str | None,
    prose: Prose,
    *,
    title: str = "",
    countries: Sequence[str] = (),
    workplace: Workplace | None = None,
) -> Whereabouts:
    """Where a job may be done. `countries` and `workplace` are the source's own fields, and come first."""
    location = location or ""
    listed = _read_location(location[:_LONGEST_LOCATION], tuple(countries))
    mode = Fact(workplace, workplace) if workplace else listed.workplace
    mode = mode or workplace_in_title(title) or workplace_in_body(prose)
    remote = mode.value == "remote" if mode else (False if listed.has_site else None)
    may_be_wider = listed.open_scope or listed.has_site
    scope = (scope_in_title(title) or scope_in_body(prose)) if remote and may_be_wider else None

    evidence = {"workplace": mode.evidence[:_LONGEST_EVIDENCE]} if mode else {}
    quotes = [location[:_LONGEST_EVIDENCE], *(name for name in countries if name not in location)]
    if quotes := list(filter(None, (quotes if listed.countries else []) + ([scope.evidence] if scope else []))):
        evidence["countries"] = "; ".join(quotes)
    return Whereabouts(
        places=listed.places,
        countries=tuple(sorted(listed.countries | scope.value if scope else listed.countries)),
        workplace=mode.value if mode else None,
        remote=remote,
        unplaced=listed.unknown or (listed.open_scope and not scope) or len(location) > _LONGEST_LOCATION,
        evidence=evidence,
    )


@lru_cache(maxsize=2048)
def _read_location(location: str, source_countries: tuple[str, ...]) -> _Listed:
    stated = frozenset[str]().union(*map(_stated_countries, source_countries))
    texts = dict.fromkeys(filter(None, (entry.strip() for entry in _ENTRY_END.split(location))))
    # A source's countries may be those of the first place alone.
    entries = [_read_entry(text, frozenset() if at else stated) for at, text in enumerate(texts)]
    modes = {entry.workplace.value: entry.workplace for entry in reversed(entries) if entry.workplace}
    entries = [entry for entry in entries if entry.places]
    return _Listed(
        places=tuple(dict.fromkeys(place for entry in entries for place in entry.places)),
        countries=stated.union(*(entry.countries for entry in entries)),
        workplace=modes.get("remote") or modes.get("hybrid") or modes.get("onsite"),
        unknown=any(entry.unknown for entry in entries),
        open_scope=any(entry.open_scope for entry in entries) or not (entries or stated),
        has_site=any(entry.has_site for entry in entries),
    )


def _read_entry(text: str, stated: frozenset[str]) -> _Listed:
    mode = workplace_in_location(text)
    is_remote = mode is not None and mode.value == "remote"
    found = list(resolve_entry(text, stated) if len(text) <= LONGEST_ENTRY else [Resolved(Place(text))])
    is_open_ended = bool(_OPEN_ENDED.search(text) or (not found and _WORLDWIDE.search(text)))
    if not found and (is_remote or not mode):  # "Hybrid" alone describes the other entries, and is no place
        found = [Resolved(Place(text))]
    if stated and found and not found[0].countries and not is_open_ended:
        found[0] = Resolved(replace(found[0].place, country=min(stated) if len(stated) == 1 else None), stated)
    countries = frozenset[str]().union(*(resolved.countries for resolved in found))
    open_scope = is_remote and not countries and not is_open_ended
    return _Listed(
        places=tuple(resolved.place for resolved in found),
        countries=countries,
        workplace=mode,
        unknown=is_open_ended
        or any(resolved.in_doubt for resolved in found)
        or not (open_scope or all(resolved.countries for resolved in found)),
        open_scope=open_scope,
        has_site=any(resolved.place.city for resolved in found),
    )


def _stated_countries(name: str) -> frozenset[str]:
    return countries_in(name) or frozenset().union(*(r.countries for r in resolve_entry(name[:LONGEST_ENTRY])))
