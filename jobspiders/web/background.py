"""Background threads of the site: one keeps the search index up to date, and one publishes decisions to the tracker."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from threading import Event, Thread

from anyio import to_thread
from fastapi import FastAPI

from jobspiders.delivery import update_tracker
from jobspiders.errors import JobspidersError
from jobspiders.ingest import deferred
from jobspiders.web import browsing
from jobspiders.web.state import State

INTERVAL, RETRY_INTERVAL, SHUTDOWN_TIMEOUT = 2, 30, 5
logger = logging.getLogger(__name__)


@asynccontextmanager
async def background_tasks(app: FastAPI) -> AsyncIterator[None]:
    """Run the background threads for as long as the site is up."""
    state: State = app.state.site
    stopping = Event()
    indexer = Thread(target=_repeat, args=(partial(_index, state, stopping), stopping), daemon=True)
    publisher = Thread(target=_repeat, args=(partial(_push_tracker, state), stopping), daemon=True)
    indexer.start()
    publisher.start()
    if state.public:
        browsing.prepare(state)
    try:
        yield
    finally:
        stopping.set()
        state.close()
        await to_thread.run_sync(indexer.join, SHUTDOWN_TIMEOUT)  # it may be downloading the model
        await to_thread.run_sync(publisher.join)
        await to_thread.run_sync(_push_tracker, state)


def _index(state: State, stopping: Event) -> None:
    deferred.catch_up(state.home, stop=stopping.is_set)
    state.search.catch_up()


def _push_tracker(state: State) -> None:
    if state.tracker_outdated.is_set():
        state.tracker_outdated.clear()
        for warning in update_tracker(state.home):
            logger.warning("%s", warning)


def _repeat(task: Callable[[], None], stopping: Event) -> None:
    """Call `task` at intervals until `stopping` is set. Errors are logged, and the task is tried again later."""
    delay = 0
    while not stopping.wait(delay):
        try:
            task()
            delay = INTERVAL
        except Exception as error:
            logger.error("%s", error, exc_info=not isinstance(error, JobspidersError))
            delay = RETRY_INTERVAL
