"""Runs a command for the owner's site, and stops it if the site's process dies without doing so."""

import os
import signal
from threading import Thread

from jobspiders.cli import main


def _stop_with_parent() -> None:
    os.read(0, 1)  # the parent never writes, so this returns when the pipe is closed
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    Thread(target=_stop_with_parent, daemon=True).start()
    main(prog_name="jobspiders")
