"""secrets.env: the keys and passwords of a home. Every command reads it, and so do systemd and `sh` for a schedule."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from jobspiders.config.loader import read_text
from jobspiders.errors import InputError
from jobspiders.home import Home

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
_STEERING = re.compile(r"ANTHROPIC_\w+|JOBSPIDERS_(?!HOME$)\w+|SSL_CERT_FILE|PGPASSWORD|(?i:https_proxy)")
# The forms that systemd and sh read alike.
_ASSIGNMENT = re.compile(r"""([A-Za-z_]\w*)=(?:'([^']*)'|"([^"$`\\]*)"|([\w@%+=:,./-]*))[ \t]*""", re.A)
# What people also write, with one clear meaning: "export", spaces around the =, and a comment after the value.
_LOOSE_ASSIGNMENT = re.compile(
    r"""(?:export\s+)?([A-Za-z_]\w*)\s*=\s*(?:'([^']*)'|"([^"$`\\]*)"|([\w@%+=:,./?&~-]*))(?:\s+#.*|\s*)""", re.A
)


def path_in(home: Home) -> Path:
    return home.path / FILE_NAME


def create(home: Home) -> Path:
    path = path_in(home)
    path.touch(mode=0o600)
    path.chmod(0o600)
    if not path.stat().st_size:
        path.write_text(_TEMPLATE, "utf-8")
    return path


def read(home: Home) -> dict[str, str]:
    """Return the file's variables, and refuse whatever a scheduler would misread."""
    path = path_in(home)
    text = path.read_bytes().decode("utf-8", "replace") if path.exists() else ""
    if "\r" in text or text.startswith(("\ufeff", "\ufffd")):
        raise InputError(f"{path} was saved for Windows. Save it as plain UTF-8 with Unix line ends (LF).")
    return _parse(path, text.split("\n"), _ASSIGNMENT)


@contextmanager
def loaded(home: Home) -> Iterator[None]:
    """Put the file's variables into the environment. One that already has a value there keeps it."""
    path = path_in(home)
    variables = _parse(path, read_text(path).splitlines(), _LOOSE_ASSIGNMENT)
    added = {name: value for name, value in variables.items() if not os.environ.get(name) and name != "JOBSPIDERS_HOME"}
    os.environ.update(added)
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


def _parse(path: Path, lines: Iterable[str], assignment: re.Pattern[str]) -> dict[str, str]:
    """Messages never quote a line, since it may hold a secret."""
    variables = {}
    for number, line in enumerate(map(str.lstrip, lines), 1):
        if found := assignment.fullmatch(line):
            variables[found[1]] = found[2] or found[3] or found[4] or ""
        elif line and not line.startswith("#"):
            raise InputError(
                f"{path}, line {number}: it would be misread. Write NAME='value' alone on the line, "
                'in straight quotes, with no spaces around the = and no "export".'
            )
    return variables


def lacking(variables: Mapping[str, str], shell: Mapping[str, str]) -> list[str]:
    """The names that steer a run in this shell, and that a scheduled one would go without."""
    return sorted(
        name for name, value in shell.items() if value and _STEERING.fullmatch(name) and name not in variables
    )
