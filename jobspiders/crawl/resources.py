"""Opens the home and the store for a crawl, and closes them when it ends."""

from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.settings import Settings
from scrapy.utils.misc import load_object

from jobspiders import __version__
from jobspiders.config import environment
from jobspiders.crawl.addon import Addon
from jobspiders.fetch.state import FetchState
from jobspiders.home import Home
from jobspiders.ingest.listings import Intake
from jobspiders.store import Store


class CrawlResources(Addon, FetchState):
    """Holds the home that a crawl works in, and the sources and the intake that go with it.

    A crawl of a single given board or URL, or one without a home, uses a temporary store.
    """

    def __init__(self, crawler: Crawler) -> None:
        Addon.__init__(self, crawler)
        self.cleanup = ExitStack()
        home: Home | None = getattr(crawler.spider, "home", None)
        if home is None:
            home = Home()
            self.cleanup.enter_context(environment.loaded(home.secrets_path))
        self.uses_temp_store = _reads_given_url(crawler.spider) or not home.exists()
        if self.uses_temp_store:
            path = Path(self.cleanup.enter_context(TemporaryDirectory()), "temporary.db")
            home = Home(home.path, config=home.config, store=self.cleanup.enter_context(closing(Store(path))))
        self.sources = load_object(crawler.settings["JOBSPIDERS_SOURCES"])()
        self.intake = Intake(home, self.sources)
        FetchState.__init__(self, home, self.sources)
        crawler.signals.connect(self.cleanup.close, signals.engine_stopped)

    def update_settings(self, settings: Settings) -> None:
        config = self.home.config
        contact = f" (+{config.crawl.contact})" if config.crawl.contact else ""
        settings.set("USER_AGENT", f"jobspiders/{__version__}{contact}", "addon")
        settings.set("JOBSPIDERS_PROXY", config.crawl.proxy, "addon")
        settings.set("JOBSPIDERS_BACKGROUND_CONCURRENCY", config.enrichment.concurrency or 1, "addon")


def _reads_given_url(spider: Spider | None) -> bool:
    """Return whether the spider got `-a board=URL`, or is run by `scrapy parse`, which replaces its `start`."""
    return bool(spider and (getattr(spider, "board", None) or spider.start.__module__ == "scrapy.commands.parse"))
