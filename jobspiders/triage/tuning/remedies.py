"""Finds the smallest change to the profile that stops a condition from filtering one posting."""

from collections.abc import Iterator
from typing import NamedTuple

from jobspiders.config.profile_editing import Conditions
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.items import Record, utc_now
from jobspiders.parsing.places import country_name
from jobspiders.parsing.places.near import join_addresses
from jobspiders.parsing.text import html_to_text
from jobspiders.rules.prefilter import ProfileFilter
from jobspiders.store import postings
from jobspiders.triage.tuning.editing import changed_profile
from jobspiders.triage.tuning.near_misses import looser


class Remedy(NamedTuple):
    """A change that has been tried on the posting."""

    label: str  # such as "Widen the radius to 50mi"
    conditions: Conditions
    still_filtered: str | None  # the words of another condition that the posting then fails


def remedy_for(home: Home, record: Record) -> Remedy | None:
    """Return the first change after which the posting meets the condition that filtered it, or None."""
    key = (record.filtered or "").partition(":")[0]
    if not getattr(home.profile.prefilter, key, None):
        return None
    with home.store.read() as db:
        posting = postings.with_text(db, [record])[0].posting
    text = html_to_text(posting.description_html) if posting.description_html else None
    for label, conditions in _changes(home, key, record):
        try:
            other = home.with_profile(changed_profile(home, conditions))
        except InputError:
            continue
        checks = ProfileFilter(other.profile, other.roles).checks(posting, record.facts, text=text, now=utc_now())
        failed = {check.key: check.words for check in checks if check.result == "not_met"}
        if key not in failed:
            return Remedy(label, conditions, next(iter(failed.values()), None))
    return None


def _changes(home: Home, key: str, record: Record) -> Iterator[tuple[str, Conditions]]:
    wanted, title = home.profile.prefilter, record.posting.title
    old = getattr(wanted, key)
    if key in ("roles", "include_titles"):
        names = [occupation.name for occupation in home.occupations.of_title(title)]
        for name in (*names, title.partition(",")[0].strip()):
            yield f"Look for “{name}” jobs too", {key: [*old, name]}
    elif key.startswith("exclude_") and isinstance(old, tuple):
        for words in old:
            yield f"Stop excluding “{words}”", {key: [each for each in old if each != words] or None}
    else:
        for conditions in looser(wanted, key, [record]):
            if conditions.get("near", True) is None and (city := _city_of(record)):
                yield f"Look near {city} too", {key: [*join_addresses(old), city]}
            yield _label(*next(iter(conditions.items()))), conditions


def _city_of(record: Record) -> str | None:
    return next((place.text for place in record.facts.places if place.city), None)


def _label(key: str, value: object) -> str:
    name = key.replace("_", " ")
    if value is None:
        return "Look anywhere" if key == "near" else f"Drop the condition “{name}”"
    if isinstance(value, list):
        added = country_name(value[-1]) if key == "countries" else str(value[-1]).replace("_", " ")
        return f"Add {added} to your {name}"
    labels = {
        "radius": f"Widen the radius to {value}",
        "remote": "Accept hybrid jobs too",
        "min_pay": f"Lower your minimum pay to {value}",
        "max_age_days": f"Accept jobs that are up to {value} days old",
    }
    return labels.get(key, f"Set {name} to {value}")
