"""Creates the files and boards that a new home needs."""

import re
import tomllib
from contextlib import closing
from dataclasses import dataclass
from importlib.resources import as_file
from itertools import count
from pathlib import Path

from jobspiders.admin.setup.drafting import DATA
from jobspiders.config import load_config
from jobspiders.config.text_files import read_text
from jobspiders.home import Home
from jobspiders.ingest import watchlist
from jobspiders.rules.sources import Sources
from jobspiders.store import boards

EMPTY_PROFILE = DATA / "profile-empty.md"
REMOTE_BOARDS = """
[remote]
boards = ["remoteok", "weworkremotely", "workingnomads", "remotelyde"]
"""


@dataclass
class Created:
    """What `create` did, for the message that `init` prints."""

    boards: int = 0
    remote_boards: bool = False
    old_profile: Path | None = None


def create(
    home: Home, profile: str | None, sources: Sources | None, *, lists: bool = False, index: bool = False
) -> Created:
    """Create the home's folder, config and store where they are missing, and write `profile` if one is given.

    With `sources`, a home that watches nothing gets the starter boards.
    """
    created = Created()
    home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not home.config_path.exists():
        home.config_path.write_bytes((DATA / "config.toml").read_bytes())
    if index and not home.config.public_index:
        settings = re.sub(r"(?m)^public_index\b.*\n", "", read_text(home.config_path))
        home.config_path.write_text(f"public_index = true\n\n{settings}", "utf-8")
    with closing(home.open_store()) as store, store.write() as db:
        if sources and not boards.watched(db):
            # Remote boards set terms on publishing their postings again, which the owner should read first.
            created.remote_boards = not index and _turn_on_remote_boards(home)
            watchlist.add(db, starters(), sources)
        if sources and lists:
            watchlist.watch_lists(db, sources)
        created.boards = len(boards.watched(db))
    # The profile comes last, so that an `init` which was cut short starts again.
    if profile is not None:
        created.old_profile = _replace_profile(home.profile_path, profile)
    return created


def starters() -> list[watchlist.BoardInput]:
    """Return the starter boards that ship with jobspiders."""
    with as_file(DATA / "starter-boards.csv") as path:
        return list(watchlist.inputs_in_file(path))


def _turn_on_remote_boards(home: Home) -> bool:
    """Add the default remote boards to a config that has no [remote] section. Return whether it was changed."""
    load_config(home.config_path)  # nothing is added to a file with a mistake in it
    text = read_text(home.config_path)
    if "remote" in map(str.lower, tomllib.loads(text)):
        return False
    home.config_path.write_text(text + REMOTE_BOARDS, "utf-8")
    return True


def _replace_profile(path: Path, text: str) -> Path | None:
    """Write the profile. Return the path under which a different earlier one was kept, if there was one."""
    new, kept = text.encode(), None
    if path.exists() and (old := path.read_bytes()) != new:
        kept = next(name for n in count(1) if not (name := path.with_name(f"profile.old-{n}.md")).exists())
        kept.write_bytes(old)
    path.write_bytes(new)
    return kept
