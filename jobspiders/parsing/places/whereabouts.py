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
_ENTRY_END = re.compile(r"[;\n]|\bor (?=(?:fully )?remote\W*$)|(?<=^remote) or\b", re.I)
_WORLDWIDE = re.compile(r"\b(?:world ?wide|global(?:ly)?|international|anywhere|weltweit|in the world)\b", re.I)
_OPEN_ENDED = re.compile(
    r"\btime ?zones?\b|\b\d+ (?:other|more|locations)\b|\+ ?\d+ *$(?<!utc...)"
    r"|(?:\bor|[/|,]) *(?:world ?wide|global|international|anywhere|elsewhere)\W*$|\bworld ?wide\b",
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
    """What the location and the source's countries say."""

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
    scope = (scope_in_title(title) or scope_in_body(prose)) if remote and listed.open_scope else None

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


@lru_cache(maxsize=4096)
def _read_location(location: str, source_countries: tuple[str, ...]) -> _Listed:
    stated = frozenset[str]().union(*map(_stated_countries, source_countries))
    entries = list(dict.fromkeys(filter(None, (entry.strip() for entry in _ENTRY_END.split(location)))))
    found: list[Resolved] = []
    unknown, open_scope = False, not entries and not stated
    for at, entry in enumerate(entries):
        # A source's countries may be those of the first place alone.
        own = frozenset() if at else stated
        resolved = resolve_entry(entry, own) if len(entry) <= LONGEST_ENTRY else (Resolved(Place(entry)),)
        is_worldwide = _OPEN_ENDED.search(entry) or (not resolved and _WORLDWIDE.search(entry))
        names_nothing = not resolved
        first, *others = resolved or [Resolved(Place(entry))]
        if own and not first.countries and not is_worldwide:
            first = Resolved(replace(first.place, country=min(own) if len(own) == 1 else None), own)
        found += [first, *others]
        open_scope |= names_nothing and not first.countries and not is_worldwide
        unknown |= bool(is_worldwide) or not (names_nothing or all(r.countries for r in (first, *others)))
    modes = {mode.value: mode for entry in reversed(entries) if (mode := workplace_in_location(entry))}
    return _Listed(
        places=tuple(dict.fromkeys(resolved.place for resolved in found)),
        countries=stated.union(*(resolved.countries for resolved in found)),
        workplace=modes.get("remote") or modes.get("hybrid") or modes.get("onsite"),
        unknown=unknown,
        open_scope=open_scope,
        has_site=any(resolved.place.city or resolved.place.region for resolved in found),
    )


def _stated_countries(name: str) -> frozenset[str]:
    return countries_in(name) or frozenset().union(*(r.countries for r in resolve_entry(name[:LONGEST_ENTRY])))
