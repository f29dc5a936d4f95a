"""Changes the conditions of a home's profile, after checking that they can be understood."""

import re
import shutil
from functools import lru_cache

from jobspiders.config.loader import loose_name
from jobspiders.config.profile import Profile, parse_profile
from jobspiders.config.profile_editing import Conditions, with_conditions
from jobspiders.config.text_files import read_text, replace_text
from jobspiders.errors import InputError, without_file_name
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
    save_profile(home, with_conditions(read_text(home.profile_path), conditions))


def save_profile(home: Home, text: str) -> None:
    """Replace profile.md with this text if it has no mistake, and keep the earlier file beside it."""
    checked_profile(home, text)
    if text != read_text(home.profile_path):
        if home.profile_path.exists():
            shutil.copy(home.profile_path, home.path / PREVIOUS_NAME)
        replace_text(home.profile_path, text)


def mistake_in(home: Home, text: str) -> str | None:
    """Return what is wrong with the text of a profile, without the file's name, or None if it can be used."""
    try:
        checked_profile(home, text)
    except InputError as error:
        return without_file_name(error)
    return None


@lru_cache(maxsize=1)
def mistake_in_profile(home: Home) -> str | None:
    """Return what is wrong with the profile that this home has read, which may also be that the file is lost."""
    try:
        _ = home.profile
        return mistake_in(home, read_text(home.profile_path))
    except InputError as error:
        return without_file_name(error)


def line_of_mistake(text: str, mistake: str) -> tuple[int, str] | None:
    """Return the number and text of the line that a mistake's message names, by its number or its key."""
    named = re.match(r"(?:.*\(at )?line (\d+)|(?:[^:]*\.)?([\w -]+)(?:\[\d+\])?:", mistake)
    for number, line in enumerate(text.splitlines(), 1):
        if named and (
            named[1] == str(number)
            or (named[2] and loose_name(line).startswith(tuple(loose_name(named[2]) + end for end in ":=")))
        ):
            return number, line
    return None


def earlier_text(home: Home) -> str | None:
    """Return the newest other version of the profile that has no mistake."""
    copies = [path for path in (home.path / PREVIOUS_NAME, home.watched_copy_path / "profile.md") if path.exists()]
    texts = map(read_text, sorted(copies, key=lambda path: -path.stat().st_mtime))
    return next((text for text in texts if text != read_text(home.profile_path) and not mistake_in(home, text)), None)
