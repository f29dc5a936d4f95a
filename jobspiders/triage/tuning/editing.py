"""Changes the conditions of a home's profile, after checking that they can be understood."""

import shutil

from jobspiders.config.profile import Profile, parse_profile
from jobspiders.config.profile_editing import Conditions, with_conditions
from jobspiders.config.text_files import read_text
from jobspiders.home import Home

PREVIOUS_NAME = "profile.previous.md"


def changed_profile(home: Home, conditions: Conditions) -> Profile:
    """Return the profile as it would be with these conditions. Raise InputError if one cannot be understood."""
    return checked_profile(home, with_conditions(read_text(home.profile_path), conditions))


def checked_profile(home: Home, text: str) -> Profile:
    """Return the profile that this text would be. Raise InputError for any mistake in it, such as an unknown town."""
    from jobspiders.rules.prefilter import ProfileFilter  # slow: it compiles every parser's patterns

    profile = parse_profile(text, home.profile_path)
    ProfileFilter(profile)
    return profile


def save_conditions(home: Home, conditions: Conditions) -> None:
    """Write these conditions into profile.md, and keep the earlier file beside it. A new `Home` then reads them."""
    old = read_text(home.profile_path)
    new = with_conditions(old, conditions)
    checked_profile(home, new)
    if new == old:
        return
    path = home.profile_path.resolve()  # it may be a link into the user's own folder
    shutil.copy(path, home.path / PREVIOUS_NAME)
    # A running `watch` must never read half a file.
    unfinished = path.with_name(f".{path.name}.new")
    unfinished.write_text(new, "utf-8")
    shutil.copymode(path, unfinished)
    unfinished.replace(path)


def with_profile(home: Home, profile: Profile) -> Home:
    """Return the same home and store under another profile, which is not saved."""
    return Home(home.path, config=home.config, profile=profile, store=home.store)
