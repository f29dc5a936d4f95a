"""The answers to the questions of `init`, and the parsers for what the user types."""

import re
from dataclasses import dataclass, field

from jobspiders.config.profile_editing import Conditions
from jobspiders.errors import InputError
from jobspiders.parsing.text import strip_control_chars
from jobspiders.patterns import lazy_compile

PRESETS = {
    "custom": "the titles and places that I give",
    "us-internships": "internships in the US that need no clearance",
    "remote": "remote work that can be done from my country",
    "example": "a backend engineer's profile, to try things out",
}
WORKPLACES = ("any", "only", "or_hybrid", "maybe", "never")
MAX_ANSWER_CHARS = 5000

_AMOUNT = lazy_compile(
    r"([^\d -]{0,8}) ?(\d(?:[\d.,'’ ]*\d)?) ?(k(?![a-zč]))? ?([^\d /]{0,8})(?: ?(?:/|a |per )(?:year|yr))?"
)


@dataclass(frozen=True)
class Cv:
    """What a CV says about its owner's work. Except in `text`, every word comes from our own vocabularies."""

    titles: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()  # the current job's title, and earlier ones for the same kind of work
    skills: tuple[str, ...] = ()
    rank: str | None = None
    text: str = field(default="", compare=False, repr=False)  # it is kept in the home, and never in the profile


@dataclass(frozen=True)
class Answers:
    """The user's answers, from options or questions. None means that a question has not been answered."""

    preset: str | None = None
    cv: Cv | None = None
    sentences: tuple[str, ...] = ()
    conditions: Conditions = field(default_factory=dict)  # that the sentences gave; the options below overrule them
    titles: tuple[str, ...] | None = None
    near: tuple[str, ...] | None = None
    radius: str | None = None
    seniority: tuple[str, ...] | None = None
    countries: tuple[str, ...] | None = None
    remote: str | None = None
    needs_sponsorship: bool | None = None
    min_pay: str | None = None  # as it was typed
    about: str | None = None


def read_line(typed: str) -> str:
    """Return the text as one clean line. Raise InputError if it is too long."""
    if len(typed) > MAX_ANSWER_CHARS:
        raise InputError(
            f"That is more than {MAX_ANSWER_CHARS:,} characters. Shorten it, and add the rest to profile.md."
        )
    return " ".join(strip_control_chars(typed).split())


def read_titles(typed: str) -> tuple[str, ...]:
    """Split a typed list into its distinct entries."""
    titles = (title.strip(" \"'“”‘’„[]") for title in re.split(r"[,;]| or ", read_line(typed)))
    return tuple(dict.fromkeys(title for title in titles if any(map(str.isalnum, title))))


def read_countries(typed: str) -> tuple[str, ...]:
    """Return the codes of the typed countries. An area such as "EU" keeps its name."""
    from jobspiders.parsing.places import countries_in

    found = []
    for part in read_titles(typed):
        if part.lower() in ("any", "anywhere", "all", "worldwide"):
            return ()
        for name in [part] if countries_in(part) else re.split(r" and | ?[/&] ?", part):
            if not (codes := countries_in(name)):
                raise InputError(f'"{name}" is not a country. Give names or codes, with commas: US, Germany, EU')
            found.append(name if len(codes) > 1 else min(codes))
    return tuple(dict.fromkeys(found))


def read_pay(typed: str, countries: tuple[str, ...]) -> tuple[int, str] | None:
    """Parse a yearly salary such as "60k EUR". Without a currency, that of `countries` is assumed."""
    from jobspiders.parsing.pay.money import read_number

    if not (line := read_line(typed)):
        return None
    parts = _AMOUNT.fullmatch(line.lower())
    amount = parts and (read_number(parts[2]) or 0) * (1000 if parts[3] else 1)
    if not parts or not amount or not 1000 <= amount < 1e12:
        raise InputError(f'"{line}" is not a yearly salary. Write it as in: 60000 EUR, or $90k')
    return round(amount), _currency((parts[4] or parts[1]).strip(), countries)


def _currency(word: str, countries: tuple[str, ...]) -> str:
    from jobspiders.parsing.pay.money import is_convertible
    from jobspiders.parsing.pay.vocabulary import SPELLINGS
    from jobspiders.parsing.places.countries import currency_of

    local = set(map(currency_of, countries))
    meant = set(SPELLINGS.get(word, [word.upper()])) if word else local
    if len(meant) > 1:
        meant = meant & local or meant & {"USD"}
    if len(meant) != 1 or not all(meant):
        raise InputError("Name the currency of the minimum salary by its code, as in: 60000 EUR")
    if not is_convertible(code := meant.pop()):
        raise InputError(
            f'There is no exchange rate for "{code}". Give the minimum salary in a major currency, as in: 60000 EUR'
        )
    return code
