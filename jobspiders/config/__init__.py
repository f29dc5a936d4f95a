"""config.toml: how jobspiders runs. Every key is optional."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from jobspiders.config.alerts import Alerts
from jobspiders.config.browser import Browser
from jobspiders.config.claude import Claude
from jobspiders.config.cluster import Cluster, Store
from jobspiders.config.crawl import Crawl, Enrichment
from jobspiders.config.delivery import Digest, Email, Tracker
from jobspiders.config.directory import Directory
from jobspiders.config.duplicates import Clusters
from jobspiders.config.loader import convert
from jobspiders.config.remote_boards import Remote
from jobspiders.config.scouting import Scouting
from jobspiders.config.search import Search
from jobspiders.config.searches import Searches
from jobspiders.config.site import Site
from jobspiders.config.snapshot import Snapshot
from jobspiders.config.text_files import read_text
from jobspiders.errors import FileMistake


@dataclass(frozen=True)
class Config:
    """All the settings in config.toml, with one attribute for each section."""

    public_index: bool = False  # nothing is scored or queued, and every description is fetched
    store: Store = Store()
    cluster: Cluster = Cluster()
    crawl: Crawl = Crawl()
    directory: Directory = Directory()
    scouting: Scouting = Scouting()
    searches: Searches = Searches()
    enrichment: Enrichment = Enrichment()
    browser: Browser = Browser()
    remote: Remote = Remote()
    alerts: Alerts = Alerts()
    claude: Claude = Claude()
    digest: Digest = Digest()
    email: Email = Email()
    tracker: Tracker = Tracker()
    search: Search = Search()
    site: Site = Site()
    clusters: Clusters = Clusters()
    snapshot: Snapshot = Snapshot()


def load_config(path: Path) -> Config:
    """Read and validate config.toml. A missing file gives the defaults."""
    return parse_config(read_text(path), path)


def parse_config(text: str, path: Path) -> Config:
    """Validate the text of a config.toml, or raise an InputError that names `path`."""
    try:
        data = tomllib.loads(text.replace("\xa0", " "))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FileMistake.at(path, f'{error}. Write each line as key = "text", in straight quotes.') from None
    return convert(data, Config, path)
