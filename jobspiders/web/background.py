"""Work that goes on beside the requests: the index follows the store, and the tracker follows decisions."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from threading import Event, Thread

from anyio import to_thread
from fastapi import FastAPI

from jobspiders.delivery import update_tracker
from jobspiders.errors import JobspidersError
from jobspiders.web.state import State

PAUSE, PAUSE_AFTER_FAILURE, PATIENCE_AT_EXIT = 2, 30, 5
logger = logging.getLogger(__name__)


@asynccontextmanager
async def running_chores(app: FastAPI) -> AsyncIterator[None]:
    state: State = app.state.site
    stopping = Event()
    follower = Thread(target=_repeat, args=(state.search.catch_up, stopping), daemon=True)
    pusher = Thread(target=_repeat, args=(partial(_push_tracker, state), stopping), daemon=True)
    follower.start()
    pusher.start()
    try:
        yield
    finally:
        stopping.set()
        state.close()
        await to_thread.run_sync(follower.join, PATIENCE_AT_EXIT)  # it may be downloading the model
        await to_thread.run_sync(pusher.join)
        await to_thread.run_sync(_push_tracker, state)


def _push_tracker(state: State) -> None:
    if state.decided.is_set():
        state.decided.clear()
        for warning in update_tracker(state.home):
            logger.warning("%s", warning)


def _repeat(chore: Callable[[], None], stopping: Event) -> None:
    pause = 0
    while not stopping.wait(pause):
        try:
            chore()
            pause = PAUSE
        except Exception as error:
            logger.error("%s", error, exc_info=not isinstance(error, JobspidersError))
            pause = PAUSE_AFTER_FAILURE
