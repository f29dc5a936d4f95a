"""Creates the files and boards that a new home needs."""

import re
import tomllib
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from importlib.resources import as_file
from itertools import count
from pathlib import Path

from jobspiders.admin.setup.answers import Answers
from jobspiders.admin.setup.drafting import DATA, draft
from jobspiders.config import load_config
from jobspiders.config.profile import Prefilter, parse_profile
from jobspiders.config.text_files import read_text, replace_text
from jobspiders.home import Home
from jobspiders.ingest import watchlist
from jobspiders.parsing.titles.occupation_files import Occupation
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.rules.searches import TECH_FAMILIES
from jobspiders.rules.sources import Sources
from jobspiders.store import boards

EMPTY_PROFILE = DATA / "profile-empty.md"
_MIN_TECH_SHARE = 0.25
REMOTE_BOARDS = """
[remote]
boards = ["remoteok", "weworkremotely", "workingnomads", "remotelyde"]
"""
SCOUTING = """
[scouting]
enabled = true
"""
SEARCHES = """
[searches]
enabled = true
"""


@dataclass
class Created:
    """What `create` did, for the message that `init` prints."""

    boards: int = 0
    remote_boards: bool = False
    scouting: bool = False  # it has just been turned on
    old_profile: Path | None = None


def create(
    home: Home, profile: str | None, sources: Sources | None, *, lists: bool = False, index: bool = False
) -> Created:
    """Create the home's folder, config and store where they are missing, and write `profile` if one is given.

    With `sources`, a new personal home has scouting and searches turned on, and a home that watches nothing gets the
    starter boards and the remote boards, if they suit its profile.
    """
    created = Created()
    is_new = not home.has_store or is_blank(home) or _has_unfilled_profile(home)
    home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not home.config_path.exists():
        home.config_path.write_bytes((DATA / "config.toml").read_bytes())
    if index and not home.config.public_index:
        settings = re.sub(r"(?m)^public_index\b.*\n", "", read_text(home.config_path))
        home.config_path.write_text(f"public_index = true\n\n{settings}", "utf-8")
    if sources and not index and is_new and profile != draft(Answers()):  # without conditions, every board would match
        created.scouting = _add_section(home, SCOUTING)
        _add_section(home, SEARCHES)
    if sources and index and is_new and profile and parse_profile(profile, home.profile_path).prefilter != Prefilter():
        created.scouting = _add_section(home, SCOUTING)
    with closing(home.open_store()) as store, store.write() as db:
        if sources and not boards.watched(db):
            wanted = parse_profile(profile or read_text(home.profile_path), home.profile_path).prefilter
            suits_starters = _suits_starters(home, wanted)
            # Remote boards set terms on publishing their postings again, which the owner should read first.
            if not index and (suits_starters or wanted.remote in ("only", "or_hybrid", "true")):
                created.remote_boards = _add_section(home, REMOTE_BOARDS)
            if suits_starters:
                watchlist.add(db, starters(), sources)
        if sources and lists:
            watchlist.watch_lists(db, sources)
        created.boards = len(boards.watched(db))
    # The profile comes last, so that an `init` which was cut short starts again.
    if profile is not None:
        created.old_profile = _replace_profile(home.profile_path, profile)
    return created


def is_blank(home: Home) -> bool:
    """Return whether a home that has a store still has no profile and no boards, as `start` makes it."""
    if home.profile_path.exists():
        return False
    with home.store.read() as db:
        return not boards.watched(db)


def save_cv(home: Home, text: str) -> None:
    """Keep the text of the user's CV, for comparing it with a job's requirements."""
    replace_text(home.cv_path, text)


def seeks_us_internship(wanted: Prefilter) -> bool:
    return wanted.seniority == ("intern",) and "US" in wanted.countries


def starters() -> list[watchlist.BoardInput]:
    """Return the starter boards that ship with jobspiders."""
    with as_file(DATA / "starter-boards.csv") as path:
        return list(watchlist.inputs_in_file(path))


def _has_unfilled_profile(home: Home) -> bool:
    """Return whether the profile is still the one that `init` writes when it is told nothing."""
    return home.profile_path.exists() and home.profile_path.read_bytes() == draft(Answers()).encode()


def _suits_starters(home: Home, wanted: Prefilter) -> bool:
    """Return whether the profile names no role, or one that the tech companies on the starter list hire for."""
    return not wanted.roles or any(_is_tech(role, home.occupations) for role in wanted.roles)


def _is_tech(role: str, lexicon: Occupations) -> bool:
    """Return whether the role is in tech. A bare noun is if many of its kinds are: "designer", but not "assistant"."""
    if occupations := _occupations_of(role, lexicon):
        return any(each.family in TECH_FAMILIES for each in occupations)
    kinds = lexicon.kinds_of(role)
    return sum(each.family in TECH_FAMILIES for each in kinds) > _MIN_TECH_SHARE * len(kinds)


def _occupations_of(role: str, lexicon: Occupations) -> Collection[Occupation]:
    """Return the occupations that a role names as a title, such as "Python backend engineer", or as a trade."""
    return lexicon.named(role) or lexicon.of_title(role) or lexicon.in_family(set(lexicon.terms.read(role).stems))


def _add_section(home: Home, section: str) -> bool:
    """Add a section to a config that has none of that name. Return whether it was added."""
    load_config(home.config_path)  # nothing is added to a file with a mistake in it
    text = read_text(home.config_path)
    if tomllib.loads(section).keys() & map(str.lower, tomllib.loads(text)):
        return False
    home.config_path.write_text(text + section, "utf-8")
    return True


def _replace_profile(path: Path, text: str) -> Path | None:
    """Write the profile. Return the path under which a different earlier one was kept, if there was one."""
    new, kept = text.encode(), None
    if path.exists() and (old := path.read_bytes()) != new:
        kept = next(name for n in count(1) if not (name := path.with_name(f"profile.old-{n}.md")).exists())
        kept.write_bytes(old)
    path.write_bytes(new)
    return kept
