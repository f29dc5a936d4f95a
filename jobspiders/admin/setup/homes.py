"""Creates what a home lacks."""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import as_file
from itertools import count
from pathlib import Path

from jobspiders.admin.setup.drafting import DATA
from jobspiders.config.loader import read_text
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
    boards: int = 0
    remote_boards: bool = False
    old_profile: Path | None = None


def create(
    home: Home, profile: str | None, sources: Sources | None, *, lists: bool = False, index: bool = False
) -> Created:
    """Write `profile`, if one is given. With `sources`, a home that watches nothing gets the starter boards."""
    created = Created()
    home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not home.config_path.exists():
        home.config_path.write_bytes((DATA / "config.toml").read_bytes())
    if index and not home.config.public_index:
        settings = re.sub(r"(?m)^public_index\b.*\n", "", read_text(home.config_path))
        home.config_path.write_text(f"public_index = true\n\n{settings}", "utf-8")
    home.store = home.open_store()
    with home.store.write() as db:
        if sources and not boards.watched(db):
            # Remote boards set terms on publishing their postings again, which the owner should read first.
            created.remote_boards = not index and _turn_on_remote_boards(home)
            watchlist.add(db, starters(), sources)
        if sources and lists:
            watchlist.watch_lists(db, sources)
        created.boards = len(boards.watched(db))
    # The profile comes last, so that an `init` which was cut short is done again.
    if profile is not None:
        created.old_profile = _replace_profile(home.profile_path, profile)
    return created


def starters() -> list[watchlist.Wish]:
    with as_file(DATA / "starter-boards.csv") as path:
        return list(watchlist.wishes_in(path))


def _turn_on_remote_boards(home: Home) -> bool:
    home.config  # noqa: B018  # nothing is added to a file with a mistake in it
    text = read_text(home.config_path)
    if "remote" in map(str.lower, tomllib.loads(text)):
        return False
    home.config_path.write_text(text + REMOTE_BOARDS, "utf-8")
    del home.config
    return True


def _replace_profile(path: Path, text: str) -> Path | None:
    """Returns where the earlier profile is kept."""
    new, kept = text.encode(), None
    if path.exists() and (old := path.read_bytes()) != new:
        kept = next(name for n in count(1) if not (name := path.with_name(f"profile.old-{n}.md")).exists())
        kept.write_bytes(old)
    path.write_bytes(new)
    return kept
