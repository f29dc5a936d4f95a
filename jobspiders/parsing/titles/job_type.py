"""Read what kind of job a title names: internship, seniority and employment type."""

import re
from functools import lru_cache

from jobspiders.items import EmploymentType, Fact, Seniority
from jobspiders.parsing.sentences import Keywords
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.ranks import levels_in
from jobspiders.patterns import lazy_compile

_INTERNSHIP = lazy_compile(
    r"""(?<![a-zà-ÿ])(?:
        interns? | w?internship\w* | externships? | co[- ]?ops?
        | (?:bachelor|master)(?:arbeit|and\w*|(?:.s)?\ thesis) | abschlussarbeit
      | summer\ (?:20\d\d\ )?(?:(?:\w+\ )?analyst|associate|student|clerk|scholar|placement)s?
      | (?:winter|off[- ]cycle)\ analyst
      | (?:industrial|student|undergraduate|year[- ]long|\d+[- ]months?|work)\ placements?
      | placement\ (?:student|year|20\d\d) | ^(?:placement|student)(?=,|\ [-–]\ ) | part[- ]time\ student
      | year\ in\ industry | vacation\ (?:scheme|student) | working[- ]student
      | student\ (?:researcher|worker|trainee|assistant|engineer) | studentische[rs]?\ \w+ | werk[- ]?student\w*
      | [a-zä-ü]{0,20}prakti(?:kum|ka\b|kant)\w* | praxissemester | stagiair\w* | stagista | alternan(?:ce|te?)
      | tirocin\w+
      | (?:afstudeer|meewerk)stage | becari[oa@]s? | pasant(?:es?|[ií]as?) | practicantes? | (?<!buenas\ )prácticas
      | est[aá]gio | estagi[aá]ri[oa]s? | praktyk(?:i|a|ant\w*) | staż(?:yst\w+)? | stáž\w* | stajyer | harjoittelija
      | gyakornok | стаж[её]р\w* | стажировка | thực\ tập | magang
    )(?![a-zà-ÿ]) | 实习 | 實習 | インターン(?!ショナル) | 인턴""",
    re.X,
)
# French, Dutch and Italian "stage" stands alone or leads the title; the English word is part of a name.
_STAGE = lazy_compile(
    r"""(?:^|[(\[|:/,]\s?|\s[-–—]\s|\b(?:en|de|[hf]/[hf]\)?)\s)(stage)
        (?=\s?(?:$|[)\]|:/,(–—]|-\s)|\s(?:d[e'’u]|en\b|fin\b|pfe|\d+\ mois|20\d\d|[hf]/[hf]))
      | ^(stage)\s(?!\d|[iv]+\b|hand|crew|manag|tech|direct|supervis|lead|carpent|electric|light|door|and\b|&|design
        |integrat|fluid|development|propuls|struct|engineer|production|operat|test|coordinator|rigg|build|gate)""",
    re.X,
)
# Jobs that look after interns, and co-operatives.
_NOT_AN_INTERNSHIP = lazy_compile(
    r"""\b(?:intern(?:ship)?s?|co-?op)(?:\ (?:&|and)\ [\w ]{3,20}?)?(?:\ (?:program(?:me)?s?|recruit(?:ing|ment)))?
        \ (?:manager|coordinator|director|recruiter|supervisor|lead)\b
      | \b(?:manager|director|head|coordinator|recruiter|supervisor)(?:\ of|\ for|,)\ (?:\w+\ (?:&|and)\ )?
        (?:internships|interns|(?:intern(?:ship)?|co-?op)\ (?:program(?:me)?s|recruit\w+))
      | \brecruiter\W{1,3}interns?(?:hips?)?\ (?:&|and\b) | \binternships?\ (?:program\ )?(?:advisor|specialist)
      | \b(?:non|not\ an?|no|former|returning\ from)[- ]intern\w* | \bintern\ conversion
      | \b(?:food|credit|housing|grocery|farmers?)\ co-?op | \bco-?op\ (?:store|bank|funeral\w*|insurance)
      | \bprakti(?:kums|kanten)(?:koordin|betreu|beauftr)\w+ | \bintern\ (?:und|&)\ extern""",
    re.X,
)
_STATED_INTERNSHIP = lazy_compile(r"^(?:stage|student|placement)$")

