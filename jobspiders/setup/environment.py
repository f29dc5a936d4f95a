"""secrets.env: the variables of a scheduled run, which has none of the shell's. systemd or `sh` reads it."""

import re
from collections.abc import Mapping
from pathlib import Path

from jobspiders.errors import InputError
from jobspiders.home import Home

FILE_NAME = "secrets.env"
_TEMPLATE = """\
# The environment of scheduled runs. Only you may read this file.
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
    """The file's variables. Messages never quote a line, since it may hold a secret."""
    path, variables = path_in(home), {}
    text = path.read_bytes().decode("utf-8", "replace") if path.exists() else ""
    if "\r" in text or text.startswith(("\ufeff", "\ufffd")):
        raise InputError(f"{path} was saved for Windows. Save it as plain UTF-8 with Unix line ends (LF).")
    for number, line in enumerate(map(str.lstrip, text.split("\n")), 1):
        if found := _ASSIGNMENT.fullmatch(line):
            variables[found[1]] = found[2] or found[3] or found[4] or ""
        elif line and not line.startswith("#"):
            raise InputError(
                f"{path}, line {number}: a scheduled run would misread it. Write NAME='value' alone on the line, "
                'in straight quotes, with no spaces around the = and no "export".'
            )
    return variables


def lacking(variables: Mapping[str, str], shell: Mapping[str, str]) -> list[str]:
    """The names that steer a run in this shell, and that a scheduled one would go without."""
    return sorted(
        name for name, value in shell.items() if value and _STEERING.fullmatch(name) and name not in variables
    )
