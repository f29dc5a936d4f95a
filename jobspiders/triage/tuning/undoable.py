"""Changes the profile as one entry of the history, which can be undone like a decision."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from jobspiders.config.profile import parse_profile
from jobspiders.config.profile_editing import Conditions
from jobspiders.config.text_files import read_text
from jobspiders.home import Home
from jobspiders.rules.condition_words import describe_conditions
from jobspiders.triage.history import recording
from jobspiders.triage.states import ConditionState, ProfileState
from jobspiders.triage.tuning.editing import changed_profile, mistake_in, save_conditions


def change_conditions(home: Home, conditions: Conditions, description: str, now: datetime) -> int | None:
    """Write the conditions into profile.md, and return the change's id. Raise InputError if one is not understood."""
    changed_profile(home, conditions)  # it may load the places, which must not happen while the store is locked
    states = [ConditionState(home, key) for key in conditions]
    with home.store.write() as db, recording(db, description, states, now) as result:
        save_conditions(home, conditions)
    return result.change_id


@contextmanager
def recording_profile(home: Home, now: datetime) -> Iterator[None]:
    """Record what the block does to profile.md, if there was a working profile to go back to."""
    before = read_text(home.profile_path)
    yield
    if before and not mistake_in(home, before):
        description = _describe(home, before, read_text(home.profile_path))
        with home.store.write() as db, recording(db, description, [], now) as result:
            result.earlier.append(ProfileState(home, before))


def _describe(home: Home, *texts: str) -> str:
    old, new = (dict(describe_conditions(parse_profile(text, home.profile_path).prefilter)) for text in texts)
    changed = [f"{label}: {new.get(label, 'any')}" for label in old | new if old.get(label) != new.get(label)]
    return ". ".join(["Changed the profile", *changed])