# What a source's own field may say, and the levels that each spans. The first is shown.
_STATED_LEVELS: dict[re.Pattern[str], tuple[Seniority, ...]] = {
    lazy_compile(r"\b(?:entry|junior|graduate)\b"): ("junior",),
    lazy_compile(r"\bassociate\b"): ("junior", "mid"),
    lazy_compile(r"\b(?:mid\W+senior|experienced)\b"): ("mid", "senior", "staff", "manager"),
    lazy_compile(r"\b(?:mid|intermediate)\b"): ("mid",),
    lazy_compile(r"\b(?:senior(?! (?:manager|executive))|expert)\b"): ("senior",),
    lazy_compile(r"\b(?:staff|principal)\b"): ("staff",),
    lazy_compile(r"\bmanager\b"): ("manager",),
    lazy_compile(r"\bdirector\b"): ("director",),
    lazy_compile(r"\bexecutive\b"): ("executive",),
}

_TYPES: dict[EmploymentType, re.Pattern[str]] = {
    "contract": lazy_compile(r"\b(?:contract(?:or)?|freelancer?|freiberuf\w+|1099|c2c)\b"),
    "temporary": lazy_compile(
        r"\b(?:temp|temporary|fixed[- ]?term|seasonal|ftc|cdd|befristet\w*|int[eé]rim|(?:maternity|leave) cover)\b"
    ),
    "part_time": lazy_compile(r"\b(?:part[- ]?time|teilzeit|temps partiel|minijob|deeltijd|media jornada)\b"),
    "full_time": lazy_compile(r"\b(?:full[- ]?time|vollzeit|temps plein|voltijd|(?:tiempo|jornada) complet[oa])\b"),
}
_EITHER_HOURS = lazy_compile(
    r"\b(?:full|voll|part|teil)-? ?(?:/|or|oder|and|und|&) ?(?:full|voll|part|teil)[- ]?(?:time|zeit)"
)
_AS_NEEDED = lazy_compile(r"\b(?:prn|per diem|casual|aushilfe|werk-?student\w*|working student)\b")
_PERMANENT = lazy_compile(r"\b(?:permanent|regular|cdi|unbefristet\w*|festanstellung|salaried|ft)\b")
# "Contract Manager" and "Smart Contract Engineer" name the work, not the terms.
_NOT_A_TYPE = lazy_compile(
    r"""\b(?:smart|government|federal|permanent|general|full[- ]time\ permanent)\ contract(?:or)?
      | \bcontract(?:or)?\ (?:manag|admin|special|analy|negot|law|counsel|attorney|manufact|compl|op|lifec|review|coord
            |research|sales|support|success|logist|pric|account|close|type|&|and\b)
      | (?<=term\ )contract | (?<=temporary\ )contract""",
    re.X,
)
_TYPE_STATEMENT = lazy_compile(
    r"""\bthis\ (?:is\ an?\ |(?:role|position|job)\ is\ an?\ )?(?:(?!not\b|is\b|or\b|to\b
        |for\b)[\w/()-]+,?\ (?:or\ (?=\w+[- ]time|contract))?){1,4}(?:role|position|job|opportunity)\b
      | \bthis\ (?:role|position|job)\ is\ (?:full|part)[- ]time(?:\ or\ (?:full|part)[- ]time)?
      | \b(?:full|voll|part|teil)(?:[- ]?(?:time|zeit)|-)?\ ?(?:/|or|oder)\ ?(?:in\ )?(?:full|voll|part
          |teil)[- ]?(?:time|zeit)
        (?!\ (?:employee|staff|student|team|mitarbeit|work\ exp|exp))
      | \bteilzeit\ (?:ist\ )?möglich | \bopen\ to\ part[- ]time
      | (?:(?:employment|job|position|contract)\ type|anstellungsart|arbeitszeit|type\ de\ contrat
        |schedule)\ ?:[^.]{1,30}
      | \b(?:stelle|position|anstellung)\ in\ \w+zeit(?:\ oder\ \w+zeit)? | \bposte\ (?:en\ cdd|à\ temps\ \w+)
      | ^\W*(?:full|part)[- ]time(?:\ (?:position|role))?\W*$""",
    re.X,
)
_TYPE_WORDS = Keywords("this is a", " type:", "l-time", "t-time", "zeit", "type de c", "poste ")


