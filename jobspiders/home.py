"""The folder that holds one user's config, profile and data."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from jobspiders.config import Config, load_config
from jobspiders.config.profile import Profile, load_profile
from jobspiders.config.reading import read_text
from jobspiders.errors import InputError, JobspidersError
from jobspiders.rules.identity import digest
from jobspiders.store import Store

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Home:
    def __init__(self, path: Path | None = None) -> None:
        chosen = os.environ.get("JOBSPIDERS_HOME") or user_data_path("jobspiders", appauthor=False)
        self.path = (path or Path(chosen)).expanduser().absolute()
        self.config_path = self.path / "config.toml"
        self.profile_path = self.path / "profile.md"
        self.skills_path = self.path / "skills.toml"
        self.store_path = self.path / "jobspiders.db"
        self.log_path = self.path / "jobspiders.log"
        self.lock_path = self.path / "run.lock"

    def exists(self) -> bool:
        return any(path.exists() for path in (self.store_path, self.config_path, self.profile_path))

    @cached_property
    def config(self) -> Config:
        return load_config(self.config_path)

    @cached_property
    def profile(self) -> Profile:
        return load_profile(self.profile_path)

    @cached_property
    def store(self) -> Store:
        if not self.exists():
            raise InputError(f"There is no home at {self.path}. Run `jobspiders init`, or set JOBSPIDERS_HOME.")
        return Store(self.store_path)

    @cached_property
    def stamp(self) -> str:
        """Changes with the lexicon, before the dot, and with the gates and criteria, after it."""
        return f"{digest(read_text(self.skills_path))[:4]}.{digest(self.profile.prefilter, self.profile.scoring)[:6]}"

    def close(self) -> None:
        if "store" in vars(self):
            self.store.close()

    @contextmanager
    def sole_run(self) -> Iterator[None]:
        """One crawl at a time. The system releases the lock when its holder dies, however it does."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.lock_path, mode=0o600)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise JobspidersError(f"Another run is already running in {self.path}. Wait for it, or stop it.") from None
        try:
            with self.fetching():
                yield
        finally:
            lock.release()

    def fetching(self) -> "BaseFileLock":
        """Held by the one process that may send requests, so that each host's pace is kept."""
        from filelock import FileLock

        return FileLock(self.path / "fetch.lock", mode=0o600)

    def is_fetching(self) -> bool:
        try:
            with self.fetching().acquire(blocking=False):
                return False
        except TimeoutError:
            return True
