"""Reads secrets.env, which holds a home's keys and passwords.

Every command loads it. For scheduled runs, systemd or `sh` reads it too.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from jobspiders.config.text_files import read_text, replace_text
from jobspiders.errors import InputError
from jobspiders.patterns import lazy_compile

FILE_NAME = "secrets.env"
_TEMPLATE = """\
# Keys and passwords, for every command and for scheduled runs. Only you may read this file.
# Write each line as NAME='value', with no spaces around the = and no "export". `jobspiders doctor` checks it.

# ANTHROPIC_API_KEY='sk-ant-...'
# JOBSPIDERS_SMTP_PASSWORD='...'
# JOBSPIDERS_APPRISE_URLS='ntfys://ntfy.example/topic'
# JOBSPIDERS_IMAP_PASSWORD='...'
# JOBSPIDERS_DATABASE_URL='postgresql://user:password@host/jobs'
# https_proxy='http://proxy.example:3128'
"""
_RELEVANT_NAME = lazy_compile(
    r"ANTHROPIC_\w+|JOBSPIDERS_(?!HOME$)\w+|SCRAPY_SETTINGS_MODULE|SSL_CERT_FILE|PGPASSWORD|(?i:https_proxy)"
)
# The forms that systemd and sh read in the same way.
_STRICT_ASSIGNMENT = lazy_compile(r"""([A-Za-z_]\w*)=(?:'([^']*)'|"([^"$`\\]*)"|([\w@%+=:,./-]*))[ \t]*""", re.A)
# What people also write, with one clear meaning: "export", spaces around the =, and a comment after the value.
_LOOSE_ASSIGNMENT = lazy_compile(
    r"""(?:export\s+)?([A-Za-z_]\w*)\s*=\s*(?:'([^']*)'|"([^"$`\\]*)"|([\w@%+=:,./?&~-]*))(?:\s+#.*|\s*)""", re.A
)


class Mistake(NamedTuple):
    """What keeps the file from being loaded. It never holds a value, which may be a secret."""

    message: str
    line: int | None = None  # None if the whole file cannot be read
    name: str | None = None  # the variable that the line is meant to set, if that is clear


class _MisreadLineError(InputError):
    def __init__(self, path: Path, number: int, line: str) -> None:
        advice = (
            "Write NAME='value' alone on the line, in straight quotes, with no spaces around the = and no \"export\"."
        )
        super().__init__(f"{path}, line {number}: it would be misread. {advice}")
        start = re.match(r"(?:(?:export|set)\s+)?(\w+)[\s=:]", line, re.A)
        self.mistake = Mistake(advice, number, start[1] if start and _RELEVANT_NAME.fullmatch(start[1]) else None)


def create(path: Path) -> Path:
    """Create the file from a template if it is missing or empty, and make it readable by its owner only."""
    path.touch(mode=0o600)
    path.chmod(0o600)
    if not path.stat().st_size:
        path.write_text(_TEMPLATE, "utf-8")
    return path


def read(path: Path) -> dict[str, str]:
    """Return the file's variables. Raise InputError for any line that a scheduler would misread."""
    text = path.read_bytes().decode("utf-8", "replace") if path.exists() else ""
    if "\r" in text or text.startswith(("\ufeff", "\ufffd")):
        raise InputError(f"{path} was saved for Windows. Save it as plain UTF-8 with Unix line ends (LF).")
    return _parse(path, text.split("\n"), _STRICT_ASSIGNMENT)


def check_value(value: str) -> None:
    """Raise InputError unless the file can hold this secret in a form that all its readers understand alike."""
    if not value.isprintable() or ("'" in value and re.search(r'["$`\\]', value)):
        raise InputError(
            "A secret cannot hold a line break, or an apostrophe together with a double quote, $, ` or a backslash."
        )


def save(path: Path, name: str, value: str | None) -> None:
    """Set or remove a variable, in the file and in this process. The file's other lines stay as they are."""
    check_value(value or "")
    assignment = re.compile(rf"\s*(?:export\s+)?{name}\s*=")
    lines = [line for line in read_text(create(path)).splitlines() if not assignment.match(line)]
    if value:
        lines.append(_assignment(name, value))
    replace_text(path, "\n".join(lines) + "\n")
    if value:
        os.environ[name] = value
    else:
        os.environ.pop(name, None)


def mistake_in(path: Path) -> Mistake | None:
    """Return the first mistake that keeps the file from being loaded, or None."""
    try:
        _variables(path)
    except _MisreadLineError as error:
        return error.mistake
    except InputError as error:
        return Mistake(str(error))
    return None


def mend(path: Path, mistake: Mistake, value: str) -> None:
    """Turn the mistake's line into a comment, so that nothing is lost, and set its variable if a value is given."""
    check_value(value)
    lines = read_text(path).splitlines()
    if mistake.line:
        corrected = f"\n{_assignment(mistake.name, value)}" if mistake.name and value else ""
        lines[mistake.line - 1] = f"# {lines[mistake.line - 1]}{corrected}"
        replace_text(path, "\n".join(lines) + "\n")


@contextmanager
def loaded(path: Path) -> Iterator[None]:
    """Put the file's variables into the environment for the block. Variables that are already set keep their value."""
    variables = _variables(path)
    added = {name: value for name, value in variables.items() if not os.environ.get(name) and name != "JOBSPIDERS_HOME"}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


def _assignment(name: str, value: str) -> str:
    return f'{name}="{value}"' if "'" in value else f"{name}='{value}'"


def _variables(path: Path) -> dict[str, str]:
    return _parse(path, read_text(path).splitlines(), _LOOSE_ASSIGNMENT)


def _parse(path: Path, lines: Iterable[str], assignment: re.Pattern[str]) -> dict[str, str]:
    """Return the variables that the lines assign. Errors never quote a line, since it may hold a secret."""
    variables = {}
    for number, line in enumerate(map(str.lstrip, lines), 1):
        if found := assignment.fullmatch(line):
            variables[found[1]] = found[2] or found[3] or found[4] or ""
        elif line and not line.startswith("#"):
            raise _MisreadLineError(path, number, line)
    return variables


def missing_from(variables: Mapping[str, str], shell: Mapping[str, str]) -> list[str]:
    """Return the names that affect a run and are set in the shell, but not in `variables`."""
    return sorted(
        name for name, value in shell.items() if value and _RELEVANT_NAME.fullmatch(name) and name not in variables
    )
