"""Load a TOML or YAML file that a user wrote into dataclasses, or say which key is wrong and how to fix it."""

import difflib
import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import inspect

from jobspiders.errors import FileMistake
from jobspiders.patterns import lazy_compile

T = TypeVar("T")

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Python writes very small and very large numbers with an exponent, as in 1e-07.
_NUMBER = lazy_compile(r"(\d{1,3}(?:[,_' ]\d{3})+|\d+)((?:\.\d+)?(?:e[-+]?\d+)?)(k?)", re.I)


class InvalidKey(ValueError):
    """A key has a wrong name or value. Sections raise this in `__post_init__`, with advice on how to fix it."""

    def __init__(self, key: str, advice: str) -> None:
        super().__init__(key)
        self.key, self.advice = key, advice


def convert(data: object, section: type[T], path: Path) -> T:
    """Return parsed TOML or YAML as the dataclass `section`, or raise an InputError that names the wrong key."""
    # msgspec is loaded anyway, whereas pydantic would add a fifth to the start-up time of every command.
    try:
        return msgspec.convert(_normalise(data, inspect.type_info(section), ""), section)
    except InvalidKey as error:
        key, advice = error.key, error.advice
    except msgspec.ValidationError as error:
        key, advice = _explain(error)
    raise FileMistake.at(path, advice, key=key.strip(".") or "the top level")


def must_be_positive(section: object, *keys: str) -> None:
    """Raise InvalidKey if one of these keys is 0. Negative numbers are rejected when the file is read."""
    for key in keys:
        if getattr(section, key) == 0:
            raise InvalidKey(key, "must be above 0.")


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that proposes the choice closest to a mistyped word, or lists all the choices."""
    choices = list(choices)
    close = difflib.get_close_matches(word.lower(), choices, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(choices)}."


def _explain(error: msgspec.ValidationError) -> tuple[str, str]:
    """Return the key that msgspec rejected, with lists counted from 1, and how to fix it."""
    problem, _, where = str(error).partition(" - at `$")
    key = re.sub(r"\d+", lambda index: str(int(index[0]) + 1), where.rstrip("`"))
    if isinstance(cause := error.__cause__, InvalidKey):
        return f"{key}.{cause.key}", cause.advice
    if missing := re.search(r"missing required field `(\w+)`", problem):
        return f"{key}.{missing[1]}", "is missing. Add it."
    return key, "takes a single value, not a list or a section."


def _normalise(value: object, wanted: inspect.Type, key: str) -> object:
    """Rewrite the spellings that people use ("Min-Pay: 60k", "a, b", "yes") in the form that msgspec accepts."""
    match wanted:
        case inspect.UnionType():  # always `X | None`
            return _normalise(value, wanted.types[0], key)
        case inspect.DataclassType():
            return _normalise_section(value, {field.name: field.type for field in wanted.fields}, key)
        case inspect.VarTupleType():
            items = [item.strip() for item in re.split(r"[,;\n]", value)] if isinstance(value, str) else value
            numbered = enumerate(items if isinstance(items, list) else [items], 1)
            return [_normalise(item, wanted.item_type, f"{key}[{number}]") for number, item in numbered if item != ""]
        case _ if isinstance(value, dict | list):
            return value
        case inspect.LiteralType():
            choices = list(map(str, wanted.values))
            return _choice(value, {loose_name(choice): choice for choice in choices}, choices, key)
        case inspect.BoolType():
            return _choice(value, _BOOLEANS, ("true", "false"), key)
        case inspect.IntType() | inspect.FloatType():
            return _number(str(value).strip(), key, whole=isinstance(wanted, inspect.IntType))
    return str(value).strip()


def _normalise_section(section: object, types: dict[str, inspect.Type], parent: str) -> dict[str, object]:
    if not isinstance(section, dict):
        raise InvalidKey(parent, f"is a section, with keys such as {next(iter(types))}.")
    names, values = {loose_name(name): name for name in types}, {}
    for typed, value in section.items():
        key, name = f"{parent}.{typed}", names.get(loose_name(typed))
        if name is None:
            raise InvalidKey(key, f"unknown key. {_suggest_key(typed, types)}")
        if name in values:
            raise InvalidKey(key, "is given twice. Keep one.")
        if value != "":
            values[name] = _normalise(value, types[name], key)
    return values


def _suggest_key(typed: str, types: dict[str, inspect.Type]) -> str:
    for name, inner in types.items():
        if isinstance(inner, inspect.DataclassType) and loose_name(typed) in (
            loose_name(each.name) for each in inner.fields
        ):
            return f'It belongs in the section "{name}".'
    return suggest(typed, types)


def _choice(value: object, meanings: dict[str, T], spellings: Iterable[str], key: str) -> T:
    text = str(value).strip()
    if loose_name(text) not in meanings:
        raise InvalidKey(key, f'"{text}" is not a choice here. {suggest(text, spellings)}')
    return meanings[loose_name(text)]


def _number(text: str, key: str, *, whole: bool) -> float:
    parts = _NUMBER.fullmatch(text)
    number = float(re.sub(r"\D", "", parts[1]) + parts[2]) * (1000 if parts[3] else 1) if parts else math.nan
    # In much of Europe, 60.000 is sixty thousand.
    if not math.isfinite(number) or (whole and (number % 1 or re.search(r"\.\d{3}$", text))):
        raise InvalidKey(key, f'"{text}" is not a {"whole " * whole}number of 0 or more. Write digits only.')
    return int(number) if whole else number


def loose_name(name: str) -> str:
    """Return a key or choice without the case, dashes and spaces that users type in different ways."""
    return re.sub(r"[-_ ]", "", name).lower()
