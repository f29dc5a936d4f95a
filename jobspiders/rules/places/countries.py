"""The `countries` condition: whether the employer can hire someone who lives in one of the user's countries."""

import re
from collections.abc import Collection

from jobspiders.items import Facts, Place
from jobspiders.parsing.places.clauses import MAX_TITLE_LENGTH
from jobspiders.parsing.places.countries import country_name, currency_of, whole_countries
from jobspiders.parsing.places.names import WORD
from jobspiders.parsing.places.resolve import MAX_ENTRY_LENGTH, resolve_entry
from jobspiders.parsing.places.time_zones import offsets_in
from jobspiders.parsing.places.workplace import workplace_in_location
from jobspiders.patterns import lazy_compile
from jobspiders.rules.checks import Check, Job

KEY = "countries"
MAX_LABEL_LENGTH = 200
MAX_HOURS_APART = 2  # from the time zones that a job asks for, before its hours become hard to keep
_RELOCATION = lazy_compile(r"\breloca\w+ to [\w ]+", re.I)
_WORLDWIDE = lazy_compile(
    r"\b(?:world ?wide|global(?:ly)?|international|weltweit"
    r"|any(?:where| location)(?! (?:in|within|across) (?!the world)))\b",
    re.I,
)


def check_countries(wanted: frozenset[str], job: Job, offsets: Collection[float] = ()) -> Check:
    """Return whether the job is open in a wanted country. `offsets` are the user's hours from UTC, if known."""
    facts = job.facts
    if rejection := reject_by_country(wanted, job):
        return rejection
    if shared := wanted.intersection(facts.countries):
        name = _named(shared)
        if not facts.remote:
            return Check(KEY, "met", "")
        if (abroad := _RELOCATION.search(job.posting.title)) and _named_in(abroad[0]) - wanted:
            return Check(KEY, "unknown", "asks you to move abroad", 0.2, abroad[0])
        if facts.utc_offsets and _hours_apart(facts, offsets or offsets_in(shared)) > MAX_HOURS_APART:
            return Check(
                KEY, "unknown", "asks for another time zone's hours", 0.55, facts.evidence.get("time_zones", "")
            )
        return Check(KEY, "met", f"open in {name}")
    likelihood, clue = _likelihood(wanted, job, offsets)
    if likelihood >= 0.9:
        return Check(KEY, "met", clue, likelihood)
    doubt = f"not stated whether it is open in {_named(wanted)}" if facts.remote else "country not stated"
    return Check(KEY, "unknown", f"{doubt} ({clue})" if clue else doubt, likelihood)


def check_remote_countries(wanted: frozenset[str], job: Job, offsets: Collection[float] = ()) -> Check:
    """Return the same as `check_countries`, for a user who would work from home and not at a listed office."""
    check, facts = check_countries(wanted, job, offsets), job.facts
    if check.result != "met" or not facts.remote:
        return check
    remote = [_countries_of(place) for place in facts.places if says_remote(place)]
    own = [place for place in facts.places if _countries_of(place) & wanted]
    if remote and all(each and each.isdisjoint(wanted) for each in remote) and own and all(p.city for p in own):
        return Check(KEY, "unknown", f"remote elsewhere; in {_named(wanted)} it names an office", 0.35)
    return check


def reject_by_country(wanted: frozenset[str], job: Job) -> Check | None:
    """Return a check that is not met if the posting is certainly open in none of the wanted countries."""
    facts = job.facts
    if not wanted.isdisjoint(facts.countries):
        return None
    # The description may name more countries. That of a job listed at a site seldom does (1 in 80), and fetching
    # it would cost a detail request for every foreign posting of a large employer.
    if job.description_pending and (facts.remote or not any(place.city or place.region for place in facts.places)):
        return None
    if facts.unplaced:
        is_elsewhere = bool(facts.possible_countries) and wanted.isdisjoint(facts.possible_countries)
    else:
        is_elsewhere = bool(facts.countries)
    if not (is_elsewhere or wanted.issubset(facts.excluded_countries)):
        return None
    # The evidence is the location, followed by the sentences that speak of countries.
    label, quote = job.posting.location or "", facts.evidence.get("countries", "")
    listed = {place.country for place in facts.places} or {None}
    if label.startswith(quote) or (None not in listed and wanted.isdisjoint(listed)):
        return Check(KEY, "not_met", "in another country", 0, label[:MAX_LABEL_LENGTH])
    return not_open(KEY, _named(wanted), quote.removeprefix(f"{label}; "))


