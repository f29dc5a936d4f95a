"""Moves the clocks of every Python process that has this folder on its path.

The wall clock is ahead by the seconds in the file that SIMULATED_CLOCK names. The monotonic clock does not jump, as in
a computer that sleeps. It runs faster instead, which shortens the waits between polls and between requests.
"""

import os
import selectors
import subprocess  # noqa: F401 - it keeps the real monotonic clock, since its waits are not shortened
import sys
import threading
import time
from pathlib import Path

SPEED = 20

sys.modules["pytest"] = None  # time_machine would import it, which adds to the time and memory that are measured
import time_machine  # noqa: E402

del sys.modules["pytest"]
_file, _monotonic, _select = Path(os.environ["SIMULATED_CLOCK"]), time.monotonic, selectors.DefaultSelector.select


def _follow(traveller, offset):
    while True:
        time.sleep(0.05)
        if (latest := float(_file.read_text())) != offset:
            traveller.shift(latest - offset)
            offset = latest


_offset = float(_file.read_text())
_traveller = time_machine.travel(time.time() + _offset).start()
time.time()  # it starts to tick when it is first read
threading.Thread(target=_follow, args=(_traveller, _offset), daemon=True).start()
time.monotonic = lambda: _monotonic() * SPEED
selectors.DefaultSelector.select = lambda self, timeout=None: _select(self, timeout and timeout / SPEED)
