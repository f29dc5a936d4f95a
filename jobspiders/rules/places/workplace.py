"""The `remote` condition: whether a job is remote, hybrid or on site."""

import re

from jobspiders.items import Facts
from jobspiders.parsing.places.workplace import mentions_an_office
from jobspiders.patterns import lazy_compile
from jobspiders.rules.checks import Check, Job
from jobspiders.rules.places.countries import names_only_countries

_RELOCATION = lazy_compile(r"(?<!no )\brelocat(?:e|ion) (?:to|required)\b", re.I)
_COUNTRY_ONLY_CHANCE = 0.7  # a posting that names a country and no town is usually remote


def check_remote(wanted: str, job: Job) -> Check | None:
    """Compare the workplace with the user's wish. Only a stated one fails, because remote jobs name a city too."""
    facts, words = job.facts, job.facts.evidence.get("workplace", "")
    not_met = Check("remote", "not_met", _stated(facts), 0, words or facts.workplace or "")
    if wanted in ("never", "false", "maybe"):
        if facts.workplace != "remote":
            return Check("remote", "met", "hybrid") if facts.workplace == "hybrid" else None
        if wanted == "maybe" and is_remote_only(facts):
            return Check("remote", "unknown", "remote only", 0.3, words)
        if wanted == "never" and is_remote_only(facts):
            return not_met
        if mentions_an_office(job.posting.location or ""):
            return None
        return Check("remote", "unknown", "may be remote only", 0.65, words)
    if _RELOCATION.search(f"{job.posting.title} {job.posting.location}"):
        return Check("remote", "unknown", "speaks of relocating", 0.25)
    if facts.remote or (wanted == "or_hybrid" and facts.workplace == "hybrid"):
        return Check("remote", "met", _stated(facts), 1, words)
    if wanted == "or_hybrid":
        chance = _COUNTRY_ONLY_CHANCE if names_only_countries(facts) else 0.5
        return not_met if facts.workplace == "onsite" else Check("remote", "unknown", "may be on site", chance, words)
    if facts.remote is False:
        return (
            not_met if facts.workplace or words else Check("remote", "unknown", "names a city, not remote work", 0.15)
        )
    if words:
        return Check("remote", "unknown", "says both remote and office", 0.5, words)
    chance = _COUNTRY_ONLY_CHANCE if names_only_countries(facts) else 0.4
    return Check("remote", "unknown", "remote work not stated", chance)


def is_remote_only(facts: Facts) -> bool:
    """Return whether a job is remote, and names neither a town nor an office."""
    if facts.workplace != "remote" or any(place.city for place in facts.places):
        return False
    return not mentions_an_office(facts.evidence.get("workplace", ""))


def _stated(facts: Facts) -> str:
    return "remote" if facts.remote else "hybrid" if facts.workplace == "hybrid" else "on site"
