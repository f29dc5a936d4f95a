"""profile.md: what the user wants. Its prose goes to Claude, and its front matter holds the filters and criteria."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import yaml

from jobspiders.config.loader import InvalidKey, convert, must_be_positive
from jobspiders.config.text_files import read_text
from jobspiders.errors import FileMistake
from jobspiders.items import Degree, EmploymentType, Seniority
from jobspiders.patterns import lazy_compile

_FENCE = lazy_compile(r"^(?:---+|\.\.\.)[ \t]*$", re.M)
_SECTION = lazy_compile(r"^(?:prefilter|scoring):[ \t]*$", re.M | re.I)


@dataclass(frozen=True)
class Prefilter:
    """The conditions that a posting must meet before it is scored."""

    roles: tuple[str, ...] = ()
    exclude_roles: tuple[str, ...] = ()
    include_titles: tuple[str, ...] = ()
    exclude_titles: tuple[str, ...] = ()
    near: tuple[str, ...] = ()
    radius: str = ""  # such as "50mi" or "30 km"; if empty, a commute
    countries: tuple[str, ...] = ()
    remote: Literal["any", "only", "or_hybrid", "maybe", "never", "true", "false"] = "any"
    seniority: tuple[Seniority, ...] = ()
    years_of_experience: int | None = None  # that the user has
    employment_types: tuple[EmploymentType, ...] = ()
    max_age_days: int | None = None
    seasons: tuple[str, ...] = ()  # such as "Summer 2027", "Fall" or "2027"
    degree: Degree | None = None  # the highest that the user has, or is studying for
    graduation_year: int | None = None
    languages: tuple[str, ...] = ()  # that the user can work in, by name or ISO 639-1 code
    exclude_clearance: bool = False
    exclude_citizenship: bool = False
    needs_sponsorship: bool = False
    min_pay: int | None = None
    currency: str = "USD"
    exclude_companies: tuple[str, ...] = ()
    exclude_agencies: bool = False
    exclude_words: tuple[str, ...] = ()
    require_words: tuple[str, ...] = ()  # any one of them will do

    def __post_init__(self) -> None:
        must_be_positive(self, "max_age_days")
        if self.graduation_year is not None and not 1950 <= self.graduation_year <= 2100:
            raise InvalidKey("graduation_year", f"{self.graduation_year} is not a year. Write all four digits.")


@dataclass(frozen=True)
class Tier:
    """Keywords that earn a given number of points within a group."""

    points: float
    keywords: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.keywords:
            raise InvalidKey("keywords", "is empty. List the words that earn these points.")


@dataclass(frozen=True)
class Group:
    """One scoring criterion: keywords, or tiers of them, that earn up to `weight` points."""

    name: str
    weight: float
    match: Literal["all", "title"] = "all"
    title_boost: float = 1
    keywords: tuple[str, ...] = ()
    tiers: tuple[Tier, ...] = ()

    def __post_init__(self) -> None:
        must_be_positive(self, "weight", "title_boost")
        if not self.name:
            raise InvalidKey("name", "is blank. Name the group.")
        if not self.keywords and not self.tiers:
            raise InvalidKey("keywords", f'is missing. Give the group "{self.name}" keywords or tiers.')


@dataclass(frozen=True)
class Location:
    """The scoring criterion that gives points for preferred places."""

    weight: float
    preferred: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        must_be_positive(self, "weight")


@dataclass(frozen=True)
class Scoring:
    """The criteria that score a posting without Claude, and the thresholds for any score."""

    groups: tuple[Group, ...] = ()
    location: Location | None = None
    exclude_titles: tuple[str, ...] = ()
    compensation_benchmark: int | None = None  # euro cents a year
    compensation_weight: float = 0
    queue_threshold: float | None = None
    dismiss_threshold: float | None = None

    def __post_init__(self) -> None:
        must_be_positive(self, "compensation_benchmark")
        names = [group.name.casefold() for group in self.groups]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise InvalidKey("groups", f'two groups are named "{twice}". Rename one.')
        if self.queue_threshold is not None and (self.dismiss_threshold or 0) > self.queue_threshold:
            raise InvalidKey("dismiss_threshold", "is above queue_threshold. Lower it.")

    @property
    def full_marks(self) -> float:
        """Return the highest possible score, which is 0 if the profile has no criteria."""
        pay = self.compensation_weight if self.compensation_benchmark else 0
        return sum(group.weight for group in self.groups) + (self.location.weight if self.location else 0) + pay


@dataclass(frozen=True)
class FrontMatter:
    prefilter: Prefilter = Prefilter()
    scoring: Scoring = Scoring()


@dataclass(frozen=True)
class Profile:
    prefilter: Prefilter = Prefilter()
    scoring: Scoring = Scoring()
    prose: str = ""
    path: Path = Path("profile.md")


class _Loader(yaml.BaseLoader):
    """A YAML loader that leaves every value as text, since YAML would read Norway's `NO` as false."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f'"{key.value}" is given twice', problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)

    def construct_scalar(self, node: yaml.ScalarNode) -> str:
        # Word processors curl the quotes, which YAML then takes as part of the value.
        return "" if node.value in ("null", "~") else super().construct_scalar(node).strip("“”‘’„")


def load_profile(path: Path) -> Profile:
    """Read and validate profile.md. A missing file gives an empty profile."""
    return parse_profile(read_text(path), path)


def parse_profile(text: str, path: Path) -> Profile:
    """Validate the text of a profile. `path` is named in the message about any mistake."""
    front, prose = _split(text, path)
    try:
        data = yaml.load(front.expandtabs(2).replace("\xa0", " "), _Loader)
    except (yaml.YAMLError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "it cannot be read")
        advice = f"{problem}. Check the indentation, brackets and quotes there."
        raise FileMistake.at(path, advice, line=mark.line + 1 if mark else None) from None
    matter = convert(data or {}, FrontMatter, path)
    return Profile(matter.prefilter, matter.scoring, prose.strip(), path)


def _split(text: str, path: Path) -> tuple[str, str]:
    """Return the front matter, padded to keep its line numbers, and the prose."""
    before, *rest = _FENCE.split(text, maxsplit=2)
    if len(rest) == 2 and (not before.strip() or _SECTION.search(rest[0])):
        return "\n" * before.count("\n") + rest[0], before + rest[1]
    if _SECTION.search(text) or (rest and not before.strip()):
        raise FileMistake.at(path, "the front matter must stand between two lines of three dashes (---). Add them.")
    return "", text
