"""Mutes a company or a kind of title, by adding it to what the profile excludes."""

from datetime import datetime
from typing import Literal, get_args

from jobspiders.config.profile import load_profile
from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.parsing.text import strip_control_chars
from jobspiders.triage.tuning.undoable import change_conditions

MuteKey = Literal["exclude_companies", "exclude_titles", "exclude_roles"]
MAX_LENGTH = 200
_DESCRIPTIONS = {"exclude_companies": "{}", "exclude_titles": "titles with “{}”", "exclude_roles": "{} roles"}


def muted(home: Home) -> list[tuple[MuteKey, str, str]]:
    """Return the key, the words and a description of each thing that is muted."""
    wanted = home.profile.prefilter
    return [(key, each, _DESCRIPTIONS[key].format(each)) for key in get_args(MuteKey) for each in getattr(wanted, key)]


def roles_to_mute(home: Home, title: str) -> list[str]:
    """Return the occupations that a title names, except those whose mute would rule out a role of the user's."""
    lexicon = home.occupations
    own = {occupation for role in home.profile.prefilter.roles for occupation in lexicon.of_title(role)}
    kept = own.union(*map(lexicon.broader, own))
    return [occupation.name for occupation in lexicon.of_title(title) if occupation not in kept]


def set_muted(home: Home, key: MuteKey, words: str, now: datetime, *, is_muted: bool = True) -> int | None:
    """Mute or unmute these words, and return the change's id."""
    words = " ".join(strip_control_chars(words).split())
    if not any(map(str.isalnum, words)) or len(words) > MAX_LENGTH:
        raise InputError(f"Give the words to mute, in up to {MAX_LENGTH} characters.")
    old = getattr(load_profile(home.profile_path).prefilter, key)
    others = [each for each in old if " ".join(each.split()).casefold() != words.casefold()]
    if is_muted == (len(others) < len(old)):
        return None
    description = f"{'Muted' if is_muted else 'Unmuted'} {_DESCRIPTIONS[key].format(words)}"
    return change_conditions(home, {key: [*old, words] if is_muted else others or None}, description, now)
