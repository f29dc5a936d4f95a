"""Pushes files to a git repository. Each push starts from a fresh shallow clone, so none has to be forced."""

import os
import shutil
import subprocess
from pathlib import Path

from jobspiders.config.delivery import Tracker
from jobspiders.delivery.cards import one_line
from jobspiders.delivery.layout import Undelivered
from jobspiders.patterns import lazy_compile

GIT_TIMEOUT = 60
_SETTINGS = ("user.name=jobspiders", "user.email=jobspiders@localhost", "commit.gpgsign=false", "core.symlinks=false")
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_CREDENTIALS = lazy_compile(r"(?<=://)[^/\s]+@")


def publish(tracker: Tracker, texts: dict[str, str], home: Path) -> None:
    """Commit and push the files that changed. The caller holds the tracker's lock. A relative path starts at `home`."""
    clone, repository = home / ".tracker-clone", os.path.expanduser(tracker.repository or "")  # noqa: PTH111
    shutil.rmtree(clone, ignore_errors=True)  # left by a kill
    try:
        _git(
            home, "clone", "--quiet", "--depth=1", "--no-single-branch", "--origin=origin", "--", repository, str(clone)
        )
        branch = _check_out(clone, tracker.branch)
        for name, text in texts.items():
            (clone / name).write_text(text, encoding="utf-8", newline="\n")
        _git(clone, "add", "--force", "--", *texts)
        if _git(clone, "status", "--porcelain", "--", *texts):
            _git(clone, "commit", "--quiet", "--message=Update the job tracker")
            _git(clone, "push", "--quiet", "origin", f"HEAD:refs/heads/{branch}")
    finally:
        shutil.rmtree(clone, ignore_errors=True)


def _check_out(clone: Path, wanted: str | None) -> str:
    """Check out the branch in use, and return its name. A bare repository's HEAD may name one that does not exist."""
    names = _git(clone, "for-each-ref", "--format=%(refname:lstrip=3)", "refs/remotes/origin").split()
    default, branches = _git(clone, "branch", "--show-current"), [name for name in names if name != "HEAD"]
    branch = wanted or next((name for name in (default, "main", "master", *branches) if name in branches), default)
    if branch in branches:
        _git(clone, "checkout", "--quiet", "-B", branch, f"origin/{branch}")
    return branch


def _git(folder: Path, *arguments: str) -> str:
    command = ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *arguments]
    environment = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=environment | {"GIT_TERMINAL_PROMPT": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=GIT_TIMEOUT,
            start_new_session=True,  # without a terminal, ssh cannot stop to ask a question
        )
    except FileNotFoundError:
        raise Undelivered("git is not installed. Install it, or remove [tracker] from config.toml.") from None
    except subprocess.TimeoutExpired:
        raise Undelivered(f"git {arguments[0]} took more than {GIT_TIMEOUT} seconds. Check the network.") from None
    if done.returncode:
        said = _CREDENTIALS.sub("", one_line(done.stderr)).rstrip(".")
        raise Undelivered(
            f"git {arguments[0]} said: {said}. Check repository in [tracker], and that you may push to it."
        )
    return done.stdout.strip()
