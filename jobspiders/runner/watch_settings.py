"""The copy of the user's config, profile and skills that `watch` runs on.

`watch` starts a new process to apply a change. That process reads the copy, which has been checked, so it does not
matter what has become of the user's own files meanwhile.
"""

from dataclasses import replace
from pathlib import Path

from jobspiders.config import load_config
from jobspiders.config.profile import load_profile
from jobspiders.home import Home
from jobspiders.spiders.selection import check_files
from jobspiders.store import Store

Contents = dict[str, bytes | None]  # by file name; None if the file is missing or cannot be read


class KeptSettings:
    def __init__(self, home: Home) -> None:
        self._home_path, self._folder = home.path, home.watched_copy_path
        self._names = [path.name for path in home.user_files]

    def current(self) -> Contents:
        """Return what the user's files hold now."""
        return self._read(self._home_path)

    def kept(self) -> Contents:
        return self._read(self._folder)

    def keep(self, contents: Contents) -> bool:
        """Check the user's files, and keep `contents` if they still hold that. Raise InputError for a mistake."""
        check_files(Home(self._home_path))
        if contents != self.current():
            return False
        self._folder.mkdir(mode=0o700, exist_ok=True)
        for name, content in contents.items():
            if content is None:
                (self._folder / name).unlink(missing_ok=True)
            else:
                (draft := self._folder / "draft").write_bytes(content)
                draft.replace(self._folder / name)
        return True

    def make_home(self, store: Store | None = None) -> Home:
        """Return the user's home with the kept settings. It uses `store` if one is given, and else opens its own."""
        kept = Home(self._folder)
        profile = replace(load_profile(kept.profile_path), path=self._home_path / kept.profile_path.name)
        home = Home(self._home_path, config=load_config(kept.config_path), profile=profile, store=store)
        home.skills_path, home.occupations_path = kept.skills_path, kept.occupations_path
        return home

    def _read(self, folder: Path) -> Contents:
        return {name: _bytes_of(folder / name) for name in self._names}


def _bytes_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None
