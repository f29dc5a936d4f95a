"""The settings that a coordinator gives a node. They go through the store, and so stay out of Scrapyd's logs."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Self

from jobspiders.config import Config
from jobspiders.config.alerts import Alerts
from jobspiders.config.crawl import Crawl, Enrichment
from jobspiders.config.profile import Prefilter, Profile
from jobspiders.config.remote_boards import Remote
from jobspiders.config.search import Search
from jobspiders.config.text_files import read_text
from jobspiders.home import Home
from jobspiders.store import Store


@dataclass(frozen=True)
class NodeConfig:
    """A node's boards and settings. Of the profile it has only the filters, since a node scores nothing."""

    board_ids: list[int]
    code_hash: str
    profile_hash: str
    prefilter: Prefilter
    skills: str
    public_index: bool
    crawl: Crawl
    enrichment: Enrichment
    remote: Remote
    alerts: Alerts
    search: Search
    occupations: str

    @classmethod
    def of(cls, home: Home, board_ids: list[int], code_hash: str) -> Self:
        config, skills = home.config, read_text(home.skills_path)
        sections = config.public_index, config.crawl, config.enrichment, config.remote, config.alerts, config.search
        occupations = read_text(home.occupations_path)
        return cls(board_ids, code_hash, home.profile_hash, home.profile.prefilter, skills, *sections, occupations)

    def make_home(self, folder: Path, store: Store) -> Home:
        """Return a home in an empty folder that reads boards as the coordinator's would."""
        config = Config(
            self.public_index,
            crawl=self.crawl,
            enrichment=self.enrichment,
            remote=self.remote,
            alerts=self.alerts,
            search=self.search,
        )
        home = Home(folder, config=config, profile=Profile(self.prefilter), profile_hash=self.profile_hash, store=store)
        home.config_path.touch()
        if self.skills:
            home.skills_path.write_text(self.skills, encoding="utf-8")
        if self.occupations:
            home.occupations_path.write_text(self.occupations, encoding="utf-8")
        return home


def package_files() -> dict[str, bytes]:
    """Return the running package's code and data by path, whether it is a folder or an egg."""
    return dict(sorted(_files_in(files("jobspiders"), "jobspiders")))


def package_hash(package: dict[str, bytes]) -> str:
    """Return a short hash by which a node can tell that it runs the coordinator's code."""
    whole = hashlib.sha256()
    for path, content in package.items():
        whole.update(path.encode() + hashlib.sha256(content).digest())
    return whole.hexdigest()[:12]


def _files_in(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.name.startswith((".", "__pycache__")):
            continue
        if entry.is_dir():
            yield from _files_in(entry, f"{path}/{entry.name}")
        else:
            yield f"{path}/{entry.name}", entry.read_bytes()
