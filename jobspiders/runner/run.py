"""Runs one crawl in this process, for the `jobspiders` command. Twisted allows that once in a process."""

import asyncio
import ctypes
import logging
import signal
import sys
from logging.handlers import RotatingFileHandler
from typing import Any

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.settings import Settings

from jobspiders.crawl.project import add_components, project_settings
from jobspiders.crawl.reporter import Reporter
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.signals import progressed
from jobspiders.crawl.stop_switch import StopSwitch
from jobspiders.crawl.tracker import BoardTracker
from jobspiders.fetch.scrapy_internals import forget_components
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.ingest.refresh import is_profile_applied
from jobspiders.items import Listing
from jobspiders.runner.finish import RunResult
from jobspiders.spiders.all import AllSpider
from jobspiders.spiders.selection import Selection, check_files

_M_MMAP_THRESHOLD = -3  # from malloc.h
_COMMAND_SETTINGS = {
    "LOG_INSTALL_ROOT_HANDLER": False,
    "JOBSPIDERS_CHECK_FILES": False,
    "SPIDER_LOADER_CLASS": "scrapy.spiderloader.DummySpiderLoader",  # the spider is given as a class
    "DOWNLOADER_STATS": False,  # the command shows none of Scrapy's stats
}
# Each entry has the setting that turns some components on, the setting that lists them, and their paths.
_SLOW_TO_IMPORT = (
    ("REMOTE_CONTROL_ENABLED", "EXTENSIONS", ["scrapy.extensions.remote_control.RemoteControl"]),
    ("TELNETCONSOLE_ENABLED", "EXTENSIONS", ["scrapy.extensions.telnet.TelnetConsole"]),
    (
        "FEEDS",
        "EXTENSIONS",
        ["jobspiders.crawl.feeds.PostingFeedExporter", "scrapy.extensions.feedexport.FeedExporter"],
    ),
    ("COOKIES_ENABLED", "DOWNLOADER_MIDDLEWARES", ["scrapy.downloadermiddlewares.cookies.CookiesMiddleware"]),
)


def crawl(home: Home, selection: Selection, proxy: str | None, progress: Progress, **settings: Any) -> RunResult:
    """Read the selected boards once."""
    check_files(home, is_profile_applied=is_profile_applied(home))
    return result_of(run_spider(AllSpider, home, settings | {"JOBSPIDERS_PROXY": proxy}, progress, selection=selection))


def result_of(crawler: Crawler) -> RunResult:
    """Return how each board of a finished crawl ended, or raise the error that kept something from being stored."""
    reporter, tracker, stop_switch = Reporter.of(crawler), BoardTracker.of(crawler), StopSwitch.of(crawler)
    if reporter.store_error:
        raise reporter.store_error
    for board in list(tracker.in_progress.values()):
        if stop_switch.offline:
            CrawlResources.of(crawler).intake.ingest(Listing(board, "not_run", "no network", excused=True))
        tracker.finish_not_run(board, "no network" if stop_switch.offline else "the run was stopped")
    return RunResult(list(reporter.reports.values()), reporter.warnings, stop_switch.offline, stop_switch.interrupted)


def run_spider(
    spider: type[Spider], home: Home, settings: dict[str, Any], progress: Progress | None, **arguments: Any
) -> Crawler:
    """Run a spider to its end, or until SIGINT or SIGTERM, with its log in the home."""
    project = project_settings()
    given = {name: value for name, value in settings.items() if value is not None}
    project.setdict(given | _COMMAND_SETTINGS, "cmdline")
    add_components(project)
    _skip_slow_imports(project)
    _limit_retained_memory()
    process = AsyncCrawlerProcess(project)
    _log_to_file(home)
    crawler = process.create_crawler(spider)
    if progress:
        crawler.signals.connect(progress, progressed)
    crawling = process.crawl(crawler, home=home, **arguments)
    for number in (signal.SIGINT, signal.SIGTERM):
        crawling.get_loop().add_signal_handler(number, _interrupt, crawler)
    process.start(install_signal_handlers=False)
    crawling.result()
    if not StopSwitch.of(crawler).interrupted:
        # The loop has ended, and its handlers would swallow a signal during the delivery that follows.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    return crawler


def _skip_slow_imports(settings: Settings) -> None:
    """Leave out the components that are switched off and slow to import: they bring aiohttp, requests and pydantic."""
    for switch, name, paths in _SLOW_TO_IMPORT:
        if not (settings.getdict(switch) if switch == "FEEDS" else settings.getbool(switch)):
            forget_components(settings, name, paths)


def _limit_retained_memory() -> None:
    """Have glibc return freed blocks of 1 MB or more. After a large response, it would keep blocks of that size."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 2**20)


def _interrupt(crawler: Crawler) -> None:
    """Stop the crawl without waiting for downloads, and let a second signal kill the process.

    Whatever was not committed is read again by the next run.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().remove_signal_handler(number)
        signal.signal(number, signal.SIG_DFL)
    StopSwitch.of(crawler).interrupt()


def _log_to_file(home: Home) -> None:
    home.log_path.touch(mode=0o600)
    logging.raiseExceptions = False  # on a full disk, each line would print a traceback
    handler = RotatingFileHandler(home.log_path, maxBytes=2_000_000, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    # Libraries' own INFO lines hold settings and URLs, and with them passwords and tokens.
    handler.addFilter(lambda record: record.levelno >= logging.WARNING or record.name.startswith("jobspiders"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("scrapy").setLevel(logging.WARNING)  # or it makes a record for each response and item
