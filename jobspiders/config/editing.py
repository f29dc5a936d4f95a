"""Changes keys in config.toml. The user's comments and other keys stay as they are."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import tomlkit

from jobspiders.config import load_config, parse_config
from jobspiders.config.loader import loose_name
from jobspiders.config.text_files import read_text, replace_text


def save_settings(path: Path, section: str, values: Mapping[str, object]) -> None:
    """Set keys of one section, where None removes a key. Raise InputError for a wrong value, and then save nothing."""
    load_config(path)  # nothing is added to a file with a mistake in it
    document = tomlkit.parse(read_text(path).replace("\xa0", " "))
    name = _as_written(section, document)
    table = document.setdefault(name, tomlkit.table())
    for key, value in values.items():
        if value is None:
            table.pop(_as_written(key, table), None)
        else:
            table[_as_written(key, table)] = value
    text = tomlkit.dumps(document)
    parse_config(text, path)
    replace_text(path, text)


def _as_written(key: str, written: Iterable[str]) -> str:
    return next((name for name in written if loose_name(name) == loose_name(key)), key)
