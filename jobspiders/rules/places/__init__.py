"""The conditions about where a job is done: `near`, `countries` and `remote`."""

from functools import partial

from jobspiders.config.profile import Prefilter
from jobspiders.rules.checks import Condition
from jobspiders.rules.places.countries import check_countries, check_remote_countries, reject_by_country
from jobspiders.rules.places.near import NearCondition
from jobspiders.rules.places.workplace import check_remote


def place_conditions(wanted: Prefilter, countries: frozenset[str]) -> list[Condition]:
    """Return the conditions that the profile sets. Raises InvalidKey for a place or radius that is not understood."""
    conditions: list[Condition] = []
    if countries and wanted.near:  # `near` states every doubt about the country, and it must not count twice
        conditions.append(partial(reject_by_country, countries))
    elif countries:
        is_remote_only = wanted.remote in ("only", "true")
        conditions.append(partial(check_remote_countries if is_remote_only else check_countries, countries))
    if wanted.remote != "any":
        conditions.append(partial(check_remote, wanted.remote))
    if wanted.near:
        conditions.append(NearCondition(wanted, countries))
    return conditions
