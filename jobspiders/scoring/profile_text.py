"""What Claude is told about the user: the profile, and some recent decisions."""

import msgspec
from sqlalchemy import Connection

from jobspiders.config.profile import Prefilter, Profile
from jobspiders.items import APPLIED, Record
from jobspiders.scoring.passages import defuse
from jobspiders.scoring.sibling_groups import cases_of
from jobspiders.store import pending

MOST_EXAMPLES, MOST_AHEAD = 8, 3  # of one kind; and by how many it may outnumber the other
LONGEST_JOB, LONGEST_NOTE = 160, 200


def wishes(profile: Profile) -> str:
    """The prose, or else the gates and criteria. Empty if there is nothing to judge against."""
    if profile.prose:
        return profile.prose
    defaults = msgspec.to_builtins(Prefilter())
    gates = {name: value for name, value in msgspec.to_builtins(profile.prefilter).items() if value != defaults[name]}
    scoring = profile.scoring
    lines = [f"{name.replace('_', ' ')}: {_listed(value)}" for name, value in gates.items()]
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
    return "\n".join(lines + [f"{name}: {_listed(value)}" for name, value in others.items() if value])


def calibration(db: Connection) -> str:
    """One line for each recent decision. `decision` is only ever a person's: scoring writes `verdict`."""
    applied, skipped = (
        [case[0] for case in cases_of(pending.with_decision(db, decisions, limit=10 * MOST_EXAMPLES))]
        for decisions in (APPLIED, ("skipped",))
    )
    most = min(MOST_EXAMPLES, min(len(applied), len(skipped)) + MOST_AHEAD)
    return "\n".join(
        _example(word, record) for word, some in (("applied", applied), ("skipped", skipped)) for record in some[:most]
    )


def _example(word: str, record: Record) -> str:
    posting = record.posting
    job = " | ".join(filter(None, (posting.title, posting.company, posting.location)))[:LONGEST_JOB]
    note = f" | note: {record.note[:LONGEST_NOTE]}" if record.note else ""
    return defuse(" ".join(f"{word}: {job}{note}".split()))


def _listed(value: object) -> str:
    return ", ".join(value) if isinstance(value, list | tuple) else str(value)
