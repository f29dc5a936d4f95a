"""Saves a changed profile for the pages that edit it, and brings the running site up to date with it."""

from jobspiders.items import utc_now
from jobspiders.triage.tuning import changes, editing
from jobspiders.triage.tuning.undoable import recording_profile
from jobspiders.web.owner.current import reloaded_home
from jobspiders.web.state import State


def save_and_apply(state: State, text: str) -> changes.Change | None:
    """Replace profile.md as one entry of the history, and return what that gains and loses."""
    with recording_profile(state.home, utc_now()):
        editing.save_profile(state.home, text)
    change = changes.apply_profile(reloaded_home(state))
    state.tracker_outdated.set()
    if state.crawl.error:  # a mistake in the profile keeps it from starting
        state.crawl.restart()
    return change
