"""The conditions that depend on the date: a posting's age, and the season that the job is for."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

from jobspiders.config.loader import InvalidKey
from jobspiders.config.profile import Prefilter
from jobspiders.items import Facts, Posting
from jobspiders.parsing.titles.seasons import Season, parse_season
from jobspiders.rules.checks import Check, Job

# The months from the start of its year until a season is over. "Winter 2027" may begin in January or in December.
_MONTHS = {"Spring": 5, "Summer": 8, "Fall": 12, "Winter": 15, None: 12}
_SOUTHERN = frozenset({"AU", "NZ", "ZA", "AR", "CL", "BR", "UY"})  # where a summer runs into the next year
_MAX_DAYS = 36_500


def check_age(wanted: Prefilter, job: Job) -> Check:
    """Compare the posting's age with `max_age_days`. One without a date does not fail."""
    posting, key = job.posting, "max_age_days"
    if not (latest := posting.posted_at or posting.posted_before):
        return Check(key, "unknown", "posting date not stated", 0.8)
    days = max(0, (job.now - latest).days)
    age = f"{'' if posting.posted_at else 'over '}{days} day{'s' * (days != 1)} ago"
    if days > (wanted.max_age_days or 0):
        return Check(key, "not_met", f"posted {age}", 0)
    return Check(key, "met", "") if posting.posted_at else Check(key, "unknown", f"posted {age}", 0.6)


def wanted_seasons(names: tuple[str, ...]) -> tuple[Season, ...]:
    """Return the profile's seasons, or raise InvalidKey for one that cannot be read."""
    if unknown := next((name for name in names if not parse_season(name)), None):
        raise InvalidKey("seasons", f'"{unknown}" is not a season. Write it as in "Summer 2027", "Fall" or "2027".')
    return tuple(filter(None, map(parse_season, names)))


def check_season(wanted: tuple[Season, ...], job: Job) -> Check | None:
    """Compare the job's seasons with the wanted ones, if any. A season that is over is never wanted."""
    facts, key = job.facts, "seasons"
    if not (stated := _seasons(facts)):
        return Check(key, "unknown", "season not stated", 0.7) if wanted and facts.internship else None
    if not (ahead := _ahead(facts, job.now)):
        return Check(key, "not_met", f"{stated[-1]} is over", 0)
    fitting = [season for season in ahead if not wanted or any(map(season.may_be, wanted))]
    if not fitting:
        return Check(key, "not_met", f"for {' or '.join(map(str, ahead))}", 0)
    if all(season.name == "Winter" and _is_past_march(season, job.now) for season in fitting) and not wanted:
        return Check(key, "unknown", f"{fitting[0]} may be over", 0.5)
    if sure := next((season for season in fitting if any(map(season.is_within, wanted or fitting))), None):
        return Check(key, "met", str(sure) if sure.name and sure.year else "")
    return Check(key, "unknown", f"says only {fitting[0]}", 0.8)


def past_season(facts: Facts, now: datetime) -> Season | None:
    """Return the job's last season, if all of its seasons are over."""
    stated = _seasons(facts)
    return stated[-1] if stated and not _ahead(facts, now) else None


def too_old_at(wanted: Prefilter, posting: Posting) -> datetime | None:
    """Return when the posting stops meeting `max_age_days`, or None if it never does."""
    latest = posting.posted_at or posting.posted_before
    if not latest or not wanted.max_age_days or wanted.max_age_days > _MAX_DAYS:
        return None
    return latest + timedelta(days=wanted.max_age_days + 1)


def next_season_end(facts: Facts, now: datetime) -> datetime | None:
    """Return when the next of the job's seasons is over, or None if none is ahead."""
    return min((end for season in _seasons(facts) if (end := _end(season, facts)) and end > now), default=None)


def _ahead(facts: Facts, now: datetime) -> list[Season]:
    return [season for season in _seasons(facts) if (end := _end(season, facts)) is None or now < end]


def _seasons(facts: Facts) -> tuple[Season, ...]:
    return _parsed(facts.seasons or (facts.season,)) if facts.seasons or facts.season else ()


@lru_cache(maxsize=1024)
def _parsed(names: tuple[str, ...]) -> tuple[Season, ...]:
    return tuple(filter(None, map(parse_season, names)))


def _end(season: Season, facts: Facts) -> datetime | None:
    if not season.year:
        return None
    months = _MONTHS[season.name] + (0 if _SOUTHERN.isdisjoint(facts.countries) else 6)
    return datetime(season.year + months // 12, months % 12 + 1, 1, tzinfo=UTC)


def _is_past_march(season: Season, now: datetime) -> bool:
    return season.year is not None and (now.year, now.month) > (season.year, 3)