def internship(title: str, employment_type: str | None = None) -> Fact[bool] | None:
    """Return the evidence that the job is an internship, co-op, placement or working-student post, or None."""
    if words := _internship_words(title):
        return Fact(True, words)
    if employment_type:
        stated = _fold(employment_type)
        if _INTERNSHIP.search(stated) or _STATED_INTERNSHIP.match(stated):
            return Fact(True, employment_type)
    return None


def seniority(title: str, stated: str | None = None) -> Fact[Seniority] | None:
    """Return the rank in the title, or else the one that the source states. Of "Senior/Staff", it is the lower."""
    found = open_levels(title, stated)
    return Fact(found.value[0], found.evidence) if found else None


@lru_cache(maxsize=2**14)
def open_levels(title: str, stated: str | None = None) -> Fact[tuple[Seniority, ...]] | None:
    """Return every level that the job may be at, beginning with the one that is shown, or None if that is unknown."""
    if student := internship(title, stated):
        return Fact(("intern",), student.evidence)
    if ranked := levels_in(title):
        return ranked if ranked.value else None
    if not stated:
        return None
    return next((Fact(levels, stated) for words, levels in _STATED_LEVELS.items() if words.search(_fold(stated))), None)


def employment_type(stated: str | None, title: str, prose: Prose) -> Fact[EmploymentType] | None:
    """Return the type of employment from the source's field, the title or a statement in the description."""
    if student := internship(title, stated):
        return Fact("internship", student.evidence)
    for words in filter(None, (stated, title)):
        if found := _type_of(_fold(words)):
            return Fact(found, words)
    if stated and _PERMANENT.search(_fold(stated)):
        return Fact("full_time", stated)
    in_text = (Fact(kind, sentence) for words, sentence in _type_statements(prose) if (kind := _type_of(words)))
    return next(in_text, None)


def employment_types(stated: str | None, title: str, prose: Prose) -> tuple[EmploymentType, ...]:
    """Return every type that the source's field, the title and the description state, as in "full or part time"."""
    kinds: list[EmploymentType] = ["internship"] if internship(title, stated) else []
    for words in (_fold(stated or ""), _fold(title), *(words for words, _ in _type_statements(prose))):
        kinds += _types_of(words)
        if _AS_NEEDED.search(words):
            kinds.append("part_time")
    return tuple(dict.fromkeys(kinds))


def _fold(words: str) -> str:
    return words.replace("İ", "I").lower().replace("_", " ")


@lru_cache(maxsize=2**14)  # the title filter and every reader ask about the same title
def _internship_words(title: str) -> str | None:
    folded = _fold(title)
    if _INTERNSHIP.search(folded):
        found = _INTERNSHIP.search(_NOT_AN_INTERNSHIP.sub(lambda name: " " * len(name[0]), folded))
        return title[found.start() : found.end()] if found else None
    if "stage" in folded and (found := _STAGE.search(folded)):
        return title[slice(*found.span(found.lastindex or 0))]
    return None


@lru_cache(maxsize=256)
def _types_of(folded: str) -> tuple[EmploymentType, ...]:
    folded = _EITHER_HOURS.sub("full-time or part-time", folded)
    kinds = [kind for kind, pattern in _TYPES.items() if pattern.search(folded)]
    if "contract" in kinds and not _TYPES["contract"].search(_NOT_A_TYPE.sub("", folded)):
        kinds.remove("contract")
    return tuple(kinds)


def _type_of(folded: str) -> EmploymentType | None:
    kinds = _types_of(folded)
    # "Vollzeit oder Teilzeit" is a full-time post that may be shortened.
    return "full_time" if kinds == ("part_time", "full_time") else next(iter(kinds), None)


@lru_cache(maxsize=1)  # two readers ask about the same description in turn
def _type_statements(prose: Prose) -> list[tuple[str, str]]:
    """Return the words of each statement of the job's terms, in lower case, with its sentence."""
    sentences = _TYPE_WORDS.sentences(prose)
    return [(words, sentence.text) for sentence in sentences if (words := _type_statement(sentence.lower))]


@lru_cache(maxsize=4096)  # an employer repeats its sentences from posting to posting
def _type_statement(sentence: str) -> str | None:
    found = _TYPE_STATEMENT.search(sentence)
    return found[0] if found else None
