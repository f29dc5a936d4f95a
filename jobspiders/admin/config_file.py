"""Finds a mistake in the files that the site needs to start, and saves a corrected config.toml."""

import shutil
from pathlib import Path

from jobspiders.config import environment, load_config, parse_config
from jobspiders.config.text_files import read_text, replace_text
from jobspiders.errors import InputError, without_file_name
from jobspiders.home import Home

PREVIOUS_NAME = "config.previous.toml"


def mistake_in_file(path: Path) -> str | None:
    """Return what is wrong with the file, or None if it can be used."""
    try:
        load_config(path)
    except InputError as error:
        return without_file_name(error).replace(str(path), path.name)
    return None


def broken_file(home: Home) -> Path | None:
    """Return config.toml or secrets.env if it has a mistake."""
    if mistake_in_file(home.config_path):
        return home.config_path
    return home.secrets_path if environment.mistake_in(home.secrets_path) else None


def save(home: Home, text: str) -> None:
    """Replace config.toml, and keep the earlier file beside it. Raise InputError if the text has a mistake."""
    parse_config(text, Path(home.config_path.name))
    if home.config_path.exists():
        shutil.copy(home.config_path, home.path / PREVIOUS_NAME)
    replace_text(home.config_path, text)


def last_working_text(home: Home) -> str | None:
    """Return the settings on which the boards were last read, if there are any."""
    path = home.watched_copy_path / home.config_path.name
    return read_text(path) if path.exists() and not mistake_in_file(path) else None
