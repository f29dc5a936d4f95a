"""Runs a blocking function beside a crawl, in a thread that cannot keep the process alive."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait


class BackgroundCall:
    """Calls a function in a daemon thread. Python waits for the threads of `asyncio.to_thread` before it exits."""

    def __init__(self, function: Callable[[], None]) -> None:
        self._function, self._calls = function, list[Future[None]]()

    async def __call__(self) -> None:
        """Start the function and wait for it. If the caller is cancelled, the function runs on."""
        call = Future[None]()
        call.set_running_or_notify_cancel()
        self._calls = [call]
        threading.Thread(target=self._run, args=[call], daemon=True).start()
        await asyncio.wrap_future(call)

    def wait(self, timeout: float | None) -> None:
        """Wait until the latest call has ended, or for `timeout` seconds."""
        wait(self._calls, timeout)

    def _run(self, call: Future[None]) -> None:
        try:
            self._function()
        except Exception as error:
            call.set_exception(error)
        else:
            call.set_result(None)
