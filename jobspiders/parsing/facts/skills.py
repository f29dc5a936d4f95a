"""Find the skills that a posting names, from a lexicon that the user can extend."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

from jobspiders.errors import InputError
from jobspiders.parsing.text import Prose
from jobspiders.parsing.words import whole_words
from jobspiders.patterns import lazy_compile

CATALOGUE = (
    *("python", "javascript", "typescript", "sql", "cloud", "ml", "systems", "embedded", "networking", "security"),
    *("dataeng", "product", "ux", "project", "comms", "leadership", "stakeholder", "problem", "java", "devops"),
)
_SOFT_SKILLS = ("comms", "leadership", "stakeholder", "problem")
_GROUPS = (*CATALOGUE, "other")
_KEYS = (*_GROUPS, "exact_case", "everyday_words", "other_meanings")
_LETTERS_ONLY = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))

# What tells a skill from the everyday word: a list of skills, a noun after it, or a capital in talk of skills.
_LIST_GAP = lazy_compile(r" ?[,/(;&+|] ?(?:and |or |and/or |& )?| (?:and|or|and/or|und|oder|et|ou) |\n\W{0,3}", re.I)
_ITEM_END = lazy_compile(r"$|\n|[,;)/]|\.(?!\w)| \(| (?:and|or|und|oder|et|ou) ")
_MID_SENTENCE = lazy_compile(
    r"""(?:\b(?!(?:an?|at|our|the|your|as|by|from|to|ein|als|dein|ihr|unser|dem|un|le|du)\ )[a-zà-ÿ]+\ |[,/(:]\ ?
        |\b(?:e\.g\.|Microsoft|MS|Apache|Adobe|Advanced|Strong|Expert|Modern)\ |d['’]|\w\ [-–]\ )$""",
    re.X,
)
_TALK_OF_SKILLS = lazy_compile(
    r"""exp[eé]ri[eé]n|expert|proficien|fluen|skill|know|familiar|comfort|exposure|writ(?:e|ten|ing)\b|\bcod(?:e|ing)
      |programm(?:ing|er|ier)
      |language|framework|\btool|stack|technolog|develop|engineer|\bus(?:e|ing)\b|\bbuil[dt]|a\ plus|erfahrung
      |kenntnis|umgang|maîtris|connaiss""",
    re.X,
)
_TECHNICAL_TITLE = lazy_compile(r"engineer|develop|programm|analy|scien|architect|entwickl|\b(?:data|software|it)\b")
_NEARBY = 70  # characters
_SKILL_NOUN_AFTER = lazy_compile(
    r"""[ -](?:develop(?:er|ment)|engineer|programm|language|code\b|coding|experience|expertise|skills|proficiency
        |knowledge
        |(?:micro)?services|backend|frontend|framework|librar|script|ecosystem|sdk|entwick|kenntnisse|modell?ing
        |dashboards|models)""",
    re.X | re.I,
)
_NAME_BEFORE = lazy_compile(
    r"""(?:\b(?:series|class|type|grade|level|vitamin|hepatitis|shift|plan|building|part|head|sous|pastry|objective
        |klasse|permis)[ -]
        |\w[&.]|\d{3}\ \(?|\dk\ |\ba/|\bseries\ \w\ ?(?:[/–,-]|or|to|and)\ ?)$""",
    re.X | re.I,
)
_NAME_AFTER = lazy_compile(
    r"""\+\+|\#|&\w|['’]\w|\.\w\.|\ &\ D\b|\ ?\$|\ \d{2,3}[,.k]|[‑-]to\b
      |[ ‑-](?:to\ market|live|suite|level|getter|corp|belt|above|beyond|20\d\d|de|driver|licen[sc]e)\b""",
    re.X | re.I,
)
_PROPER_NAME = lazy_compile(r"[‑-](?!based)| [A-Z]")


@dataclass(frozen=True, slots=True)
class Skills:
    """The skills in a posting: `base` has catalogue ids, `extended` lexicon names, `evidence` the words for each."""

    base: tuple[str, ...] = ()
    extended: tuple[str, ...] = ()
    evidence: dict[str, str] = field(default_factory=dict)


class _Spelling(NamedTuple):
    written: str
    group: str
    name: str
    before: str  # the dot of ".NET"
    after: str  # the signs of "C++"
    exact_case: bool
    everyday: bool
    has_other_meaning: bool  # true of every everyday word too


class _Mention(NamedTuple):
    start: int
    end: int
    spelling: _Spelling


class Lexicon:
    """The known skills and their spellings, which are all searched for in one pass over a posting."""

    def __init__(self, tables: Sequence[dict[str, list[str]]]) -> None:
        by_words: dict[bytes, list[_Spelling]] = {}
        self._other_scripts: list[tuple[re.Pattern[str], _Spelling]] = []
        for spelling in _spellings(tables):
            words = _words(Prose(spelling.written))
            if max(spelling.written) > "ÿ":
                self._other_scripts.append((whole_words([spelling.written]), spelling))
            else:
                by_words.setdefault(b" %b " % words.strip(), []).append(spelling)
        self._automaton = BytesAhoCorasick(by_words, implementation=Implementation.DFA)
        self._spellings = list(by_words.values())

    @classmethod
    def load(cls, extra: Path | None = None) -> "Lexicon":
        """Return the bundled lexicon, extended with the user's own file if one is given."""
        return cls([_bundled_table(), _read_table(extra)]) if extra else _bundled_lexicon()

    def find(self, title: str, prose: Prose) -> Skills:
        """Return the skills that a posting's title and description name."""
        groups: dict[str, str] = {}
        names: dict[str, str] = {}
        parts = [(part, list(self._mentions(part))) for part in (Prose(title), prose)]
        is_technical = _TECHNICAL_TITLE.search(title.lower()) or any(
            _is_technical(mention.spelling) for _, mentions in parts for mention in mentions
        )
        for part, mentions in parts:
            for place, (start, end, spelling) in enumerate(mentions):
                if spelling.has_other_meaning and not is_technical and not _is_about_skills(part, mentions, place):
                    continue
                if not spelling.everyday or (spelling.name not in names and _names_the_skill(part, mentions, place)):
                    groups.setdefault(spelling.group, part.text[start:end])
                    names.setdefault(spelling.name, part.text[start:end])
        base = {group: groups[group] for group in CATALOGUE if group in groups}
        extended = {name: words for name, words in names.items() if name not in CATALOGUE}
        return Skills(tuple(base), tuple(extended), base | extended)

    def has_spelling(self, words: str) -> bool:
        """Return whether the words are a skill's name, even if they are an everyday word too."""
        return any((start, end) == (0, len(words)) for start, end, _ in self._mentions(Prose(words)))

    def _mentions(self, prose: Prose) -> Iterator[_Mention]:
        text = prose.text
        for index, first, stop in self._automaton.find_matches_as_indexes(b" %b " % _words(prose), overlapping=True):
            for spelling in self._spellings[index]:
                start, end = first - len(spelling.before), stop - 2 + len(spelling.after)
                found = text[start:end]
                if spelling.before or spelling.after:
                    if found.lower() != spelling.written.lower() or (
                        spelling.before and text[start - 1 : start].isalnum()
                    ):
                        continue
                elif "\n" in found or (spelling.exact_case and found != spelling.written):
                    continue
                yield _Mention(start, end, spelling)
        for pattern, spelling in self._other_scripts:
            if match := pattern.search(text):
                yield _Mention(match.start(), match.end(), spelling)


def _bundled_table() -> dict[str, list[str]]:
    return tomllib.loads(resources.files("jobspiders").joinpath("data/skills.toml").read_text("utf-8"))


@cache
def _bundled_lexicon() -> Lexicon:
    return Lexicon([_bundled_table()])


def _words(prose: Prose) -> bytes:
    """Return the text with a space for all that is not a Latin-1 letter or digit, at the same offsets."""
    return prose.latin.translate(_LETTERS_ONLY)


def _is_technical(spelling: _Spelling) -> bool:
    """Return whether a spelling shows that its posting is about tools, as "SQL" does and "teamwork" does not."""
    return not spelling.has_other_meaning and spelling.group not in _SOFT_SKILLS


def _is_about_skills(prose: Prose, mentions: list[_Mention], place: int) -> bool:
    """Return whether the sentence around a mention speaks of skills, or is little more than a list of them."""
    first, last = prose.sentence_span(mentions[place].start)
    nearby = mentions[max(0, place - 5) : place + 6]
    named = sum(end - start for start, end, _ in nearby if first <= start < last)
    return 2 * named >= last - first or bool(_TALK_OF_SKILLS.search(prose.lower, first, last))


def _names_the_skill(prose: Prose, mentions: list[_Mention], place: int) -> bool:
    """Return whether an everyday word, such as "Go" or "Swift", names the skill here."""
    text, (start, end, spelling) = prose.text, mentions[place]
    if _NAME_AFTER.match(text, end) or _NAME_BEFORE.search(text, max(0, start - 16), start):
        return False
    listed = _is_listed(text, mentions, place)
    if text[start:end] not in (spelling.written, spelling.written.upper()):  # "python, go, rust"
        return listed and len(spelling.written) > 1 and bool(_ITEM_END.match(text, end))
    if listed or _SKILL_NOUN_AFTER.match(text, end):
        return True
    if _PROPER_NAME.match(text, end) or not _MID_SENTENCE.search(text, max(0, start - 20), start):
        return False
    first, last = prose.sentence_span(start)
    return bool(_TALK_OF_SKILLS.search(prose.lower, max(first, start - _NEARBY), min(last, end + _NEARBY)))


def _is_listed(text: str, mentions: list[_Mention], place: int) -> bool:
    """Return whether the mention stands in a list next to another skill."""
    start, end, _ = mentions[place]
    for other in mentions[max(0, place - 3) : place + 4]:
        if other.start > end and _LIST_GAP.fullmatch(text, end, other.start) and text[end] != "\n":
            return True
        gap = _LIST_GAP.fullmatch(text, other.end, start) or _LIST_GAP.fullmatch(text, end, other.start)
        if gap and ("\n" not in gap[0] or _is_whole_line(text, start, end)):
            return not _PROPER_NAME.match(text, end)
    return False


def _is_whole_line(text: str, start: int, end: int) -> bool:
    return text[end : end + 1] in ("", "\n") and (start < 3 or "\n" in text[start - 3 : start])


def _spellings(tables: Sequence[dict[str, list[str]]]) -> Iterator[_Spelling]:
    exact_case = {word for table in tables for word in table.get("exact_case", ())}
    everyday = {word.lower() for table in tables for word in table.get("everyday_words", ())}
    ambiguous = everyday | {word.lower() for table in tables for word in table.get("other_meanings", ())}
    names: dict[str, str] = {}  # a user's "kafka" is the bundled "Kafka"
    entries = [(group, entry) for table in tables for group in _GROUPS for entry in table.get(group, ())]
    for group, entry in entries:
        name, *others = (" ".join(part.split()) for part in unicodedata.normalize("NFC", entry).split("|"))
        spellings = others if name == group and others else [name, *others]
        name = name if name == group and others else names.setdefault(name.lower(), name)
        for written in spellings:
            words = _words(Prose(written))
            before, after = written[: len(words) - len(words.lstrip())], written[len(words.rstrip()) :]
            traits = written in exact_case, written.lower() in everyday, written.lower() in ambiguous
            yield _Spelling(written, group, name, before, after, *traits)


def _read_table(path: Path) -> dict[str, list[str]]:
    example = 'other = ["Kafka", "GDPR | DSGVO"]'
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot read the skills file ({error.strerror}). Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: the file is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}. Write each key once, as in: {example}") from error
    lists: dict[str, list[str]] = {}
    for key, value in table.items():
        if key.lower() not in _KEYS:
            close = difflib.get_close_matches(key.lower(), _KEYS, n=1)
            advice = f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(_KEYS)}."
            raise InputError(f'{path}: unknown key "{key}". {advice}')
        entries = [value] if isinstance(value, str) else value
        if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
            raise InputError(f'{path}: "{key}" must be a list of quoted names, as in: {example}')
        for entry in entries:
            if not all(any(map(str.isalnum, part)) for part in entry.split("|")):
                raise InputError(f'{path}: "{key}" has an empty spelling in "{entry}". Fill it in or remove it.')
        lists.setdefault(key.lower(), []).extend(entries)
    return lists
