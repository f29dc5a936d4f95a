"""The home: the folder that holds one user's config, profile and data."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from jobspiders.config import Config, environment, load_config, seen_files
from jobspiders.config.cluster import URL_VARIABLE
from jobspiders.config.profile import Prefilter, Profile, load_profile
from jobspiders.config.text_files import read_text
from jobspiders.errors import DamagedStoreError, InputError, JobspidersError
from jobspiders.formatting import Progress, no_progress
from jobspiders.rules.posting_facts import lexicon_at
from jobspiders.rules.profile_hash import has_conditions, profile_hash
from jobspiders.store import Store, files, postings
from jobspiders.store.locking import file_lock
from jobspiders.store.locks import Locks
from jobspiders.store.title_vectors import TitleVectors

if TYPE_CHECKING:
    from jobspiders.parsing.facts.skills import Lexicon
    from jobspiders.parsing.titles.occupations import Occupations
    from jobspiders.rules.roles import RoleMatcher

SCOPE_SUFFIX = "-scope"  # ends the profile hash of an index that has a scope


class Home:
    """A home's paths and locks, and its config, profile and store, which are each loaded on first use."""

    def __init__(
        self,
        path: Path | None = None,
        *,
        allow_read_only: bool = False,
        allow_download: bool = True,
        config: Config | None = None,
        profile: Profile | None = None,
        profile_hash: str | None = None,
        store: Store | None = None,
    ) -> None:
        """Use the home at `path`, or else at JOBSPIDERS_HOME or in the user's data folder.

        A given `config`, `profile`, `profile_hash` or `store` is used instead of the one in the folder. The caller
        closes a store that it gives. With `allow_read_only`, a home on a read-only disk works on a temporary copy of
        its store, so any writes are lost. Without `allow_download`, roles are matched by the lexicon alone until
        another process has fetched the model.
        """
        self._allow_download = allow_download
        self._given_config, self._given_profile, self._given_hash = config, profile, profile_hash
        self._given_store = store
        chosen = os.environ.get("JOBSPIDERS_HOME") or user_data_path("jobspiders", appauthor=False)
        self.path = (path or Path(chosen)).expanduser().absolute()
        self.config_path = self.path / "config.toml"
        self.profile_path = self.path / "profile.md"
        self.skills_path = self.path / "skills.toml"
        self.occupations_path = self.path / "occupations.toml"
        self.watched_copy_path = self.path / ".watch-settings"  # the checked copy of the files that `watch` runs on
        self.cv_path = self.path / "cv.txt"
        self.secrets_path = self.path / environment.FILE_NAME
        self.store_path = self.path / "jobspiders.db"
        self.moved_path = self.path / "store-is-in-postgresql.txt"
        self.log_path = self.path / "jobspiders.log"
        self._scratch = TemporaryDirectory(prefix="jobspiders-") if allow_read_only and self.is_read_only() else None
        self._lock_folder = Path(self._scratch.name) if self._scratch else self.path

    @property
    def user_files(self) -> tuple[Path, ...]:
        """Return the files that the user edits to change what jobspiders does."""
        return self.config_path, self.profile_path, self.skills_path, self.occupations_path

    def file_at(self, location: str) -> Path:
        """Return the file that the config names by a path or a file: URL. A relative path starts at the home."""
        return self.path / os.path.expanduser(location.removeprefix("file://"))  # noqa: PTH111 (Path's fails on "~name")

    def exists(self) -> bool:
        return any(path.exists() for path in (self.store_path, self.config_path, self.profile_path))

    def must_exist(self) -> None:
        if not self.exists():
            raise InputError(f"There is no home at {self.path}. Run `jobspiders init`, or set JOBSPIDERS_HOME.")

    @cached_property
    def config(self) -> Config:
        return self._given_config or load_config(self._required(self.config_path))

    @cached_property
    def profile(self) -> Profile:
        return self._given_profile or load_profile(self._required(self.profile_path))

    def with_profile(self, profile: Profile) -> "Home":
        """Return the same home and store under another profile, which is not saved."""
        return Home(
            self.path, allow_download=self._allow_download, config=self.config, profile=profile, store=self.store
        )

    @property
    def has_store(self) -> bool:
        return self.store_path.exists() or self.moved_path.exists()

    def _required(self, path: Path) -> Path:
        """Return `path`, or raise InputError if a home that has a store has lost that file or its content."""
        if self.has_store:
            is_blank_profile = path == self.profile_path and not (path.exists() and path.stat().st_size)
            seen_files.check(path, had_content=is_blank_profile and self._was_filtered())
            seen_files.remember(path)
        return path

    def _was_filtered(self) -> bool:
        """Return whether the stored postings were filtered under a profile that had conditions."""
        with self.store.read() as db:
            stored = postings.any_profile_hash(db)
        return stored is not None and has_conditions(stored)

    def is_read_only(self) -> bool:
        return any(path.exists() and not os.access(path, os.W_OK) for path in (self.path, self.store_path))

    @cached_property
    def store(self) -> Store:
        """Open the store on first use. Raise an error if the home, or a store that it once had, is missing."""
        store = self._given_store or self._open_existing_store()
        store.use_skills(self.skills_path)
        return store

    def _open_existing_store(self) -> Store:
        self.must_exist()
        if not self.has_store and self.log_path.exists():
            raise DamagedStoreError(
                f"{self.store_path} is missing. Restore a backup, or start again with `jobspiders init`."
            )
        return self.open_store()

    def open_store(self) -> Store:
        """Open the store, and create it if the home has none."""
        seen_files.remember(self.config_path, self.profile_path)
        url, has_moved = self.database_url, self.moved_path.exists()
        # A run on the wrong store would watch other boards, or announce everything again.
        if has_moved and not url:
            raise InputError(
                f"This home's store is in PostgreSQL. Set {URL_VARIABLE}, best in secrets.env. "
                f"To go back to SQLite instead, delete {self.moved_path}."
            )
        if url and not has_moved and self.store_path.exists():
            raise InputError(
                f"A PostgreSQL database is named, but this home's store is {self.store_path}. "
                f"Copy it there with `jobspiders move`. To keep using the file, unset {URL_VARIABLE} and url under "
                "[store]; to use the database as it is, move the file away."
            )
        if not url:
            return self._open_file()
        store = Store(self.store_path, url, may_be_new=not has_moved)
        if not has_moved:
            self.record_move(store)
        return store

    def _open_file(self) -> Store:
        path = self.store_path
        if not path.exists():
            files.create(path)
        files.check_size(path)
        if self._scratch:
            path = Path(self._scratch.name, path.name)
            files.copy_read_only(self.store_path, path)
        store = Store(path, may_be_new=False)
        if self.moved_path.exists():  # opening waits for a `move` that is under way
            store.close()
            return self.open_store()
        return store

    @property
    def database_url(self) -> str | None:
        """Return the PostgreSQL URL from the environment or the config, or None if the store is SQLite."""
        try:
            return os.environ.get(URL_VARIABLE, "").strip() or self.config.store.url
        except InputError:
            # A mistake elsewhere in the config must not prevent a backup.
            if re.search(r"(?im)^[^#\n]*postgres", read_text(self.config_path)):
                raise
            return None

    def record_move(self, store: Store) -> None:
        """Write the marker file which says that this home's store is in PostgreSQL."""
        self.moved_path.write_text(f"This home's store is {store.name}\n", encoding="utf-8")

    @cached_property
    def profile_hash(self) -> str:
        """Return a hash that changes whenever the stored postings must be filtered again.

        The part before the dot covers the skills list, and the part after it the filters and criteria.
        """
        if self._given_hash:
            return self._given_hash
        vectors = self.title_vectors if self.profile.prefilter.roles else None
        model = self.config.search.model if vectors and vectors.was_used else ""
        found = profile_hash(self.profile, read_text(self.skills_path), model + read_text(self.occupations_path))
        return found + SCOPE_SUFFIX if self.has_scope else found

    @property
    def has_scope(self) -> bool:
        """Return whether this is a public index that publishes only what meets its profile's conditions."""
        return self.config.public_index and self.profile.prefilter != Prefilter()

    @cached_property
    def title_vectors(self) -> TitleVectors | None:
        """Return the embedding model for titles, or None if it is switched off."""
        search = self.config.search
        return TitleVectors(search.model, self.path, allow_download=self._allow_download) if search.embeddings else None

    def fetch_role_model(self, progress: Progress = no_progress) -> None:
        """Download the model if the profile has roles and the home has not had it yet. That changes `profile_hash`."""
        vectors = self.title_vectors if self.profile.prefilter.roles else None
        if vectors and not vectors.was_used and vectors.fetch(progress):
            vars(self).pop("profile_hash", None)

    @cached_property
    def occupations(self) -> "Occupations":
        """Return the occupation lexicon, with the user's own entries."""
        from jobspiders.parsing.titles.occupations import load_occupations  # slow, and most commands do not need it

        own = read_text(self.occupations_path)
        return load_occupations(own, str(self.occupations_path)) if own else load_occupations()

    def load_skills(self) -> "Lexicon":
        """Return the skills lexicon, with the user's own entries. Raise InputError for a mistake in those."""
        return lexicon_at(self.skills_path)

    def check_occupations(self) -> None:
        """Raise InputError for a mistake in the user's own occupations."""
        if self.occupations_path.exists():
            _ = self.occupations

    @cached_property
    def roles(self) -> "RoleMatcher":
        """Return the matcher for the profile's `roles` and `exclude_roles`."""
        return self.role_matcher(self.profile.prefilter.roles, self.profile.prefilter.exclude_roles)

    def role_matcher(self, roles: Sequence[str], excluded: Sequence[str] = ()) -> "RoleMatcher":
        """Return a matcher for any roles, such as those of a profile that is not saved yet."""
        from jobspiders.rules.roles import RoleMatcher  # slow, and most commands do not need it
        from jobspiders.store.role_model import RoleModel

        model = RoleModel(self.title_vectors, lambda: self.occupations) if self.title_vectors else None
        return RoleMatcher(roles, excluded, lambda: self.occupations, model)

    def close(self) -> None:
        if self.has_store:  # `init` writes these files after it has made the store
            seen_files.remember(self.config_path, self.profile_path)
        if "store" in vars(self) and not self._given_store:
            self.store.close()
        if self._scratch:
            self._scratch.cleanup()

    @contextmanager
    def run_lock(self) -> Iterator[Locks | None]:
        """Hold the locks that allow only one crawl at a time, in this home and on a shared store.

        Raise an error if another run holds them. They are released if the process dies.
        """
        _ = self.store  # a missing home is reported before the lock would create its folder
        with file_lock(self.path / "run.lock", wait=0) as acquired:
            if not acquired:
                raise JobspidersError(f"Another run is already running in {self.path}. Wait for it, or stop it.")
            with self.fetch_lock(), self._shared_locks() as locks:
                if locks and not locks.take("run"):
                    raise JobspidersError(
                        f"Another run is already running on {self.store.name}. Wait for it, or stop it."
                    )
                yield locks

    @contextmanager
    def task_lock(self, work: str, wait: float | None) -> Iterator[bool]:
        """Lock `work` against every process that uses the store. Yield whether that succeeded in `wait` seconds."""
        with file_lock(self._lock_folder / f"{work}.lock", wait) as acquired, self._shared_locks() as locks:
            yield acquired and (locks is None or locks.take(work, wait))

    def _shared_locks(self) -> AbstractContextManager[Locks | None]:
        return closing(Locks(self.store)) if self.store.is_shared else nullcontext()

    def fetch_lock(self, wait: float | None = None) -> AbstractContextManager[bool]:
        """Return the lock that a process holds while it sends requests, so that rate limits are respected."""
        return file_lock(self._lock_folder / "fetch.lock", wait)

    def is_fetching(self) -> bool:
        """Return whether another process is sending requests for this home."""
        with self.fetch_lock(wait=0) as acquired:
            return not acquired
