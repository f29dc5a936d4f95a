"""The checks of `doctor`. A fault stops or spoils a run; a note is worth knowing, but may be as the user wants it."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from shlex import quote
from typing import Literal

from jobspiders.config.loader import read_text
from jobspiders.delivery import check_mail
from jobspiders.errors import JobspidersError
from jobspiders.home import Home
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.reports.stats import format_age, health_of
from jobspiders.rules.prefilter import Gates
from jobspiders.store import boards, counts, spend, upkeep

Status = Literal["ok", "note", "fault", "skipped"]
Result = tuple[Status, str]
LEAST_FREE_BYTES = 100_000_000
LONGEST_SILENCE = timedelta(days=1)


@dataclass(frozen=True)
class Finding:
    check: str
    status: Status
    message: str


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[], Result]
    needs: tuple[str, ...] = ()


def examine(checks: Iterable[Check]) -> Iterator[Finding]:
    """Go on after a fault, but leave out the checks that would only repeat it."""
    faulty = set[str]()
    for check in checks:
        lacking = next((name for name in check.needs if name in faulty), None)
        result: Result = ("skipped", f"Mend the {lacking} first.") if lacking else _attempt(check)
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


def folder(home: Home) -> Result:
    if not os.access(home.path, os.W_OK):
        return "fault", f"{home.path} cannot be written to. Run jobspiders as the user who owns it."
    if (free := shutil.disk_usage(home.path).free) < LEAST_FREE_BYTES:
        return "fault", f"Only {free // 10**6} MB of the disk is free. Make room, and then try `jobspiders gc`."
    if os.name == "posix" and home.path.stat().st_mode & 0o077:
        return "note", f"Other users may look into {home.path}. To keep them out: chmod 700 {quote(str(home.path))}"
    return "ok", str(home.path)


def profile(home: Home) -> Result:
    Gates(home.profile)
    Lexicon.load(home.skills_path if home.skills_path.exists() else None)
    if "This is an example: replace it" in read_text(home.profile_path):
        return "note", f"{home.profile_path} is still the example. Edit it, or run `jobspiders init --force`."
    return "ok", str(home.profile_path)


def store(home: Home) -> Result:
    if home.database_url or home.moved_path.exists():
        with home.store.read() as db:
            size = _holding(counts.stored(db), upkeep.bytes_on_server(db))
        return "ok", f"{home.store.name} answers, with {size}. pg_amcheck looks for damage there."
    if not home.store_path.exists():
        return "fault", f"{home.store_path} is missing. Restore a backup, or start anew with `jobspiders init`."
    with home.store.read() as db:
        if damage := upkeep.damage(db):
            return "fault", f"{home.store_path} is damaged ({damage}). Restore a backup."
        return "ok", f"Intact, with {_holding(counts.stored(db), home.store_path.stat().st_size)}."


def _holding(postings: int, size: int) -> str:
    return f"{postings:,} posting{'s' * (postings != 1)} in {size / 1e6:,.1f} MB"


def watched_boards(home: Home, now: datetime) -> Result:
    with home.store.read() as db:
        watched = [health_of(board, now) for board in boards.watched(db)]
    if not watched:
        return "note", "None is watched. Add one: jobspiders boards add URL"
    if not (last_read := max((board.read_at for board in watched if board.read_at), default=None)):
        return "note", "None has been read yet. Start with `jobspiders run`."
    failing, age = sum(board.health == "failing" for board in watched), now - last_read
    if failing == len(watched):
        return "fault", "Every board failed at its last read. Check the network; `jobspiders stats` gives the reasons."
    summary = f"{len(watched):,} watched, last read {format_age(max(0, int(age.total_seconds())))} ago"
    if age > LONGEST_SILENCE:
        return "note", f"{summary}. For regular runs, see `jobspiders schedule`."
    return (
        ("note", f"{summary}; {failing:,} failing. `jobspiders stats` says why.") if failing else ("ok", f"{summary}.")
    )


def mail(home: Home) -> Result:
    if not home.config.email.host:
        return "note", "Not set up. For digests by mail, fill in [email] in config.toml."
    problem = check_mail(home)
    return ("fault", problem) if problem else ("ok", f"{home.config.email.host} answers. Nothing was sent.")


def key(home: Home) -> Result:
    claude = home.config.claude
    if not claude.is_set_up:
        return "note", "None is set, so the profile's criteria give the scores. For Claude's, set ANTHROPIC_API_KEY."
    if claude.provider == "anthropic" and not re.fullmatch(r"[\w.+/=-]+", claude.key, re.A):
        return "fault", "ANTHROPIC_API_KEY holds a space, quote or other stray character. Copy the key again."
    with home.store.read() as db:
        trouble = spend.current_trouble(db)
    if trouble:
        status: Status = "note" if trouble.kind == "cap" else "fault"
        return status, f"Since {trouble.since:%Y-%m-%d %H:%M} UTC: {trouble.message} `jobspiders score` tries again."
    return "ok", f"Set up for {claude.model} ({claude.provider}), and no call has failed lately. None was made now."
