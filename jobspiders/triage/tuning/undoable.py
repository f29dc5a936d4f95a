"""Changes the profile's conditions as one entry of the history, which can be undone like a decision."""

from datetime import datetime

from jobspiders.config.profile_editing import Conditions
from jobspiders.home import Home
from jobspiders.triage.history import recording
from jobspiders.triage.states import ConditionState
from jobspiders.triage.tuning.editing import changed_profile, save_conditions


def change_conditions(home: Home, conditions: Conditions, description: str, now: datetime) -> int | None:
    """Write the conditions into profile.md, and return the change's id. Raise InputError if one is not understood."""
    changed_profile(home, conditions)  # it may load the places, which must not happen while the store is locked
    states = [ConditionState(home, key) for key in conditions]
    with home.store.write() as db, recording(db, description, states, now) as result:
        save_conditions(home, conditions)
    return result.change_id
