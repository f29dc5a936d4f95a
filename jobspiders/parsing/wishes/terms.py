"""Reads the level and the type of employment that a sentence asks for."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from jobspiders.items import EmploymentType, Seniority
from jobspiders.parsing.titles.ranks import levels_in
from jobspiders.parsing.wishes.result import EMPLOYMENT_TYPES, LEVELS, Wishes
from jobspiders.parsing.wishes.text import Sentence, Stance, phrase
from jobspiders.patterns import lazy_compile

T = TypeVar("T")

_LEVEL = r"(?: level)?"
_LEVELS: dict[str, tuple[Seniority, ...]] = {
    r"""internships?|interns?|co ?ops?|(?:industrial |work |year long )?placements?(?: year)?(?! (?:offic|coord|consul))
    |working student|werkstudent\w*|(?:pflicht)?prakti(?:kum|ka|kant)\w*|stagiaire|alternan(?:ce|te?)|practicas
    |becari[oa]|pasantia|practicante""": ("intern",),
    rf"""entry{_LEVEL}(?= level| or| to|/)(?: level)?|(?:junior|jr\.?){_LEVEL}(?! (?:high|school|doctor|sous))
    |(?:new|recent|fresh)(?: college)? ?grad(?:uate)?s?|grad(?:uate)?(?: scheme| program(?:me)?| level)?
      (?! (?:student|school|degree|assistant|research|teaching))|newly (?:qualified|graduated|licensed|registered)
    |(?:just|recently) (?:graduated|qualified)|early career|fresher|beginner|first (?:job|role)|trainee
    |berufseinst(?:eiger\w*|ieg)|einstiegs\w+|absolvent\w*|debutante?|jeune diplomee?|premier emploi
    |recien (?:graduad|titulad|egresad)[oa]|primer empleo""": ("junior",),
    r"mid(?: level| career| weight|(?! (?:market|size|sized|atlantic|west|20)))|intermediate|confirmee?|semi senior": (
        "mid",
    ),
    rf"""(?:senior|sr\.?|snr){_LEVEL}(?! (?:care|living|citizen
    |home|center|centre|housing|high|year|in college)\w*)""": ("senior",),
    r"experienced|seasoned|erfahrene?r?|experimentee?|experimentad[oa]": ("mid", "senior", "staff"),
    r"(?:staff|principal)(?: level|\+| plus)": ("staff",),
    r"(?:manager|management) level|people manage(?:ment|r)|managing people": ("manager", "director", "executive"),
    r"director level": ("director",),
    r"(?:executive|vp|c) level|c suite": ("executive",),
}
_LEVEL_PATTERNS = {phrase(pattern): levels for pattern, levels in _LEVELS.items()}
_FRENCH_INTERNSHIP = phrase(r"stage(?: de fin d'etudes| de \d+ mois)?")
# These are ranks in "Staff Engineer" and "Lead Designer", but not in "Staff Nurse" and "lead generation".
_RANK = phrase(r"(?<!team )(?<!tech )(?<!shift )(?:staff|principal|lead)(?=(?:(?: or |/)\w+)?(?P<job>(?: \w+){1,3}))")
_MANAGER = phrase(r"managers?|management|directors?|leadership|leads?|fuhrung\w*")
_AND_ABOVE = lazy_compile(r"\+| (?:or|and) (?:above|higher|up)\b")
_RANGE = lazy_compile(r" ?(?:to|bis|through|-) ?")

_TYPES: dict[str, tuple[EmploymentType, ...]] = {
    r"full ?time|vollzeit\w*|(?:a )?(?:temps plein|plein temps)|(?:a )?(?:tiempo|jornada) complet[oa]": ("full_time",),
    r"""part ?time|teilzeit\w*|minijob|halbtags|(?:a )?(?:temps partiel|mi temps)|(?:a )?(?:media jornada|medio tiempo
    |tiempo parcial)|per diem|prn""": ("part_time",),
    r"""(?:\d+ months? )?(?:temp|temporary|fixed term|seasonal|locum|befristet\w*|(?<!contrat )cdd|temporal)
    (?: contracts?)?""": ("temporary", "contract"),
    r"""(?:permanent|perm|festanstellung|festangestellt|unbefristet\w*|cdi|(?:contrato )?indefinido)
    (?: contract| vertrag)?""": ("full_time", "part_time"),
    r"""(?<!smart )(?<!government )(?<!general )(?<!electrical )(?<!defense )(?:\d+ months? )?
    (?:contract(?:s|ing|or)?|freelanc(?:e|er|ing)|freiberuf\w+|autonom[oa]|1099|c2c)
    (?! (?:manag|admin|special|analy|negot|law|counsel|attorney|manufact|review|research)\w*)""": (
        "contract",
        "temporary",
    ),
}
_TYPE_PATTERNS = {phrase(pattern): kinds for pattern, kinds in _TYPES.items()}


def take_levels(sentence: Sentence, wishes: Wishes) -> None:
    """Read levels such as "new grad", "mid to senior", "senior+" and "no internships"."""
    found: list[tuple[int, int, Sequence[Seniority]]] = []
    if wishes.language == "fr":
        found += [(*match.span(), LEVELS[:1]) for match in _FRENCH_INTERNSHIP.finditer(sentence.rest)]
    for pattern, levels in _LEVEL_PATTERNS.items():
        found += [(*match.span(), levels) for match in pattern.finditer(sentence.rest)]
    for match in _RANK.finditer(sentence.rest):
        ranked = levels_in(match[0] + match["job"])
        if ranked and {"senior", "staff"} & set(ranked.value) and not match["job"].startswith((" in ", " at ")):
            found.append((*match.span(), ranked.value))
    for match in _MANAGER.finditer(sentence.rest):
        is_whole = re.match(r" ?(?:$|[,.;]|(?:roles?|jobs?|positions?|or|and)\b)", sentence.rest[match.end() :])
        if is_whole and sentence.stance(*match.span()) == "unwanted":
            highest = LEVELS[LEVELS.index("director" if match[0].startswith("director") else "manager") :]
            found.append((*match.span(), highest))
    wishes.seniority = allowed(_stances(sentence, sorted(found, key=lambda each: (each[0], -each[1]))), LEVELS)


def _stances(sentence: Sentence, found: list[tuple[int, int, Sequence[Seniority]]]) -> list[tuple[Seniority, Stance]]:
    stances: list[tuple[Seniority, Stance]] = []
    last_end = 0
    for start, end, levels in found:
        if start < last_end:
            continue
        first, last = LEVELS.index(levels[0]), LEVELS.index(levels[-1])
        if stances and _RANGE.fullmatch(sentence.rest, last_end, start):
            levels, start = LEVELS[LEVELS.index(stances[-1][0]) : last + 1], last_end
        if above := _AND_ABOVE.match(sentence.rest, end):
            levels, end = LEVELS[first:], above.end()
        is_past = sentence.follows(r"(?:did|done|had|finished|completed|after|currently|former)(?: \w+){0,2}", start)
        stance = sentence.take_span(start, end)
        if stance == "unwanted" and levels in (("senior",), ("junior",)):  # "not senior" is not "staff" either
            levels = LEVELS[first:] if "senior" in levels else LEVELS[: last + 1]
        stances += [] if is_past else [(level, stance) for level in levels]
        last_end = end
    return stances


def take_employment_types(sentence: Sentence, wishes: Wishes) -> None:
    """Read types such as "part-time" and "no contracts"."""
    found = [(kinds, stance) for pattern, kinds in _TYPE_PATTERNS.items() for _, stance in sentence.take(pattern)]
    hours = [kinds for kinds, stance in found if stance == "wanted" and len(kinds) == 1]
    if hours:  # "permanent, part-time" is not full-time
        found = [
            (kinds, stance) for kinds, stance in found if (kinds, stance) != (("full_time", "part_time"), "wanted")
        ]
    # Employers call one job temporary or a contract as they please, so a wish takes both. A refusal does not.
    stances = [(kind, stance) for kinds, stance in found for kind in (kinds[:1] if stance == "unwanted" else kinds)]
    wishes.employment_types = allowed(stances, EMPLOYMENT_TYPES)
    if wishes.employment_types and "intern" in wishes.seniority and "internship" not in wishes.employment_types:
        wishes.employment_types.append("internship")


def allowed(stances: Iterable[tuple[T, Stance]], choices: Sequence[T]) -> list[T]:
    """Return the choices that the writer accepts, or none if they accept all. What is optional never rules out."""
    named = list(stances)
    has_wish = any(stance == "wanted" for _, stance in named)
    accepted = {choice for choice, stance in named if stance != "unwanted"} if has_wish else set(choices)
    refused = {choice for choice, stance in named if stance == "unwanted" and (choice, "wanted") not in named}
    kept = [choice for choice in choices if choice in accepted - refused]
    return kept if len(kept) < len(choices) else []