def not_open(key: str, where: str, quote: str) -> Check:
    """Return the check for a job whose description, and not its location, rules out where the user lives."""
    return Check(key, "not_met", f'not open in {where}, as it says "{quote}"' if quote else f"not open in {where}", 0)


def says_remote(place: Place) -> bool:
    """Return whether a place's own label offers remote work, as "Remote - Texas" does."""
    mode = workplace_in_location(place.text)
    return mode is not None and mode.value == "remote"


def _likelihood(wanted: frozenset[str], job: Job, offsets: Collection[float]) -> tuple[float, str]:
    """Return how likely a job that names no wanted country is to be open in one, and the clue that weighs most."""
    facts = job.facts
    if in_title := _named_in(job.posting.title):
        return (0.8, "the title names it") if in_title & wanted else (0.3, "the title names another country")
    if facts.excluded_countries and not facts.countries:
        return 0.8, "it excludes only other countries"
    hours_apart = _hours_apart(facts, offsets or offsets_in(wanted)) if facts.utc_offsets else 0
    if hours_apart > MAX_HOURS_APART:
        return 0.2, "it asks for another time zone's hours"
    if is_labelled_worldwide(facts):
        return 0.9, "open worldwide"
    if facts.utc_offsets and not hours_apart:
        return 0.8, "its time zones fit"
    has_namesake = not facts.remote and len(facts.places) == 1 and not wanted.isdisjoint(facts.possible_countries)
    if facts.countries and not has_namesake:
        return (0.35, "it says that it hires widely") if _is_open_widely(facts) else (0.2, "it names other countries")
    if facts.likely_countries:
        name = _named(wanted.intersection(facts.likely_countries) or facts.likely_countries)
        return 0.2 if wanted.isdisjoint(facts.likely_countries) else 0.85, f"its benefits are those of {name}"
    if facts.pay and (currency := facts.pay.currency):
        if currency in map(currency_of, wanted):
            return 0.8, f"it pays in {currency}"
        if not _is_open_widely(facts):
            return 0.35 if currency == "USD" else 0.2, f"it pays in {currency}"  # many pay in dollars everywhere
    if _is_open_widely(facts):
        return 0.75, "it says that it hires widely"
    others = [(countries, count) for place, count in job.employer_places() if (countries := _countries_of(place))]
    if not others:
        return 0.55 if facts.remote else 0.4, ""
    share = sum(count for countries, count in others if countries & wanted) / sum(count for _, count in others)
    where = "elsewhere" if not share else "there" if share > 0.5 else "partly there"
    return 0.2 + 0.65 * share**0.5, f"the employer's other jobs are {where}"


def names_only_countries(facts: Facts) -> bool:
    """Return whether the label names only countries, continents or the world, as those of remote jobs do."""
    is_wide = bool(facts.countries) or is_labelled_worldwide(facts)
    return is_wide and not any(place.city or place.region for place in facts.places)


def is_labelled_worldwide(facts: Facts) -> bool:
    return any(_WORLDWIDE.search(place.text) and not _countries_of(place) for place in facts.places)


def _named_in(title: str) -> frozenset[str]:
    """Return the countries that single words of a title name, as in "UK Recruiter"."""
    words = (word for word in WORD.findall(title[:MAX_TITLE_LENGTH]) if word[0].isupper() and word != "Us")
    return frozenset[str]().union(*map(whole_countries, words))


def _is_open_widely(facts: Facts) -> bool:
    return bool(_WORLDWIDE.search(facts.evidence.get("countries", "")))


def _hours_apart(facts: Facts, offsets: Collection[float]) -> float:
    """Return how many hours lie between the user's nearest time zone and those that the job asks for."""
    if not facts.utc_offsets:
        return 0
    west, east = facts.utc_offsets
    return min((max(0, west - offset, offset - east) for offset in offsets), default=0)


def _countries_of(place: Place) -> frozenset[str]:
    if place.country:
        return frozenset([place.country])
    return frozenset[str]().union(*(each.countries for each in resolve_entry(place.text[:MAX_ENTRY_LENGTH])))


def _named(countries: Collection[str]) -> str:
    if len(countries) > 2:
        return "your countries"
    return " or ".join({"US": "the US", "GB": "the UK"}.get(code) or country_name(code) for code in sorted(countries))
