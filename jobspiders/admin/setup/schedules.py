"""Writes the systemd, launchd or cron files that run `run`, `snapshot` or `start`. It does not enable them."""

import glob
import os
import plistlib
import re
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from shlex import join, quote
from typing import NamedTuple

from jobspiders.config.environment import FILE_NAME
from jobspiders.errors import InputError, JobspidersError

MINUTES = 10
_ONESHOT_ENDING = """\
# A run that hangs would keep every later one from starting.
TimeoutStartSec=6h
Nice=10
"""
_SERVICE_ENDING = """\
Restart=on-failure
RestartSec=30
# It stops its own crawl, which a second signal would kill.
KillMode=mixed

[Install]
WantedBy=default.target
"""


class Frequency(NamedTuple):
    """How often a job starts, in words and in each scheduler's syntax."""

    words: str
    systemd: str
    cron: str
    launchd: list[dict[str, int]]


RUN_FREQUENCY = Frequency(
    f"every {MINUTES} minutes",
    f"*:0/{MINUTES}",
    f"*/{MINUTES} * * * *",
    [{"Minute": minute} for minute in range(0, 60, MINUTES)],
)
SNAPSHOT_FREQUENCIES = {
    "day": Frequency("every day", "*-*-* 04:35", "35 4 * * *", [{"Hour": 4, "Minute": 35}]),
    "month": Frequency("every month", "*-*-01 04:35", "35 4 1 * *", [{"Day": 1, "Hour": 4, "Minute": 35}]),
}


@dataclass(frozen=True)
class Job:
    """A jobspiders command to be run regularly on one home."""

    name: str
    program: Path
    home: Path
    arguments: tuple[str, ...] = ("run",)
    purpose: str = "Read the job boards"
    frequency: Frequency | None = RUN_FREQUENCY  # None for a service, which starts at login and keeps running

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,60}", self.name, re.A):
            raise InputError(f'"{self.name}" is not a valid schedule name. Use letters, digits and hyphens.')
        for path in map(str, (self.program, self.home, *self.arguments)):
            if "\\" in path or not path.isprintable():
                raise InputError(f"A scheduler cannot be given {path!r}. Use a path with no backslash or line break.")

    @property
    def log(self) -> str:
        return f"last-{self.arguments[0]}.log"

    def for_snapshot(self, folder: Path, frequency: Frequency) -> "Job":
        """Return a second job for the same home, which publishes a snapshot to `folder`."""
        arguments = ("snapshot", str(folder))
        return Job(
            f"{self.name}-snapshot", self.program, self.home, arguments, "Publish a snapshot of the jobs", frequency
        )

    def as_service(self) -> "Job":
        """Return a job for the same home, which keeps `start` running."""
        return Job(f"{self.name}-site", self.program, self.home, ("start", "--no-browser"), "Run the job search", None)

    def for_index(self) -> list["Job"]:
        """Return the two services of a public index: one reads the boards, and one serves the site."""
        return [
            Job(f"{self.name}-watch", self.program, self.home, ("watch",), "Read the job boards", None),
            Job(f"{self.name}-serve", self.program, self.home, ("serve", "--public"), "Serve the job index", None),
        ]


class Schedule(NamedTuple):
    """The files of a schedule, and the shell commands that the user needs to manage it."""

    files: dict[Path, str]
    turn_on: list[str]
    turn_off: str
    output: str  # the command that shows what the runs print


def default_scheduler() -> str:
    return "launchd" if sys.platform == "darwin" else "systemd" if Path("/run/systemd/system").exists() else "cron"


def is_active(home: Path) -> bool:
    """Return whether a schedule starts `run` on this home: it has done so lately, or systemd has its timer enabled."""
    log = home / "last-run.log"
    if log.exists() and abs(time.time() - log.stat().st_mtime) < 1.5 * 60 * MINUTES:
        return True
    timers = (_systemd_folder() / "timers.target.wants").glob("*.timer")
    services = (timer.resolve().with_suffix(".service") for timer in timers)
    texts = (service.read_text("utf-8", "replace") for service in services if service.exists())
    return any(_systemd_quote(f"JOBSPIDERS_HOME={home}") in text and " run\n" in text for text in texts)


def installed_program() -> Path:
    """Return the full path of the jobspiders command, since a scheduler lacks the shell's PATH."""
    found = shutil.which("jobspiders", path=Path(sys.executable).parent) or shutil.which(sys.argv[0])
    if found is None:
        raise JobspidersError("The jobspiders command is not installed. Install it first: pip install .")
    return Path(found).absolute()


