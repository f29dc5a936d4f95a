"""The hash that tells under which rules and profile a stored posting was last filtered."""

import json
from dataclasses import asdict

from jobspiders.config.profile import Prefilter, Profile, Scoring
from jobspiders.rules.identity import short_hash

# Raise this when a release reads facts differently, so that stored postings are read again.
FACTS_VERSION = 3
_FIRST_FORMAT_EMPTY = "h7wbbo"  # the second part for an empty profile, in stores of the first format
# Raise this when the bundled occupations or the matching of roles change, so that postings are filtered again.
ROLES_VERSION = 2


def profile_hash(profile: Profile, own_skills: str, role_sources: str = "") -> str:
    """Return a hash in two parts: of how facts are read, before the dot, and of the filters and criteria, after it.

    `role_sources` stands for what decides a title's occupation: the user's own occupations, and the model.
    """
    conditions: list[object] = [_changed(profile.prefilter, Prefilter()), _changed(profile.scoring, Scoring())]
    if profile.prefilter.roles or profile.prefilter.exclude_roles:
        conditions += [ROLES_VERSION, role_sources]
    return f"{short_hash(FACTS_VERSION, own_skills)[:4]}.{short_hash(json.dumps(conditions, sort_keys=True))[:6]}"


def _changed(section: Prefilter | Scoring, defaults: Prefilter | Scoring) -> dict[str, object]:
    """Return only the keys that the user has set, so that a new key in a later release changes no hash."""
    usual = asdict(defaults)
    return {key: value for key, value in asdict(section).items() if value != usual[key]}


def has_conditions(stored_hash: str) -> bool:
    """Return whether a stored hash is that of a profile with any filter or criterion."""
    return stored_hash.partition(".")[2] not in (profile_hash(Profile(), "").partition(".")[2], _FIRST_FORMAT_EMPTY)
