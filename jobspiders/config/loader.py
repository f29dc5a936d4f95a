"""Turns what a user typed in TOML or YAML into dataclasses, or says which key is wrong and how to fix it."""

import dataclasses
import difflib
import math
import re
from collections.abc import Iterable
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from jobspiders.errors import InputError

T = TypeVar("T")

LARGEST_FILE = 1_000_000
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"(\d{1,3}(?:[,_' ]\d{3})+|\d+)(\.\d+)?(k?)", re.I)


class BadKey(Exception):
    """Raised with the key and its fix, by this module and by a section's own `__post_init__`."""

    def __init__(self, key: str, fix: str) -> None:
        self.key, self.fix = key, fix


def read_text(path: Path) -> str:
    """The text of a file that a user typed. A missing file is an empty one, since every key is optional."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path} is larger than 1 MB. Shorten it.")
        data = path.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    encoding = encoding_of(data)
    if encoding is None:
        raise InputError(f"{path} is not a text file. Save it as UTF-8.")
    return "\n".join(data.decode(encoding, "replace").splitlines()) + "\n"


def encoding_of(data: bytes) -> str | None:
    """None if it is not text."""
    if data.isascii() and b"\0" not in data:
        return "utf-8"
    import chardet  # with its models, a fifth of a command's start

    in_use = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC  # Excel still saves both.
    return chardet.detect(data, encoding_era=in_use, max_bytes=len(data), prefer_superset=True)["encoding"]


def convert(data: object, section: type[T], path: Path) -> T:
    try:
        converted: T = _convert(data, section)
    except BadKey as bad:
        raise InputError(f"{path}: {bad.key or 'the top level'}: {bad.fix}") from None
    return converted


def must_be_positive(section: object, *keys: str) -> None:
    for key in keys:
        if getattr(section, key) == 0:
            raise BadKey(key, "must be above 0.")


def suggest(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    close = difflib.get_close_matches(word.lower(), choices, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(choices)}."


def _convert(value: object, wanted: Any) -> Any:
    origin, arguments = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType):
        return _convert(value, next(argument for argument in arguments if argument is not NoneType))
    if origin is tuple:
        return _list(value, arguments[0])
    if isinstance(wanted, type) and dataclasses.is_dataclass(wanted):
        return _section(value, wanted)
    if isinstance(value, dict | list):
        raise BadKey("", "takes a single value, not a list or a section.")
    text = str(value).strip()
    if origin is Literal:
        return _choice(text, {_loose(choice): choice for choice in arguments}, arguments)
    if wanted is bool:
        return _choice(text, _TRUTH, ("true", "false"))
    return _number(text, wanted) if wanted in (int, float) else wanted(text)


def _section(value: object, section: Any) -> Any:
    hints = get_type_hints(section)
    if not isinstance(value, dict):
        raise BadKey("", f"is a section, with keys such as {next(iter(hints))}.")
    names, values = {_loose(name): name for name in hints}, {}
    for key, item in value.items():
        name = names.get(_loose(key))
        if name is None:
            raise BadKey(key, f"unknown key. {_hint(key, hints)}")
        if name in values:
            raise BadKey(key, "is given twice. Keep one.")
        if item != "":
            values[name] = _within(key, item, hints[name])
    for field in dataclasses.fields(section):
        if field.name not in values and field.default is field.default_factory is dataclasses.MISSING:
            raise BadKey(field.name, "is missing. Add it.")
    return section(**values)


def _hint(key: str, hints: dict[str, Any]) -> str:
    for name, inner in hints.items():
        if dataclasses.is_dataclass(inner) and _loose(key) in map(_loose, get_type_hints(inner)):
            return f'It belongs in the section "{name}".'
    return suggest(key, hints)


def _list(value: object, wanted: Any) -> tuple[Any, ...]:
    if isinstance(value, str):
        value = [item.strip() for item in re.split(r"[,;\n]", value)]
    items = value if isinstance(value, list) else [value]
    return tuple(_within(f"[{place}]", item, wanted) for place, item in enumerate(items, 1) if item != "")


def _within(key: str, value: object, wanted: Any) -> Any:
    try:
        return _convert(value, wanted)
    except BadKey as bad:
        raise BadKey(f"{key}.{bad.key}".rstrip(".").replace(".[", "["), bad.fix) from None


def _choice(text: str, meanings: dict[str, T], spellings: Iterable[str]) -> T:
    if _loose(text) not in meanings:
        raise BadKey("", f'"{text}" is not a choice here. {suggest(text, spellings)}')
    return meanings[_loose(text)]


def _number(text: str, wanted: type) -> float:
    parts = _NUMBER.fullmatch(text)
    number = float(re.sub(r"\D", "", parts[1]) + (parts[2] or "")) * (1000 if parts[3] else 1) if parts else math.nan
    # In much of Europe, 60.000 is sixty thousand.
    if not math.isfinite(number) or (wanted is int and (number % 1 or re.search(r"\.\d{3}$", text))):
        raise BadKey("", f'"{text}" is not a {"whole " * (wanted is int)}number of 0 or more. Write digits only.')
    return int(number) if wanted is int else number


def _loose(name: str) -> str:
    return re.sub(r"[-_ ]", "", name).lower()
