"""Decide whether one word of a title is the job's rank, and which levels it means between its neighbours."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from jobspiders.items import Seniority
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.titles.words import PREPOSITIONS, Word, is_job_noun
from jobspiders.patterns import lazy_compile

Levels = tuple[Seniority, ...]

# Each kind of rank word, with the levels that employers mean by it. The first level is the one that is shown.
_KINDS: dict[str, tuple[Levels, str]] = {
    "chief_officer": (("executive",), r"c[etfom]o|ciso|geschaftsfuhrer(?:in)?"),
    "president": (("executive",), r"president|[se]?vp"),
    "director": (("director",), r"directora?|direktor(?:in)?|directeur|directrice|diretora?|bereichsleit\w+"),
    "supervisor": (("manager",), r"supervisor|(?:team|abteilungs|gruppen|filial)leit\w+|leiter(?:in)?"),
    "team_lead": (("manager", "senior"), r"teamlead(?:er)?"),
    "manager": ((), r"manager|mgr"),
    "noun": ((), r"leader|architect|officer|avp"),
    "head": ((), r"head"),
    "lead": (("senior", "staff", "manager"), r"lead"),
    "chief": ((), r"chief|executive"),
    "staff": (("staff",), r"staff\+?"),
    "principal": (("staff",), r"principal|distinguished"),
    "senior": (("senior",), r"seniore?|sr|snr"),
    "senior_and_up": (("senior", "staff"), r"senior\+"),
    "mid": (("mid",), r"mid|midlevel|middle\+?|midweight|intermediate|medior|confirmee?|pleno|ssr"),
    "junior": (("junior",), r"junior|jr|jnr|debutante?|absolvent\w*|berufseinst\w+|ausbildung|auszubildende\w*|azubi"),
    "learner": (("junior",), r"grad|grads|graduate|trainee|apprentice(?:ship)?|apprentie?|entry|early"),
    "unranked": ((), r"associate|experienced|regular"),
    "every_level": ((), r"all|any|multiple|various"),
    "code_1": (("junior",), r"i|1"),
    "code_2": (("mid",), r"ii|2"),
    "code_3": (("senior", "mid"), r"iii|3"),
    "code_4": (("senior", "staff"), r"iv|4"),
    "code_5": (("staff", "senior"), r"v|5"),
}
_KIND = lazy_compile("|".join(f"(?P<{kind}>{words})" for kind, (_, words) in _KINDS.items()))
NOUN_KINDS = frozenset({"chief_officer", "president", "director", "supervisor", "team_lead", "manager", "noun"})
MODIFIER_KINDS = frozenset({"senior", "junior", "lead", "principal", "staff"})

# What may stand beside rank words in a segment that holds only a level: "(Mid to Senior Level)", "New Grad 2027".
_BESIDE_A_LEVEL = lazy_compile(
    r"""levels?|lvl|grade|career|or|to|and|oder|ou|bis|through|above|up|vice|assistant|managing|tech|technical|team
      |new|recent|fresh|college|university|program|programme|scheme|20\d\d|start|position|role|remote|hybrid|semi
      |spring|summer|fall|winter|opportunity""",
    re.X,
)
# After these, the rank word is the start of a name: "Senior Living", "Lead Generation", "IV Team".
_NAMES = {
    kind: lazy_compile(words, re.X)
    for kind, words in {
        "senior": r"living|care|caregiver|housing|cent(?:er|re)|citizens?|services|home|community|nutrition|meals",
        "junior": r"partner|high|college|school|league|golf|tennis|camp",
        "staff": r"scheduling|training|development|services|members?|wellbeing|support|engagement|augmentation",
        "principal": r"invest(?:ments?|ing)|trading|finance|financial",
        "lead": r"""gen|generat\w+|qualif\w+|nurtur\w+|scoring|routing|intake|capture|conversion|management|development
            |to|optimi\w+|discovery|abatement|paint|acid|free|hazard|poisoning""",
        "code_4": r"team|therapy|infusion|access|room",
        "head": r"office|start|neck|end|count|unit|mounted|injury|and",
        "mid": r"market|atlantic|west|east|office|school|shift|day|cap|size|enterprise|south|tier|care|\w*west\w*",
        "learner": r"school|admissions?|medical|recruit\w+|studies|education|talent|student|affairs|enrollment|careers",
    }.items()
}
# Where "Staff" is a grade above senior. A staff nurse or staff accountant holds the ordinary grade.
_HAS_STAFF_GRADE = lazy_compile(
    r"""engineers?|developer|scientist|designer|researcher|architect|manager|analyst|s[wdr]e|mle|t?pm|tlm?|lead|recruiter
      |strategist|technical|software|product|ux|data""",
    re.X,
)
# A manager of one of these manages people. A product or account manager need not.
_MANAGES_PEOPLE = lazy_compile(
    r"""\b(?:engineering|general|store|people|plant|branch|restaurant|team|lead|science|district|shift|warehouse
        |department|software\ development|group\ product)$""",
    re.X,
)
_RUNS_A_PROGRAM = lazy_compile(r"^(?:\w+ )?(?:program(?:me)?s?|scheme) (?:manager|lead)$")
_NUMBERED_THINGS = word_set("title phase class type tier part division stage shift series cat category war trauma")
_HELPERS = word_set("assistant secretary coordinator")
_ASSISTS = _HELPERS | word_set("office associate advisory services")
# At a bank, VP is their grade.
HANDS_ON_JOBS = frozenset({"engineer", "developer", "analyst", "scientist", "architect"})
_SELLS_OR_DESIGNS = word_set("account client creative")  # such a director often has no staff
_LOOKS_AFTER_LEARNERS = word_set("recruiter coordinator mentor trainer dean instructor assessor professor lecturer")
_LOOKS_AFTER_SENIORS = word_set("aide caregiver carer companion sitter")


class Rank(NamedTuple):
    """A word that is the job's rank. Some, like the "Manager" of "Product Manager", say nothing of the level."""

    kind: str
    levels: Levels
    start: int
    end: int


