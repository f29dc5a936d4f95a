"""Remembers which settings files a home has had, to tell a file that was lost from one that was never written.

Every setting is optional. But if a lost file counted as empty, the user's filters and spending cap would be gone too.
"""

import json
from contextlib import suppress
from pathlib import Path

from jobspiders.errors import InputError, Message

FILE_NAME = ".seen-files.json"  # for each file's name, whether it had any content


def remember(*paths: Path) -> None:
    """Note that these files of one home exist, and whether they have content. A file that is lost stays noted."""
    record = paths[0].with_name(FILE_NAME)
    before = _load(record)
    after = before | {path.name: bool(before.get(path.name) or _size(path)) for path in paths if path.exists()}
    if after != before:
        with suppress(OSError):  # the home may be read-only
            record.touch(mode=0o600)
            record.write_text(json.dumps(after), encoding="utf-8")


def check(path: Path, *, had_content: bool = False) -> None:
    """Raise InputError if the file has gone missing or been truncated. `had_content` is evidence from elsewhere."""
    seen = _load(path.with_name(FILE_NAME))
    if not path.exists():
        if had_content or path.name in seen:
            raise InputError(
                Message(
                    f"{path} is missing. Put it back, or write a new one with `jobspiders init`.",
                    f"{path.name} is missing.",
                )
            )
    elif not _size(path) and (had_content or seen.get(path.name)):
        raise InputError(
            f"{path} is empty, as after a save that failed. Put its text back. "
            "To go on without its settings, save it with one blank line."
        )


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _load(record: Path) -> dict[str, bool]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(record.read_bytes()))
    return {}
