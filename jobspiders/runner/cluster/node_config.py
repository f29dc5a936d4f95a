"""What a coordinator tells a node. It travels through the store, so a job's arguments and logs hold none of it."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Self

from jobspiders.config import Config
from jobspiders.config.alerts import Alerts
from jobspiders.config.crawl import Crawl, Enrichment
from jobspiders.config.loader import read_text
from jobspiders.config.profile import Prefilter, Profile
from jobspiders.config.remote_boards import Remote
from jobspiders.home import Home


@dataclass(frozen=True)
class Orders:
    """Of the profile, only the gates: a node scores nothing."""

    board_ids: list[int]
    code: str
    stamp: str
    prefilter: Prefilter
    skills: str
    public_index: bool
    crawl: Crawl
    enrichment: Enrichment
    remote: Remote
    alerts: Alerts

    @classmethod
    def of(cls, home: Home, board_ids: list[int], code: str) -> Self:
        config, skills = home.config, read_text(home.skills_path)
        sections = config.public_index, config.crawl, config.enrichment, config.remote, config.alerts
        return cls(board_ids, code, home.stamp, home.profile.prefilter, skills, *sections)

    def furnish(self, home: Home) -> None:
        """Make an empty home read boards as the coordinator's would."""
        home.config_path.touch()
        if self.skills:
            home.skills_path.write_text(self.skills, encoding="utf-8")
        home.stamp, home.profile = self.stamp, Profile(self.prefilter)
        home.config = Config(
            self.public_index, crawl=self.crawl, enrichment=self.enrichment, remote=self.remote, alerts=self.alerts
        )


def package_files() -> dict[str, bytes]:
    """The running package's code and data, by path, whether it is a folder or an egg."""
    return dict(sorted(_files_in(files("jobspiders"), "jobspiders")))


def digest_of(package: dict[str, bytes]) -> str:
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
