"""Reads the bundled list of occupations, and the user's own file that extends it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from importlib import resources
from typing import Any

from jobspiders.errors import InputError

LANGUAGES = ("en", "de", "fr", "es")
_KEYS = ("family", "kind_of", "overlaps", "neighbours", "includes", *LANGUAGES)
_EXAMPLE = 'Write each occupation as [falconer], and below that: en = ["falconer", "bird of prey handler"]'


@dataclass(frozen=True, eq=False)
class Occupation:
    """One kind of work, with the titles that it goes by in each language."""

    id: str
    family: str = ""
    kind_of: str | None = None  # the id of the occupation that this is a specialty of
    overlaps: tuple[str, ...] = ()  # the ids of work that people of this occupation apply to as well
    neighbours: tuple[str, ...] = ()  # the ids of related, but different, work
    titles: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    includes: tuple[str, ...] = ()  # those of its English titles that name only a part of it

    @property
    def name(self) -> str:
        return self.synonyms()[0]

    def synonyms(self, *languages: str) -> list[str]:
        """Return the occupation's titles in the given languages, or else in all. The usual title comes first."""
        return [title for language in languages or LANGUAGES for title in self.titles.get(language, ())]


def read_occupations(own_text: str = "", own_path: str = "") -> dict[str, Occupation]:
    """Return the occupations by id. The user's entries add occupations, or add to the bundled ones with the same id."""
    occupations: dict[str, Occupation] = {}
    bundled = resources.files("jobspiders").joinpath("data/occupations.toml")
    for text, path in ((bundled.read_text("utf-8"), str(bundled)), (own_text, own_path)):
        try:
            tables = {_id(key): table for key, table in tomllib.loads(text).items()}
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path}: {error}. {_EXAMPLE}") from error
        for key, table in tables.items():
            occupations[key] = _extended(occupations.get(key) or Occupation(key), table, f"{path}: [{key}]")
        for key in tables:
            _check_links(occupations[key], occupations, f"{path}: [{key}]")
    return occupations


def _id(text: str) -> str:
    return "-".join(text.lower().replace("_", " ").split())


def _extended(occupation: Occupation, table: Any, where: str) -> Occupation:
    if not isinstance(table, dict):
        raise InputError(f"{where} is not an occupation. {_EXAMPLE}")
    lists: dict[str, list[str]] = {}
    for written, value in table.items():
        key = written.lower().replace("neighbors", "neighbours")
        if key not in _KEYS:
            raise InputError(f'{where} has the unknown key "{written}". Use one of: {", ".join(_KEYS)}.')
        lists[key] = [value] if isinstance(value, str) else value
        if not isinstance(lists[key], list) or not all(isinstance(each, str) and each.strip() for each in lists[key]):
            raise InputError(f'{where}: "{written}" must be quoted text, or a list of it. {_EXAMPLE}')
    titles = {language: (*occupation.titles.get(language, ()), *lists.get(language, ())) for language in LANGUAGES}
    titles["en"] += tuple(lists.get("includes", ()))
    if not any(titles.values()):
        raise InputError(f"{where} has no titles. {_EXAMPLE}")
    return replace(
        occupation,
        family=next(iter(lists.get("family", ())), occupation.family),
        kind_of=next(map(_id, lists.get("kind_of", ())), occupation.kind_of),
        overlaps=(*occupation.overlaps, *map(_id, lists.get("overlaps", ()))),
        neighbours=(*occupation.neighbours, *map(_id, lists.get("neighbours", ()))),
        titles=titles,
        includes=(*occupation.includes, *lists.get("includes", ())),
    )


def _check_links(occupation: Occupation, occupations: Mapping[str, Occupation], where: str) -> None:
    for key in filter(None, (occupation.kind_of, *occupation.overlaps, *occupation.neighbours)):
        if key not in occupations:
            advice = "".join(f' Did you mean "{close}"?' for close in get_close_matches(key, occupations, n=1))
            raise InputError(f'{where} names "{key}", which is no occupation.{advice}')
    seen, parent = {occupation.id}, occupation.kind_of
    while parent and parent in occupations:
        if parent in seen:
            raise InputError(f'{where}: kind_of leads in a circle through "{parent}". Remove one of the links.')
        seen.add(parent)
        parent = occupations[parent].kind_of
