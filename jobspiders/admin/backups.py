"""Copies a home, even while a run is writing to it. The copy is itself a home, with its store in SQLite."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from os.path import normpath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from jobspiders.config.text_files import read_text
from jobspiders.errors import InputError
from jobspiders.formatting import Progress
from jobspiders.home import Home
from jobspiders.patterns import lazy_compile
from jobspiders.store import moving

# Backups travel to other disks, so only files that are known to hold no secret are copied.
CONFIGS = ("config.toml", "config.previous.toml")  # copied without their passwords
COPIED = (
    "profile.md",
    "profile.*.md",  # earlier versions
    "skills.toml",
    "occupations.toml",
    "cv.txt",
    "commoncrawl.json",
    "opportunities",
    "site",
    "mlflow.db",
    "mlruns",
)
# These are secret or can be rebuilt, so the user is not told that they were left out.
NOT_NEEDED = (
    "cache",
    ".*",
    "*~",
    "secrets.env*",
    "*.lock",
    "*.log",
    "*.log.[0-9]",
    "index",
    "digest-preview.html",
    "jobspiders.db*",
    "sent-receipts.*",
    "site-address",
    "site-token",
    "store-is-in-postgresql.txt",
    "*.cron",
)
NEVER_COPIED = ("*secrets.env*", ".env", "*~", ".*.sw?")  # not even inside a folder that is copied

_LOGIN = lazy_compile(r"""(\w+)://(?:([^\s/:"']*):(?!\d+[/"'])(?:(?!://)\S)*|([^\s/"']*))@""")
_SECRET_NAME = r"[\w-]*(?:token|key|password|passwd|secret|auth|signature)[\w-]*"
_SECRET_PARAMETER = lazy_compile(rf"""([?&]{_SECRET_NAME}=)[^&\s"']+""", re.I)
_SECRET_SETTING = lazy_compile(r"(?im)^([#\s]*[\w-]*(?:password|token|secret|api_key)\s*=).*")


class Backup(NamedTuple):
    folder: Path
    unknown_files: list[str]  # in the home, and not copied
    removed_passwords: bool  # whether config.toml had any


def back_up(home: Home, destination: Path | None, now: datetime, progress: Progress) -> Backup:
    """Copy the home. The copy's folder appears only once it is complete and its store has been checked."""
    store, target = home.store, _target(home, destination, now)
    target.parent.mkdir(parents=True, exist_ok=True)
    paths, directories = sorted(home.path.iterdir()), _own_directories(home)
    configs = [path for path in paths if _matches(path, CONFIGS) and path.exists()]
    with TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as scratch:
        copy = Path(scratch, "home")
        _copy_all((path for path in paths if _matches(path, COPIED)), copy)
        for path in directories:
            _copy_all([path], copy / path.parent.relative_to(home.path))
        had_passwords = [path for path in configs if _copy_config(path, copy / path.name)]
        moving.to_file(store, copy / home.store_path.name, progress)
        moving.remove_personal_links(copy / home.store_path.name)
        copy.rename(target)
    unknown = [path.name for path in paths if not ((target / path.name).exists() or _matches(path, NOT_NEEDED))]
    return Backup(target, unknown, home.config_path in had_passwords)


def without_passwords(config: str) -> str:
    """Remove passwords and tokens from the text of a config, also from its comments."""

    def user_only(login: re.Match[str]) -> str:
        # Over HTTP, the user's name is often itself a token.
        is_web = login[1].lower() in ("http", "https", "ws", "wss")
        return f"{login[1]}://" if is_web else f"{login[1]}://{login[2] or login[3] or ''}@"

    return _SECRET_SETTING.sub(r'\1 ""', _SECRET_PARAMETER.sub(r"\1", _LOGIN.sub(user_only, config)))


def _own_directories(home: Home) -> list[Path]:
    """Return the user's own lists of boards that the config names and that lie in the home."""
    try:
        locations = home.config.directory.extra
    except InputError:  # a mistake in the config must not prevent a backup
        return []
    paths = (Path(normpath(home.file_at(location))) for location in locations)
    return [path for path in paths if path.is_relative_to(home.path) and path.is_file()]


def _copy_config(path: Path, copy: Path) -> bool:
    """Copy the config without its passwords, and return whether it had any."""
    text = read_text(path)
    copy.touch(mode=0o600)
    copy.write_text(cleaned := without_passwords(text), "utf-8")
    return cleaned != text


def _matches(path: Path, patterns: tuple[str, ...]) -> bool:
    return any(map(path.match, patterns))


def _target(home: Home, destination: Path | None, now: datetime) -> Path:
    """Return the backup's folder: `destination` if it is new, or else a dated folder inside it."""
    target = (destination or home.path.parent).expanduser().resolve()
    if target.is_relative_to(home.path.resolve()):
        raise InputError(f"{target} is inside the home. Name a folder elsewhere, ideally on another disk.")
    if target.is_dir() and not (target / home.store_path.name).exists():
        target /= f"jobspiders-backup-{now:%Y%m%d-%H%M%S}"
    if target.exists():
        raise InputError(f"{target} already exists, and will not be overwritten. Name a new folder.")
    return target


def _copy_all(paths: Iterable[Path], copy: Path) -> None:
    """Copy files and folders into `copy`. A link to a file is copied as its content, so the backup stands alone."""
    copy.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path in paths:
        with suppress(FileNotFoundError):  # a run may have removed it since
            if _matches(path, NEVER_COPIED):
                continue
            if path.is_file():
                shutil.copyfile(path, copy / path.name)
                (copy / path.name).chmod(path.stat().st_mode & 0o700 | 0o600)
            elif path.is_symlink():
                (copy / path.name).symlink_to(path.resolve())
            elif path.is_dir():
                _copy_all(path.iterdir(), copy / path.name)
