"""Remembers the conditions that the stored postings were last filtered under, to compare a changed profile with.

The file only saves time. It applies to no posting but those whose stored hash is that of its conditions.
"""

from contextlib import suppress

import msgspec

from jobspiders.config.profile import Prefilter, Profile, Scoring
from jobspiders.config.text_files import replace_text
from jobspiders.home import Home

_NAME = "cache/applied-profile.json"


def load(home: Home) -> Home | None:
    """Return the home under the profile that was last applied, or None if that is not known."""
    try:
        prefilter, scoring = msgspec.json.decode((home.path / _NAME).read_bytes(), type=tuple[Prefilter, Scoring])
    except (OSError, ValueError, msgspec.DecodeError):
        return None
    return home.with_profile(Profile(prefilter, scoring))


def save(home: Home) -> None:
    """Save the profile's conditions and scoring. A file that cannot be written is no error."""
    path, content = home.path / _NAME, msgspec.json.encode((home.profile.prefilter, home.profile.scoring))
    with suppress(OSError):  # the home may be read-only
        if not path.exists() or path.read_bytes() != content:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            replace_text(path, content.decode())
