"""Output for commands that run until they are stopped, and so may outlive their terminal."""

import logging
from collections.abc import Callable
from threading import Thread

from jobspiders.errors import JobspidersError

logger = logging.getLogger(__name__)

PRINT_TIMEOUT = 5


class Printer:
    """Prints in a thread, so that a closed terminal or a pipe that nobody reads never holds up the command's work."""

    def __init__(self) -> None:
        self._thread: Thread | None = None
        self._has_failed = False

    def show(self, write: Callable[[], None]) -> None:
        """Call a function that prints, unless an earlier one is still blocked."""
        if self._thread is None or not self._thread.is_alive():
            self._thread = Thread(target=self._run, args=[write], daemon=True)
            self._thread.start()
            self._thread.join(PRINT_TIMEOUT)

    def _run(self, write: Callable[[], None]) -> None:
        try:
            write()
        except (OSError, UnicodeError, JobspidersError) as error:
            if not self._has_failed:
                logger.warning("New matches could not be printed: %s. Digests are still sent.", error)
            self._has_failed = True