@lru_cache(maxsize=2**14)
def kind_of(word: str) -> str:
    """Return the kind of rank that a folded word may name, or ""."""
    found = _KIND.fullmatch(word)
    return (found and found.lastgroup) or ""


def may_name_a_product(words: Sequence[Word]) -> bool:
    """Return whether a phrase that ends in "Manager" may name a product, as "Password Manager" does."""
    field = " ".join(word.text for word in words[:-1])
    is_plain = bool(field) and not any(kind_of(word.text) for word in words[:-1])
    return words[-1].text == "manager" and is_plain and not _MANAGES_PEOPLE.search(field)


def is_only_a_level(words: Sequence[Word]) -> bool:
    """Return whether a segment holds nothing but a level, as "(Mid to Senior Level)" does."""
    return all(kind_of(word.text) or _BESIDE_A_LEVEL.fullmatch(word.text) for word in words)


def ranks_of_a_level(words: Sequence[Word], nouns: set[str]) -> Iterator[Rank]:
    """Yield the ranks of a segment such as "(Mid/Senior)", beside a job that has these nouns."""
    texts = [word.text for word in words]
    for word in words:
        kind = kind_of(word.text)
        levels = _KINDS[kind][0] if kind else ()
        if kind == "manager":
            levels = ("manager",)
        elif kind == "president" and not nouns.isdisjoint(HANDS_ON_JOBS):
            levels = ("senior", "staff", "executive")
        elif (
            not kind
            or (kind == "learner" and (not nouns.isdisjoint(_LOOKS_AFTER_LEARNERS) or texts == ["early"]))
            or (kind == "every_level" and "levels" not in texts and "level" not in texts)
            or kind == "chief_officer"  # beside another job, it is whose office that job is in
            or (kind in ("president", "chief") and not nouns.isdisjoint(_ASSISTS))
            or (word.text.isdigit() and not {"level", "levels", "lvl"} & {*texts})
        ):
            continue
        yield Rank(kind, levels, word.start, word.end)


def ranks_in(words: Sequence[Word]) -> Iterator[Rank]:
    """Yield the ranks in a phrase that names a job."""
    texts = [word.text for word in words]
    end = next((place for place in range(1, len(texts)) if _ends_the_job(texts, place)), len(texts))
    for place, word in enumerate(words):
        kind = kind_of(word.text)
        # After a preposition, only a closing level is still the job's: "Member of Technical Staff II".
        if not kind or (place >= end and not (place == len(texts) - 1 and kind.startswith("code"))):
            continue
        before, after = texts[:place], texts[place + 1 : end]
        if word.text == "v" and not any(map(is_job_noun, before[-1:])):  # "RISC-V", "Hyper-V"
            continue
        if after and kind in _NAMES and _NAMES[kind].fullmatch(after[0]) and not _is_rank_after_all(kind, after):
            continue
        levels = _levels_of(kind, word.text, before, after, texts[end : end + 1])
        if levels is not None:
            yield Rank(kind, levels, word.start, word.end)


def _ends_the_job(texts: Sequence[str], place: int) -> bool:
    """Return whether a preposition starts a phrase about something else. The "to" of "Junior to Senior" does not."""
    if texts[place] not in PREPOSITIONS:
        return False
    previous, following = texts[place - 1], "".join(texts[place + 1 : place + 2])
    if following == "the" or previous == "chief":
        return True
    if texts[place] == "to" and (previous == "level" or (kind_of(previous) and not is_job_noun(previous))):
        return False
    # "Order to Cash Manager" has not named its job yet, while "EA to CEO" has.
    return any(map(is_job_noun, texts[:place])) or kind_of(following) in NOUN_KINDS or following in MODIFIER_KINDS


