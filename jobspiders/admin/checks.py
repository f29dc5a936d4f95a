"""The checks that `doctor` runs.

A fault stops or spoils a run. A note is worth knowing, but may be what the user intends.
"""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from shlex import quote
from typing import Literal

from jobspiders.config.text_files import read_text
from jobspiders.delivery import check_mail
from jobspiders.errors import JobspidersError
from jobspiders.formatting import count
from jobspiders.home import Home
from jobspiders.reports.stats import format_age, health_of
from jobspiders.rules.prefilter import ProfileFilter
from jobspiders.store import boards, counts, spend, upkeep

Status = Literal["ok", "note", "fault", "skipped"]
Result = tuple[Status, str]
MIN_FREE_BYTES = 100_000_000
MAX_TIME_SINCE_READ = timedelta(days=1)


@dataclass(frozen=True)
class Finding:
    """The result of one check, as shown to the user."""

    check: str
    status: Status
    message: str


@dataclass(frozen=True)
class Check:
    """One check, and the names of the earlier checks that must not have failed."""

    name: str
    run: Callable[[], Result]
    needs: tuple[str, ...] = ()


def run_checks(checks: Iterable[Check]) -> Iterator[Finding]:
    """Run every check in order, skipping those that depend on one that failed."""
    faulty = set[str]()
    for check in checks:
        failed = next((name for name in check.needs if name in faulty), None)
        result: Result = ("skipped", f"Fix the {failed} first.") if failed else _attempt(check)
        if result[0] == "fault":
            faulty.add(check.name)
        yield Finding(check.name, *result)


def _attempt(check: Check) -> Result:
    try:
        return check.run()
    except JobspidersError as error:
        return "fault", str(error)
    except OSError as error:
        return "fault", f"{error.filename or 'A file'}: {error.strerror or error}. Check its owner and permissions."


def check_folder(home: Home) -> Result:
    if not os.access(home.path, os.W_OK):
        return "fault", f"{home.path} cannot be written to. Run jobspiders as the user who owns it."
    if (free := shutil.disk_usage(home.path).free) < MIN_FREE_BYTES:
        return "fault", f"Only {free // 10**6} MB of the disk is free. Free some space, and then try `jobspiders gc`."
    if os.name == "posix" and home.path.stat().st_mode & 0o077:
        return "note", f"Other users can read {home.path}. To keep them out: chmod 700 {quote(str(home.path))}"
    return "ok", str(home.path)


def check_profile(home: Home) -> Result:
    ProfileFilter(home.profile)
    home.load_skills()
    home.check_occupations()
    if "This is an example: replace it" in read_text(home.profile_path):
        return "note", f"{home.profile_path} is still the example. Edit it, or run `jobspiders init --force`."
    return "ok", str(home.profile_path)


def check_store(home: Home) -> Result:
    if home.database_url or home.moved_path.exists():
        with home.store.read() as db:
            size = _describe_size(counts.stored(db), upkeep.bytes_on_server(db))
        return "ok", f"{home.store.name} is reachable, with {size}. To check it for damage, use pg_amcheck."
    if not home.store_path.exists():
        return "fault", f"{home.store_path} is missing. Restore a backup, or start again with `jobspiders init`."
    with home.store.read() as db:
        if damage := upkeep.damage(db):
            return "fault", f"{home.store_path} is damaged ({damage}). Restore a backup."
        return "ok", f"Intact, with {_describe_size(counts.stored(db), home.store_path.stat().st_size)}."


def _describe_size(postings: int, size: int) -> str:
    return f"{count(postings, 'posting')} in {size / 1e6:,.1f} MB"


def check_boards(home: Home, now: datetime) -> Result:
    with home.store.read() as db:
        watched = [health_of(board, now) for board in boards.watched(db)]
    if not watched:
        return "note", "No boards are watched. Add one: jobspiders boards add URL"
    if not (last_read := max((board.read_at for board in watched if board.read_at), default=None)):
        return "note", "No board has been read yet. Start with `jobspiders run`."
    failing, age = sum(board.health == "failing" for board in watched), now - last_read
    if failing == len(watched):
        return "fault", "Every board failed at its last read. Check the network; `jobspiders stats` gives the reasons."
    summary = f"{len(watched):,} watched, last read {format_age(max(0, int(age.total_seconds())))} ago"
    if age > MAX_TIME_SINCE_READ:
        return "note", f"{summary}. For regular runs, see `jobspiders schedule`."
    return (
        ("note", f"{summary}; {failing:,} failing. `jobspiders stats` says why.") if failing else ("ok", f"{summary}.")
    )


def check_email(home: Home) -> Result:
    if not home.config.email.host:
        return "note", "Not set up. For digests by mail, fill in [email] in config.toml."
    problem = check_mail(home)
    return ("fault", problem) if problem else ("ok", f"{home.config.email.host} is reachable. Nothing was sent.")


def check_key(home: Home) -> Result:
    claude = home.config.claude
    if not claude.is_set_up:
        return "note", "Not set, so jobs are scored without Claude. To use it, set ANTHROPIC_API_KEY."
    if claude.provider == "anthropic" and not re.fullmatch(r"[\w.+/=-]+", claude.key, re.A):
        return "fault", "ANTHROPIC_API_KEY holds a space, quote or other stray character. Copy the key again."
    with home.store.read() as db:
        fault = spend.current_fault(db)
    if fault:
        status: Status = "note" if fault.kind == "cap" else "fault"
        return status, f"Since {fault.since:%Y-%m-%d %H:%M} UTC: {fault.message} `jobspiders score` tries again."
    return "ok", f"Set up for {claude.model} ({claude.provider}), and no call has failed lately. No test call was made."
