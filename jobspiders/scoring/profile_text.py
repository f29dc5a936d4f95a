"""Writes what Claude is told about the user: the profile, and some recent decisions."""

import msgspec
from sqlalchemy import Connection

from jobspiders.config.profile import Prefilter, Profile, Scoring
from jobspiders.items import APPLIED, Record
from jobspiders.scoring.passages import escape_tags
from jobspiders.scoring.sibling_groups import group_siblings
from jobspiders.store import pending

MAX_EXAMPLES, MAX_IMBALANCE = 8, 3  # of one kind; and by how many it may outnumber the other
MAX_JOB_LENGTH, MAX_NOTE_LENGTH = 160, 200


def describe_profile(profile: Profile) -> str:
    """Describe the job that the user wants: the profile's conditions, and its prose or else its criteria.

    The result is empty if the profile says nothing.
    """
    conditions = _conditions(profile.prefilter)
    lines = ["Conditions:", *conditions] if conditions else []
    return "\n\n".join(filter(None, (profile.prose or "\n".join(_criteria(profile.scoring)), "\n".join(lines))))


def _conditions(wanted: Prefilter) -> list[str]:
    defaults = msgspec.to_builtins(Prefilter())
    changed = {name: value for name, value in msgspec.to_builtins(wanted).items() if value != defaults[name]}
    if wanted.min_pay:
        changed["min_pay"] = f"{wanted.min_pay} {changed.pop('currency', wanted.currency)} a year"
    return [f"{name.replace('_', ' ')}: {_listed(value)}" for name, value in changed.items()]


def _criteria(scoring: Scoring) -> list[str]:
    lines = []
    for group in scoring.groups:
        keywords = [word for tier in sorted(group.tiers, key=lambda tier: -tier.points) for word in tier.keywords]
        lines.append(f"{group.name} (weight {group.weight:g}): {_listed(keywords or group.keywords)}")
    benchmark = scoring.compensation_benchmark
    others = {
        "preferred places": scoring.location and scoring.location.preferred,
        "places to avoid": scoring.location and scoring.location.excluded,
        "titles to avoid": scoring.exclude_titles,
        "pay to aim for": benchmark and f"EUR {benchmark // 100:,} a year",
    }
    return lines + [f"{name}: {_listed(value)}" for name, value in others.items() if value]


def recent_decisions(db: Connection) -> str:
    """Return one line for each of the user's recent decisions, as examples for Claude."""
    applied, skipped = (
        [group[0] for group in group_siblings(pending.with_decision(db, decisions, limit=10 * MAX_EXAMPLES))]
        for decisions in (APPLIED, ("skipped",))
    )
    limit = min(MAX_EXAMPLES, min(len(applied), len(skipped)) + MAX_IMBALANCE)
    return "\n".join(
        _example(word, record) for word, some in (("applied", applied), ("skipped", skipped)) for record in some[:limit]
    )


def _example(word: str, record: Record) -> str:
    posting = record.posting
    job = " | ".join(filter(None, (posting.title, posting.company, posting.location)))[:MAX_JOB_LENGTH]
    note = f" | note: {record.note[:MAX_NOTE_LENGTH]}" if record.note else ""
    reason = f" because of the {record.skip_reason}" if record.skip_reason not in (None, "other") else ""
    return escape_tags(" ".join(f"{word}{reason}: {job}{note}".split()))


def _listed(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
