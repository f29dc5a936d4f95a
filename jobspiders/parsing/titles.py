"""Reads what kind of job a title names: internship, seniority, season and employment type."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jobspiders.items import EmploymentType, Fact, Seniority
from jobspiders.parsing.requirements import sentences_with
from jobspiders.parsing.text import Prose

_INTERNSHIP = re.compile(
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
_STAGE = re.compile(
    r"""(?:^|[(\[|:/,]\s?|\s[-–—]\s|\b(?:en|de|[hf]/[hf]\)?)\s)(stage)
        (?=\s?(?:$|[)\]|:/,(–—]|-\s)|\s(?:d[e'’u]|en\b|fin\b|pfe|\d+\ mois|20\d\d|[hf]/[hf]))
      | ^(stage)\s(?!\d|[iv]+\b|hand|crew|manag|tech|direct|supervis|lead|carpent|electric|light|door|and\b|&|design
        |integrat|fluid|development|propuls|struct|engineer|production|operat|test|coordinator|rigg|build|gate)""",
    re.X,
)
# Jobs that look after interns, and co-operatives.
_NOT_AN_INTERNSHIP = re.compile(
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
_STATED_INTERNSHIP = re.compile(r"^(?:stage|student|placement)$")

# Rank words that are part of a name, or that name somebody else.
_NOT_A_RANK = re.compile(
    r"""\b(?:(?:of|technical|medical|clinical|support|wait|kitchen|event|office|hotel|general)\ staff
      | staff(?=\ (?:accountant|auditor|nurse|rn|pharmacist|attorney|writer|assistant|physician|therapist|psych\w+
            |physical|dentist|veterinarian|reporter|editor|tax|audit|training|development|services|scheduling|member))
      | lead(?=[- ](?:gen\b|generat|qualif|nurtur|abatement|paint|acid|management|development\ rep|to[- ]))
      | senior(?=s\b|[- ](?:living|care\b|caregiver|housing|center|centre|home\ care|services\b(?!\ \w)|citizen|high\b))
      | (?:rising|college|school)\ (?:senior|junior) | junior(?=\ (?:high|college|school)\b)
      | head(?=[- ](?:office|start|(?:&|and)\ neck|end\b|count|unit|mounted))
      | principal(?=\ (?:invest(?:ments?|ing)|trading|finance\ group))
      | (?:account|sales|marketing|development|support|service|success|client|hr|operations)\ executive
      | executive(?=\ (?:assistant|admin\w*|business\ partner|support|recruit\w+|search|comm\w+|comp\w+|protection
            |coordinator|secretary|office\b|briefing|engagement|events?|programs?))
      | (?:(?:assistant|assistenz|partner|advisor|support|reporting|associate)\ (?:to|for|des|der)|office\ of)
        \ [^,(|–-]{2,60}
      | (?<=assistant,\ )(?:chief|vp|ceo|cto|cfo|coo)\b[^,(|–-]{0,60}
      | (?<=staff)(?:,|\ to|\ to\ the)\ (?:c[etfo]o|[se]?vp|president) | student\ ceo
      | (?:ceo|cto|cfo|coo|ciso|cio)(?:['’]s)?(?=\ (?:office|advisory|services|associate|assistant))
    )\b
    | ^\((?:senior|sr\.?|lead)\)""",
    re.X,
)
# From the highest down: "Senior Director" is a director.
_RANKS: dict[Seniority, str] = {
    "executive": r"""chief\ (?:[\w&]+\ ){1,4}officer | c[etfo]o | ciso | [se]?vp | (?<!assistant\ vice\ )president
        | managing\ director | executive\ director | geschäftsführer(?:in)? | directeur\ général""",
    "director": r"""(?<!art\ )(?<!funeral\ )director(?:a)? | head\ of | (?:global|regional|country|group)\ head
        | direktor(?:in)? | directeur | directrice | diretora? | bereichsleit\w+""",
    "manager": r"""(?:engineering|general|store|people|plant|branch|restaurant|team|lead|science|district|shift
          |warehouse
            |department|software\ development|group\ product)\ manager
        | ^(?:(?:senior|sr\.?)\ )?manager(?=(?:\ i+)?(?:,|\ of\ |\ [-–]\ )) | supervisor | team[- ]?lead(?:er)?
        | (?:team|abteilungs|gruppen|filial)leit\w+ | leiter(?:in)? | chef\ d['’]équipe""",
    "staff": r"staff | principal | distinguished | chief\ (?:\w+\ )?(?:engineer|architect|scientist)",
    "senior": r"s[eéê]nior(?:e)? | sr | snr | lead | iii | iv",
    "mid": r"""mid[- ]?level | mid(?=$|[,)/]|[- ](?:senior|career|to\b|or\b)) | intermediate | medior | confirmée?
        | pleno | ii""",
    "junior": r"""j[uú]nior | jr | jnr | entry[- ]level | new\ (?:college\ )?grad\w* | grad | trainee
        | apprentice(?:ship)?
        | graduate(?!\ (?:school|admissions|medical|recruit|programs?\ manager))
        | early[- ]career(?!s?\ (?:recr|tal|prog))
        | absolvent\w* | berufseinst\w+ | ausbildung | auszubildende\w* | azubi | apprentie? | débutante?
        | (?<=\w\ )i(?=$|,|\ ?[-–(/])""",
}
_RANK = re.compile(rf"\b(?:{'|'.join(f'(?P<{rank}>{words})' for rank, words in _RANKS.items())})\b", re.X)
_HEIGHT = {rank: -place for place, rank in enumerate(_RANKS)}
# At a bank, vice president is a grade that engineers and analysts hold.
_HANDS_ON = re.compile(r"\b(?:engineer|developer|analyst|scientist|architect)\b")
_OR = re.compile(r"\.?\ ?(?:/|,|-|–|or|to|oder|ou|bis)\ ?")
_STATED_RANKS: dict[Seniority, re.Pattern[str]] = {
    "junior": re.compile(r"\b(?:entry|junior|graduate|associate)\b"),
    # "Mid-Senior level" and "experienced" span both: the lower one hides fewer jobs.
    "mid": re.compile(r"\b(?:mid|experienced|intermediate)\b"),
    "senior": re.compile(r"\b(?:senior(?! (?:manager|executive))|expert)\b"),
    "staff": re.compile(r"\b(?:staff|principal)\b"),
    "manager": re.compile(r"\bmanager\b"),
    "director": re.compile(r"\bdirector\b"),
    "executive": re.compile(r"\bexecutive\b"),
}

_SEASONS = {
    **dict.fromkeys(("summer", "sommer", "été", "verano", "zomer"), "Summer"),
    **dict.fromkeys(("fall", "autumn", "herbst", "automne", "otoño"), "Fall"),
    **dict.fromkeys(("winter", "hiver", "invierno"), "Winter"),
    **dict.fromkeys(("spring", "frühjahr", "frühling", "printemps", "primavera"), "Spring"),
}
_SEASON = re.compile(rf"\b({'|'.join(_SEASONS)})(?:semester|praktikum)?\b(?! (?:boot|framework|hill|park|haven))")
_YEAR = re.compile(r"(?<!\d)20([2-4]\d)(?!\d)|['’]([2-4]\d)\b")
_TERM = re.compile(rf"{_SEASON.pattern},? (?:of |de |term |semester )?(20\d\d)\b|\b(20\d\d) {_SEASON.pattern}")
_OF_THIS_JOB = re.compile(r"\b(?:intern|co-?op|prakti|stage|stagiaire|term\b|program|start|begin|cohort)")
_OF_SOMETHING_ELSE = re.compile(r"gradua|degree|diplôm|abschluss|enrol|return|class of|full-time offer|launch|found")

_TYPES: dict[EmploymentType, re.Pattern[str]] = {
    "contract": re.compile(r"\b(?:contract(?:or)?|freelancer?|freiberuf\w+|1099|c2c)\b"),
    "temporary": re.compile(
        r"\b(?:temp|temporary|fixed[- ]?term|seasonal|ftc|cdd|befristet\w*|int[eé]rim|(?:maternity|leave) cover)\b"
    ),
    "part_time": re.compile(r"\b(?:part[- ]?time|teilzeit|temps partiel|minijob|deeltijd|media jornada)\b"),
    "full_time": re.compile(r"\b(?:full[- ]?time|vollzeit|temps plein|voltijd|(?:tiempo|jornada) complet[oa])\b"),
}
_PERMANENT = re.compile(r"\b(?:permanent|regular|cdi|unbefristet\w*|festanstellung|salaried|ft)\b")
# "Contract Manager" and "Smart Contract Engineer" name the work, not the terms.
_NOT_A_TYPE = re.compile(
    r"""\b(?:smart|government|federal|permanent|general|full[- ]time\ permanent)\ contract(?:or)?
      | \bcontract(?:or)?\ (?:manag|admin|special|analy|negot|law|counsel|attorney|manufact|compl|op|lifec|review|coord
            |research|sales|support|success|logist|pric|account|close|type|&|and\b)
      | (?<=term\ )contract | (?<=temporary\ )contract""",
    re.X,
)
_TYPE_STATEMENT = re.compile(
    r"""\bthis\ (?:is\ an?\ |(?:role|position|job)\ is\ an?\ )?(?:(?!not\b|is\b|or\b|to\b
        |for\b)[\w/()-]+,?\ ){1,4}(?:role|position|job|opportunity)\b
      | \bthis\ (?:role|position|job)\ is\ (?:full|part)[- ]time
      | (?:(?:employment|job|position|contract)\ type|anstellungsart|arbeitszeit|type\ de\ contrat
        |schedule)\ ?:[^.]{1,30}
      | \b(?:stelle|position|anstellung)\ in\ \w+zeit(?:\ oder\ \w+zeit)? | \bposte\ (?:en\ cdd|à\ temps\ \w+)
      | ^\W*(?:full|part)[- ]time(?:\ (?:position|role))?\W*$""",
    re.X,
)
_TYPE_WORDS = ("this is a", " type:", "l-time", "t-time", "zeit", "type de c", "poste ")


def internship(title: str, employment_type: str | None = None) -> Fact[bool] | None:
    """Whether the job is a student's: an internship, co-op, placement or working-student post."""
    if words := _internship_words(title):
        return Fact(True, words)
    if employment_type:
        stated = _fold(employment_type)
        if _INTERNSHIP.search(stated) or _STATED_INTERNSHIP.match(stated):
            return Fact(True, employment_type)
    return None


def seniority(title: str, stated: str | None = None) -> Fact[Seniority] | None:
    """The rank in the title, or else the one that the source states. Of "Senior/Staff", the lower."""
    if student := internship(title, stated):
        return Fact("intern", student.evidence)
    if ranked := _title_rank(title):
        return ranked
    if not stated:
        return None
    return next((Fact(rank, stated) for rank, words in _STATED_RANKS.items() if words.search(_fold(stated))), None)


def season(title: str, prose: Prose) -> Fact[str] | None:
    """The term that the job is for, such as "Summer 2027"."""
    folded = _fold(title)
    named, year = _SEASON.search(folded), _YEAR.search(folded)
    if named and year:
        whole = _TERM.search(folded)
        return Fact(_term(whole) if whole else f"{_SEASONS[named[1]]} 20{year[0][-2:]}", title)
    if not (named or _internship_words(title)):
        return None
    for sentence in sentences_with(prose, (" 20",)):
        term = _TERM.search(sentence.lower)
        if term and _OF_THIS_JOB.search(sentence.lower) and not _OF_SOMETHING_ELSE.search(sentence.lower):
            value = _term(term)
            if (not named or value.startswith(_SEASONS[named[1]])) and (not year or value.endswith(year[0][-2:])):
                return Fact(value, sentence.text)
    return None


def employment_type(stated: str | None, title: str, prose: Prose) -> Fact[EmploymentType] | None:
    """The terms of employment, from the source's own words, the title or a plain statement in the text."""
    if student := internship(title, stated):
        return Fact("internship", student.evidence)
    for words in filter(None, (stated, title)):
        if found := _type_of(_fold(words)):
            return Fact(found, words)
    if stated and _PERMANENT.search(_fold(stated)):
        return Fact("full_time", stated)
    return next(_types_in_text(prose), None)


def without_false_ranks(title: str) -> str:
    """The title with each rank word blanked that is no rank, as in "Lead Generation". Offsets stay as they were."""
    for name in _NOT_A_RANK.finditer(_fold(title)):
        title = title[: name.start()] + "·" * len(name[0]) + title[name.end() :]
    return title


def _fold(words: str) -> str:
    return Prose(words).lower.replace("_", " ")


@lru_cache(maxsize=64)  # the gate and every reader ask about the same title in turn
def _internship_words(title: str) -> str | None:
    folded = _fold(title)
    if _INTERNSHIP.search(folded):
        found = _INTERNSHIP.search(_NOT_AN_INTERNSHIP.sub(lambda name: " " * len(name[0]), folded))
        return title[found.start() : found.end()] if found else None
    if "stage" in folded and (found := _STAGE.search(folded)):
        return title[slice(*found.span(found.lastindex or 0))]
    return None


def _title_rank(title: str) -> Fact[Seniority] | None:
    folded = _fold(without_false_ranks(title))
    ranks: list[tuple[Seniority, re.Match[str]]] = []
    for word in _RANK.finditer(folded):
        rank = next(rank for rank in _RANKS if word[rank])
        if ranks and _OR.fullmatch(folded, ranks[-1][1].end(), word.start()):
            ranks[-1] = min(ranks[-1], (rank, word), key=lambda choice: _HEIGHT[choice[0]])
        else:
            ranks.append((rank, word))
    if not ranks:
        return None
    # A "Trainee Store Manager" is junior, while the numeral of a "Senior Engineer I" counts within its rank.
    rank, word = max(ranks, key=lambda found: (found[0] == "junior" and found[1][0] != "i", _HEIGHT[found[0]]))
    if word[0].endswith(("vp", "president")) and _HANDS_ON.search(folded):
        rank = "senior"
    return Fact(rank, title[word.start() : word.end()])


def _term(term: re.Match[str]) -> str:
    return f"{_SEASONS[term[1] or term[4]]} {term[2] or term[3]}"


def _type_of(folded: str) -> EmploymentType | None:
    kinds = [kind for kind, pattern in _TYPES.items() if pattern.search(folded)]
    if "contract" in kinds and not _TYPES["contract"].search(_NOT_A_TYPE.sub("", folded)):
        kinds.remove("contract")
    # "Vollzeit oder Teilzeit" is a full-time post that may be shortened.
    return "full_time" if kinds == ["part_time", "full_time"] else next(iter(kinds), None)


def _types_in_text(prose: Prose) -> Iterator[Fact[EmploymentType]]:
    for sentence in sentences_with(prose, _TYPE_WORDS):
        if (statement := _TYPE_STATEMENT.search(sentence.lower)) and (kind := _type_of(statement[0])):
            yield Fact(kind, sentence.text)
