"""A user's computer that runs `jobspiders start`. Its clock can be moved, its disk filled and its processes killed."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from http.cookiejar import CookieJar
from pathlib import Path
from typing import NamedTuple
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import time_machine

from jobspiders.home import Home
from jobspiders.items import utc_now

DISK_SIZE = "64m"
PROGRAM = Path(sys.executable).with_name("jobspiders")


class Usage(NamedTuple):
    megabytes: int
    open_files: int


class Computer:
    """It needs a mount namespace of its own, for the home's disk. This process's wall clock moves with it."""

    def __init__(self, folder, environment):
        self.disk, self.output, self._clock_file = folder / "disk", folder / "output.txt", folder / "clock"
        self.disk.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={DISK_SIZE}", "tmpfs", self.disk], check=True)
        self.path, self._offset, self._site = self.disk / "home", 0, None
        self._clock = time_machine.travel(time.time()).start()
        time.time()  # it starts to tick when it is first read
        self.wait(hours=0)
        self._environment = {
            name: value for name, value in os.environ.items() if not name.startswith(("ANTHROPIC_", "JOBSPIDERS_"))
        }
        self._environment |= environment | {
            "JOBSPIDERS_HOME": str(self.path),
            "HF_HUB_OFFLINE": "1",
            "PYTHONPATH": os.pathsep.join(map(str, (Path(__file__).with_name("clock"), Path(__file__).parents[2]))),
            "SIMULATED_CLOCK": str(self._clock_file),
        }
        self("init", "--empty")
        self.home = Home(self.path)

    def __call__(self, *arguments):
        with self.output.open("a") as output:
            subprocess.run([PROGRAM, *arguments], env=self._environment, stdout=output, stderr=output, check=True)

    @property
    def now(self):
        return utc_now()

    def wait(self, hours):
        """Move the wall clock, as a sleep or a correction does."""
        self._offset += hours * 3600
        self._clock.shift(hours * 3600)
        (draft := self._clock_file.with_suffix(".new")).write_text(str(self._offset))
        draft.replace(self._clock_file)

    def start(self):
        with self.output.open("a") as output:
            command = [PROGRAM, "start", "--no-browser"]
            self._site = subprocess.Popen(command, env=self._environment, stdout=output, stderr=output)

    def stop(self, how=signal.SIGTERM):
        """End `start`, and its crawl too if this is a kill."""
        crawls = self._crawls()
        self._site.send_signal(how)
        for crawl in crawls if how == signal.SIGKILL else ():
            os.kill(crawl, how)
        self._site.wait()

    def kill_crawl(self):
        for crawl in self._crawls():
            os.kill(crawl, signal.SIGKILL)

    def close(self):
        if self._site:
            self.stop()
        self.home.close()
        subprocess.run(["umount", "--lazy", self.disk], check=True)

    def fill_disk(self):
        with suppress(OSError), (self.disk / "filler").open("ab", buffering=0) as file:
            while True:
                file.write(bytes(2**20))

    def free_disk(self):
        (self.disk / "filler").unlink(missing_ok=True)

    def visit(self, *paths):
        """Open these pages of the site. Raise OSError unless each of them comes."""
        address, query = re.findall(r"Your site is at (\S+)/(\?\S+)", self.output.read_text())[-1]
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        for path in (f"/{query}", *paths):
            with browser.open(address + path, timeout=60) as page:
                page.read()

    def usage(self):
        """Return what the site's process and the crawl's use now."""
        processes = {"site": self._site.pid} | dict(zip(["crawl"], self._crawls(), strict=False))
        return {name: _usage_of(Path(f"/proc/{pid}")) for name, pid in processes.items()}

    def kilobytes(self, pattern):
        return sum(file.stat().st_size for file in self.path.glob(pattern) if file.is_file()) // 1000

    def _crawls(self):
        children = []
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):  # it has just ended
                if f"\nPPid:\t{self._site.pid}\n" in status.read_text():
                    children.append(int(status.parent.name))
        return children


def _usage_of(process):
    resident_pages = int((process / "statm").read_text().split()[1])
    return Usage(resident_pages * os.sysconf("SC_PAGE_SIZE") // 10**6, len(list((process / "fd").iterdir())))
