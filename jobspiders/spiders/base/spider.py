"""The base spider, which chooses the boards of a crawl and starts them."""

from collections.abc import AsyncIterator

from scrapy import Request, Spider
from scrapy.exceptions import CloseSpider
from scrapy.settings import BaseSettings

from jobspiders.config import Config, environment
from jobspiders.crawl.project import OUR_MODULE, add_components
from jobspiders.crawl.resources import CrawlResources
from jobspiders.crawl.tracker import BoardTracker
from jobspiders.errors import InputError, JobspidersError
from jobspiders.home import Home
from jobspiders.ingest.refresh import refresh
from jobspiders.items import Board, utc_now
from jobspiders.rules.health import is_paused
from jobspiders.spiders.registry import catalogue
from jobspiders.spiders.selection import Selection, apply_config, check_files
from jobspiders.store import boards


class BaseSpider(Spider):
    """Reads the home's boards or, with `-a board=URL`, that one board into a temporary store."""

    board: str | None = None
    home: Home | None = None  # given by a command that holds the home's lock and has applied its config and profile

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        """Complete the settings, and check the user's files: after this, Scrapy cannot exit without a traceback."""
        super().update_settings(settings)
        if not settings["JOBSPIDERS_SOURCES"]:
            raise SystemExit(f"Error: {cls.name} needs settings that begin with `from {OUR_MODULE} import *`.")
        add_components(settings)
        try:
            if settings.getbool("JOBSPIDERS_CHECK_FILES"):
                with environment.loaded((home := Home()).secrets_path):
                    check_files(home)
        except JobspidersError as error:
            raise SystemExit(f"Error: {error}") from None

    @property
    def resources(self) -> CrawlResources:
        return CrawlResources.of(self.crawler)

    @property
    def config(self) -> Config:
        return (self.home or self.resources.home).config

    @property
    def tracker(self) -> BoardTracker:
        return BoardTracker.of(self.crawler)

    def choose(self) -> Selection:
        """Return which of the home's boards this spider reads."""
        return Selection.of((self.name,))

    def board_from(self, url: str) -> Board | None:
        return catalogue().board_at(url)

    async def start(self) -> AsyncIterator[Request]:
        try:
            chosen = [self.given_board(self.board)] if self.board else self._home_boards()
        except JobspidersError as error:
            self.logger.error("%s", error)
            raise CloseSpider("refused", error=True) from None
        for request in self.tracker.start(chosen):
            yield request

    def given_board(self, url: str) -> Board:
        """Return the stored board at `url`, adding it if it is new."""
        board = self.board_from(url)
        if board is None:
            raise InputError(f"The spider {self.name} cannot read {url}. `scrapy list` names the others.")
        with self.resources.home.store.write() as db:
            return boards.stored(db, board)

    def _home_boards(self) -> list[Board]:
        resources, home = self.resources, self.resources.home
        if self.home is None:
            if not resources.uses_temp_store:
                resources.cleanup.enter_context(home.run_lock())
            refresh(home, lambda task, done, left=None: self.logger.info("%s: %d postings", task, done))
            for warning in apply_config(home):
                self.logger.warning("%s", warning)
        chosen = self.choose().boards(home)
        if resources.uses_temp_store and not chosen:
            raise InputError(f"There is no home at {home.path}. Add -a board=URL, or run `jobspiders init`.")
        return [board for board in chosen if not self._report_if_paused(board)]

    def _report_if_paused(self, board: Board) -> bool:
        resting = is_paused(board, utc_now(), catalogue().spiders[board.source].min_interval)
        if resting:
            why = board.reason if board.failing_since else "its source's terms ask for a pause"
            reason = f"resting until {board.due_at:%Y-%m-%d %H:%M} UTC: {why}"
            self.tracker.finish_not_run(board, reason, resting=not board.failing_since)
        return resting
