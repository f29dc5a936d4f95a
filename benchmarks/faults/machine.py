"""A home whose process can be killed, and whose disk can be filled, at a chosen moment."""

import sqlite3
from contextlib import closing, contextmanager

from sqlalchemy import event

from jobspiders.errors import StoreError
from jobspiders.ingest.listings import Intake
from jobspiders.spiders.registry import catalogue
from tests.delivery.radar import Radar
from tests.delivery.test_thirty_days import PROFILE, Killed


class Machine(Radar):
    def __init__(self, path, config, events):
        self.events, self.disk_is_full, self.steps_left = events, False, None
        super().__init__(path, config, PROFILE)
        self.home.close()
        # With small pages, most writes need a new one, and so meet a full disk.
        with closing(sqlite3.connect(path / "jobspiders.db")) as db:
            db.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM; PRAGMA journal_mode = WAL")
        self.restart()

    def restart(self):
        super().restart()
        self.intake = Intake(self.home, catalogue())
        engine = self.home.store.engine
        event.listen(engine, "checkout", self._limit_pages)
        for moment in ("before_cursor_execute", "commit"):
            event.listen(engine, moment, self._step)

    @contextmanager
    def attempt(self, task, kill_after=None):
        """Simulate a kill after `kill_after` statements and commits, then restart. Yield a list of what went wrong."""
        self.steps_left, failures = kill_after, []
        try:
            yield failures
        except Killed:
            failures.append("killed")
            self.restart()
        except StoreError:
            if not self.disk_is_full:
                raise
            failures.append("disk full")
        self.steps_left = None
        self.events.update(f"{failure} while {task}" for failure in failures)

    def _limit_pages(self, connection, *_):
        connection.execute(f"PRAGMA max_page_count = {1 if self.disk_is_full else 2**30}")  # never below its size

    def _step(self, *_):
        if self.steps_left == 0:
            self.steps_left = None
            raise Killed
        if self.steps_left:
            self.steps_left -= 1