def _is_rank_after_all(kind: str, after: Sequence[str]) -> bool:
    """Return whether the next word belongs to the job instead: "Senior Services Engineer", "Mid to Senior"."""
    ambiguous = ("services", "community", "home", "development", "support", "finance")
    has_grades = after[-1] in HANDS_ON_JOBS or (kind == "senior" and after[-1] in ("manager", "consultant"))
    return after[0] in ambiguous and has_grades


def _levels_of(kind: str, word: str, before: list[str], after: list[str], following: list[str]) -> Levels | None:
    """Return the levels that a word means between these neighbours, or None if it is not the job's rank."""
    levels = _KINDS[kind][0]
    previous = before[-1] if before else ""
    leads = all(kind_of(text) or _BESIDE_A_LEVEL.fullmatch(text) for text in before)
    nouns_after = [text for text in after if is_job_noun(text)]
    has_job = any(map(is_job_noun, before))
    closes = all(kind_of(text) or _BESIDE_A_LEVEL.fullmatch(text) for text in after)
    if kind in NOUN_KINDS:
        # Before another noun it names a product or a superior: "Password Manager Engineer", "CEO Office Associate".
        is_product = (
            kind == "manager" and not leads and (nouns_after[:1] == after[:1] or HANDS_ON_JOBS.intersection(after))
        )
        if previous == "student" or (not closes and (after[0] in _ASSISTS or after[-1] in _HELPERS or is_product)):
            return None
        if kind == "chief_officer" and nouns_after and "and" not in after and not closes:
            return None
        return _levels_of_a_noun(kind, before, after, leads)
    if kind.startswith("code"):
        named = [text for text in before if text != "level" and not kind_of(text).startswith("code")]
        follows_job = any(map(is_job_noun, named[-1:]))
        if not before or previous in _NUMBERED_THINGS or after[:1] == ["team"]:
            return None
        if word.isdigit():
            return levels if closes and follows_job else None
        return levels if closes or (is_job_noun(previous) and word in ("i", "ii", "iii")) else None
    match kind:
        case "head" if following == ["of"] or previous in ("global", "regional", "country", "group"):
            return ("director", "manager") if not after or not leads else None
        case "head" | "lead" if not (leads or closes or (kind == "lead" and (nouns_after or not has_job))):
            return None  # "Print Head Designer"
        case "lead" if previous == "team":
            return _KINDS["team_lead"][0]
        case "lead" if after[:1] == ["and"] and not closes and not kind_of(after[1]) and not before:
            return None  # "Lead and Copper Technician"
        case "chief" if word == "executive":
            return () if leads and after[:1] in (["director"], ["vice"], ["officer"], ["producer"], ["chef"]) else None
        case "chief" if "officer" in after:
            return ("executive",)
        case "chief" if after and after[-1] in ("engineer", "architect", "scientist"):
            return ("staff", "director", "executive")
        case "staff" if (before or after or following) and not (
            any(map(_HAS_STAFF_GRADE.fullmatch, after)) or _HAS_STAFF_GRADE.fullmatch(previous)
        ):
            return None
        case "principal" if not nouns_after and not any(map(_HAS_STAFF_GRADE.fullmatch, before)):
            # The principal of a school or a firm.
            return () if previous in ("vice", "assistant", "associate") else ("staff", "manager", "director")
        case "senior" | "junior" if previous in ("rising", "college", "school"):
            return None
        case "senior" if _LOOKS_AFTER_SENIORS.intersection(after):
            return None
        case "senior" if previous == "semi":
            return ("mid",)
        case "learner" if word in ("entry", "early") and after[:1] not in (["level"], ["career"], ["to"]):
            return None
        case "learner" if _LOOKS_AFTER_LEARNERS.intersection(after) or _RUNS_A_PROGRAM.search(" ".join(after)):
            return None
    return levels


def _levels_of_a_noun(kind: str, before: list[str], after: list[str], leads: bool) -> Levels:
    previous = before[-1] if before else ""
    match kind:
        case "manager" if _MANAGES_PEOPLE.search(" ".join(before)) or (
            leads and not {"program", "technical"} & {*before}
        ):
            return ("manager",)
        case "director" if previous in ("art", "funeral") or after[-1:] == ["arte"]:
            return ()
        case "director" if previous in _SELLS_OR_DESIGNS:
            return ("director", "senior")
        case "director" if not {"associate", "assistant"}.isdisjoint(before):
            return ("director", "manager")
        case "director" if previous in ("managing", "executive") or after[:1] == ["general"]:
            return ("executive", "director")
        case "president" if "assistant" in before:
            return ()
        case "president" if "associate" in before:
            return ("executive", "director", "manager")
        case "president" if HANDS_ON_JOBS.intersection(before + after):
            return ("senior", "staff", "executive")
        case "noun" if previous == "team":
            return _KINDS["team_lead"][0]
    return _KINDS[kind][0]
