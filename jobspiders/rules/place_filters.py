"""The `countries` and `remote` filters. Each returns the reason for which a posting is filtered, or None."""

from jobspiders.items import Facts
from jobspiders.parsing.places.workplace import mentions_an_office


def country_rejection(facts: Facts, wanted: frozenset[str], *, description_pending: bool = False) -> str | None:
    """Return a reason to reject the posting if it is certainly open in none of the wanted countries."""
    if not wanted or not wanted.isdisjoint(facts.countries):
        return None
    # The description may name more countries. That of a job listed at a site seldom does (1 in 80), and fetching
    # it would cost a detail request for every foreign posting of a large employer.
    if description_pending and (facts.remote or not any(place.city or place.region for place in facts.places)):
        return None
    if facts.unplaced:
        is_elsewhere = bool(facts.possible_countries) and wanted.isdisjoint(facts.possible_countries)
    else:
        is_elsewhere = bool(facts.countries)
    if is_elsewhere or wanted.issubset(facts.excluded_countries):
        return f'countries: "{facts.evidence.get("countries", "")}"'
    return None


def remote_rejection(facts: Facts, wanted: str) -> str | None:
    """Return a reason to reject the posting if it states a workplace that the user does not want.

    A city alone is no such statement, because remote jobs name one too.
    """
    words = facts.evidence.get("workplace", "")
    match wanted:
        case "only" | "true":
            is_rejected = facts.remote is False and bool(facts.workplace or words)
        case "or_hybrid":
            is_rejected = facts.workplace == "onsite"
        case "never":
            has_site = any(place.city for place in facts.places) or mentions_an_office(words)
            is_rejected = facts.workplace == "remote" and not has_site
        case _:
            is_rejected = False
    return f'remote: "{words or facts.workplace}"' if is_rejected else None
