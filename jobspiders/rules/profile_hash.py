"""The hash that tells under which rules and profile a stored posting was last filtered."""

import json
from dataclasses import asdict

from jobspiders.config.profile import Prefilter, Profile, Scoring
from jobspiders.rules.identity import short_hash

# Raise this when a release reads facts differently, so that stored postings are read again.
FACTS_VERSION = 3
_FIRST_FORMAT_EMPTY = "h7wbbo"  # the second part for an empty profile, in stores of the first format


def profile_hash(profile: Profile, own_skills: str) -> str:
    """Return a hash in two parts: of how facts are read, before the dot, and of the filters and criteria, after it."""
    conditions = _changed(profile.prefilter, Prefilter()), _changed(profile.scoring, Scoring())
    return f"{short_hash(FACTS_VERSION, own_skills)[:4]}.{short_hash(json.dumps(conditions, sort_keys=True))[:6]}"


def _changed(section: Prefilter | Scoring, defaults: Prefilter | Scoring) -> dict[str, object]:
    """Return only the keys that the user has set, so that a new key in a later release changes no hash."""
    usual = asdict(defaults)
    return {key: value for key, value in asdict(section).items() if value != usual[key]}


def has_conditions(stored_hash: str) -> bool:
    """Return whether a stored hash is that of a profile with any filter or criterion."""
    return stored_hash.partition(".")[2] not in (profile_hash(Profile(), "").partition(".")[2], _FIRST_FORMAT_EMPTY)