def write(schedule: Schedule, *, force: bool) -> None:
    """Write the schedule's files. Without `force`, raise InputError if one exists with other contents."""
    for path, text in schedule.files.items():
        if not force and path.exists() and path.read_bytes() != text.encode():
            raise InputError(
                f"{path} exists with other contents. Add --force to replace it, or --name for a second schedule."
            )
    for path, text in schedule.files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def systemd(job: Job, folder: Path | None) -> Schedule:
    """Return a systemd user service for the job, with a timer unless it keeps running."""
    usual = _systemd_folder()
    service, timer = ((folder or usual) / f"{job.name}.{kind}" for kind in ("service", "timer"))
    # systemd refuses a program with a quote in its path, and expands variables in all but the program.
    program = _systemd_quote(str(job.program))
    if re.search("['\"]", str(job.program)):
        program = f"/usr/bin/env {program.replace('$', '$$')}"
    command, *paths = job.arguments
    arguments = " ".join([command, *(_systemd_quote(path).replace("$", "$$") for path in paths)])
    unit = f"""\
[Unit]
Description={job.purpose}

[Service]
Type={"oneshot" if job.frequency else "exec"}
Environment={_systemd_quote(f"JOBSPIDERS_HOME={job.home}")}
EnvironmentFile=-{glob.escape(str(job.home / FILE_NAME)).replace("%", "%%")}
ExecStart={program} {arguments}
"""
    files = {service: unit + _SERVICE_ENDING}
    if job.frequency:
        files = {service: unit + _ONESHOT_ENDING, timer: _timer(job.purpose, job.frequency)}
    enabled = (timer if job.frequency else service).name
    link = [f"systemctl --user link {join(map(str, files))}"] if service.parent != usual else []
    enable = ["systemctl --user daemon-reload", f"systemctl --user enable --now {enabled}", "loginctl enable-linger"]
    turn_off = f"systemctl --user disable --now {enabled}"
    return Schedule(files, link + enable, turn_off, f"journalctl --user -u {service.name}")


def _timer(purpose: str, frequency: Frequency) -> str:
    return f"""\
[Unit]
Description={purpose} {frequency.words}

[Timer]
OnCalendar={frequency.systemd}
# A run that fell due while the computer was asleep or off starts when it is back.
Persistent=true
RandomizedDelaySec=60

[Install]
WantedBy=timers.target
"""


def launchd(job: Job, folder: Path | None) -> Schedule:
    """Return a macOS launch agent for the job."""
    path = (folder or Path.home() / "Library" / "LaunchAgents") / f"{job.name}.plist"
    agent: dict[str, object] = {
        "Label": job.name,
        "ProgramArguments": ["/bin/sh", "-c", _shell_line(job)],
        "RunAtLoad": job.frequency in (RUN_FREQUENCY, None),
    }
    if job.frequency:
        # Unlike StartInterval, a calendar time that passes during sleep is made up for on waking.
        agent |= {"StartCalendarInterval": job.frequency.launchd, "ProcessType": "Background"}
    else:
        agent |= {"KeepAlive": {"SuccessfulExit": False}}
    turn_on = f"launchctl bootstrap gui/$(id -u) {quote(str(path))}"
    turn_off = f"launchctl bootout gui/$(id -u)/{job.name}; rm {quote(str(path))}"
    return Schedule({path: plistlib.dumps(agent).decode()}, [turn_on], turn_off, _last_output(job))


def cron(job: Job, folder: Path | None) -> Schedule:
    """Return a crontab line for the job."""
    path, mark = (folder or job.home) / f"{job.name}.cron", f"# {job.name}"
    line = _shell_line(job).replace("%", r"\%")  # cron ends the command at a bare %
    others = f"crontab -l 2>/dev/null | grep -v '{mark}$'"
    turn_on = f"({others}; cat {quote(str(path))}) | crontab -"
    files = {path: f"{job.frequency.cron if job.frequency else '@reboot'} {line} {mark}\n"}
    return Schedule(files, [turn_on], f"{others} | crontab -", _last_output(job))


SCHEDULERS: dict[str, Callable[[Job, Path | None], Schedule]] = {"systemd": systemd, "launchd": launchd, "cron": cron}


def _systemd_folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "systemd", "user")


def _systemd_quote(text: str) -> str:
    return '"{}"'.format(text.replace('"', r"\"").replace("%", "%%"))


def _shell_line(job: Job) -> str:
    return (
        f"cd {quote(str(job.home))} || exit; umask 077; exec >{job.log} 2>&1; "
        f'set -a; JOBSPIDERS_HOME="$PWD"; [ ! -f {FILE_NAME} ] || . ./{FILE_NAME}; '
        f"exec {join([str(job.program), *job.arguments])}"
    )


def _last_output(job: Job) -> str:
    return f"cat {quote(str(job.home / job.log))}"
