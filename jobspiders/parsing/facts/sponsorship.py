"""Read whether an employer sponsors work visas for a job.

A wrong refusal hides a job, so only a plain statement about this job counts as one.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from jobspiders.items import Fact, Sponsorship
from jobspiders.parsing.facts.clauses import NEGATION, ROLES, WordClasses, clauses_about_the_job, gap, names_this_job
from jobspiders.parsing.facts.requirements import OPTIONAL, is_optional
from jobspiders.parsing.sentences import Keywords, Sentence
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

_Stance = Literal["offered", "refused", "required"]  # the last asks for a right to work that needs no sponsor

_KEYWORDS = Keywords(
    *("sponsor", "visa", "visum", "immigration", "parrain", "patrocin", "h-1", "h1b", "h1-b", "cpt", "stem opt"),
    *("f-1", " opt ", "work permit", "work authori", "right to work", "ion to work", "ed to work", "le to work"),
)
_CLASSES = WordClasses(
    {
        "OTHER": r"""(?:executive|project|event|corporate|clinical|study|bank|tuition)\ sponsor\w*
            |(?:our|the|their)\ sponsors|(?!be\ )\w+[- ]sponsored(?!\ (?:work\ )?(?:visa|permit|author|position|role))
            |visa\ (?:fees?|costs?|cards?|expenses)
            |the\ sponsor(?=\ (?:will|is|has|may))|visa-(?:exempt|free)
            |(?!sponsor(?:ship)?\ licen)sponsor\w*\ (?:for\ |of\ )?(?:an?\ |your\ |the\ )?(?:(?!visa)[\w/.]+\ ){0,2}
                (?:clearance|licen[sc]e|certification|conference|event)s?
            |(?:not|never)\ (?:once\ |ever\ )?(?:declined|rejected|excluded|disqualified)
            |not\ (?:only|just)|with\ (?:or|and)\ without|whether\ or\ not|no\ (?:cost|charge|matter)
            |consider\ (?:\w+\ )?(?:visa|immigration)\ status|opt[ -](?:in|out|into|for|to)|(?:the\ )?(?:outside
            |except|other\ than|beyond)""",
        "SPONSOR": r"""(?:(?:visa|immigration|work\ permit|h-?1-?b)[- ]?(?:(?:and|or|&)\ relocation\ )?)
                (?:support|assistance|unterstützung|transfers?)
            |visums?unterstützung|[\w-]*spons[oe]r\w*|parrain\w+|patrocin\w+""",
        "STATUS": r"""h-?1-?b1?s?|(?:stem[ -])?opt|cpt|f-?1|j-1|l-1|o-1|e-3|visa\ (?:holders|candidates|applicants)
            |temporary\ (?:work\ )?visas?""",
        "VISA": r"[\w]*vis(?:as?|um|ados?)|immigration|work\ permits?|blue\ card",
        "PERMANENT": r"permanent(?:ly)?|unrestricted|indefinite(?:ly)?|unbefristete\w*",
        "RIGHT": r"""(?:work|employment)\ authori[sz]ation|(?:right|authori[sz]ation|authori[sz]ed|able
            |eligible)\ to\ work
            |arbeitserlaubnis""",
        "BARRED": r"ineligible|unavailable|need\ not\ apply|excluded|rejected|disqualified|declined|ausgeschlossen"
        r"|off\ the\ table|out\ of\ (?:the\ question|scope)|impossible|ruled\ out",
        "NO": r"no(?!\ longer)|none|nein|non(?![-\w])|kein\w*|aucune?",
        "NOT": r"""\w+n't|not|never|cannot|unable|unwilling|neither|nor|nicht|weder|pas|ne
            |(?<=we\ )lack|stopped|no\ longer""",
        "WITHOUT": r"without|ohne|sans|sin",
        # After a negation, these say that a visa is no obstacle, or that the rule has exceptions.
        "SOFTENER": r"""problem|barrier|obstacle|issue|factor|deal-?breaker|blocker|affect|impact|stop|worry|hesitate
            |disqualify|discriminate|exclude|rule\ out|guarantee\w*|promise|always|every|ask\w*|based\ on|because\ of
            |hold\w*\ (?:it|this|that)|let|turn|reject|refuse|deny|charge|hindernis""",
        "NEED": r"need\w*|requir\w+|necessary|seeking|rely\w*|depend\w*|benötig\w+|necesit\w+|besoin",
        "MUST": r"must|should|have|has|possess|hold|mandatory|essential",
        "GIVE": r"""offer\w*|provid\w+|support\w*|transfer\w*|take\ (?:on|over|care)|cover\w*|handle|help\w*|assist\w*
            |arrange\w*|file|petition|extend|includ\w+|receive|facilitate|(?:an)?biete\w*|angeboten|unterstütz\w+
            |übernehmen
            |helfen|propos\w+|offr\w+|accompagn\w+|aidons|ofrec\w+""",
        "ADMIT": r"""accept\w*|consider\w*|hire|hiring|employ|eligible|welcome\w*|apply|available|possible|open\ to
            |something\ we|[io]n\ the\ cards
            |an\ option|qualify|work\ with|entertain\w*|move\ forward|proceed|möglich|disponibles?|yes""",
        "ONLY": r"only(?=\ (?:\w+\ ){1,3}who)",
        "WE": r"we(?:'ll|'re)?",
        "WHO": r"who|if|should\ you|unless",
    }
)
_TOPIC = "(?:SPONSOR|STATUS|VISA) "
_LIST = gap(12, "COMMA", "GIVE", "SPONSOR", "STATUS", "VISA", "RIGHT")
_REFUSALS = lazy_compile(
    "|".join(
        (
            # "We cannot offer relocation or visas", "unable to consider those who need an H-1B"
            f"(?:(?:NOT|NO) (?:COMMA )?{gap(6, 'MUST')}(?:GIVE|ADMIT)|BARRED) "
            f"{_LIST}(?:WHO {gap(3)})?(?:NEED (?:{gap(4)}|COMMA {gap(7)}COMMA ))?{_TOPIC}",
            # "no CPT or OPT"
            f"NO {gap(3, 'COMMA')}STATUS (?!{gap(2)}NEED)",
            # "Sponsorship is not available", "OPT candidates need not apply"
            f"{_TOPIC}{_LIST}(?:BARRED|(?:MUST )?(?:NOT|NO) {gap(3, 'WE')}(?:GIVE|ADMIT|SPONSOR))",
            # "If you need a visa, we cannot hire you"
            f"NEED {gap(4)}{_TOPIC}{_LIST}WE {gap(2)}NOT {gap(3)}(?:GIVE|ADMIT)",
            # "Sponsorship: No"
            f"SPONSOR {gap(2, 'ADMIT', 'GIVE')}COLON (?:NO|NOT|BARRED) {gap(2, 'GIVE', 'ADMIT')}$",
        )
    )
)
# "We are not in a position to sponsor", "no visa sponsorship"
_NEGATED = lazy_compile(f"(?:NOT|NO) {gap(10, 'MUST', 'VISA', 'STATUS', 'COMMA')}SPONSOR (?!{gap(2)}(?:NEED|SOFTENER))")
_REQUIREMENTS = lazy_compile(
    "|".join(
        (
            # "authorized to work without sponsorship", "must not now or later need a visa"
            f"WITHOUT {gap(9, 'NEED', 'VISA', 'STATUS', 'COMMA')}SPONSOR",
            f"RIGHT {gap(9, 'COMMA')}(?:WITHOUT|NOT) {gap(4, 'COMMA')}NEED {gap(4)}{_TOPIC}",
            f"ONLY {gap(4, 'ADMIT')}WHO {gap(2)}NOT {gap(4)}NEED {gap(3)}{_TOPIC}",
            f"MUST NOT {gap(7, 'COMMA')}NEED {gap(4)}{_TOPIC}",
            # "must have permanent work authorization"
            f"(?:^|MUST |NEED ){gap(4, 'COMMA')}PERMANENT {gap(3, 'COMMA', 'PERMANENT')}RIGHT (?!{gap(4)}(?:NOT|NO) )",
            f"RIGHT {gap(9)}(?:PERMANENT|WITHOUT {gap(2)}VISA) (?:_ )?$",
        )
    )
)
_WAIVED = lazy_compile(f"NOT {gap(1)}NEED {gap(4, 'MUST')}PERMANENT")
_OFFERS = lazy_compile(
    "|".join(
        (
            f"(?:WE|GIVE|ADMIT) {gap(30, 'COMMA', 'COLON', 'VISA', 'STATUS', 'OTHER')}SPONSOR ",
            f"SPONSOR {gap(8, 'COLON', 'VISA', 'STATUS')}(?:GIVE|ADMIT) ",
            f"SPONSOR {gap(2)}(?:VISA|STATUS) ",
            f"WE {gap(2)}GIVE {gap(7, 'GIVE')}(?:VISA|STATUS) ",
            f"^{gap(2)}GIVE {gap(4)}VISA {gap(2)}$",
            # A line in a list of benefits
            f"^{gap(6)}(?:VISA |STATUS )?SPONSOR {gap(5, 'GIVE', 'WHO', 'NEED')}$",
        )
    )
)
# Without a word about visas, only these phrases mean this kind of sponsorship.
_IMMIGRATION = lazy_compile(
    r"""vis(?:as?\b|um|ado)|\bh-?1-?b|immigra|work\ (?:permit|authori|right|eligib)|\b(?:to|can)\ work\b
          |sponsor(?:ship)?\ licen|needing\ sponsorship|green\ card|relocat
      |\bopt\b.*\bcpt\b|\bcpt\b.*\bopt\b|stem\ opt|\bf-1\b|\b(?:opt|cpt)\ (?:candidates|students|applicants|holders)
      |skilled\ worker|employment[- ](?:based|authori|sponsor)|employer\ sponsor|arbeitserlaubnis|permis\ de\ travail
      |(?:provid\w+|offer\w*|requir\w+|need\w*(?:\ for)?|eligible\ for|(?:^\W*|[(,]\ ?|\w:\ )no)\ (?:\w+\ )?sponsorship
        (?=\W*$|[,.)]|\ (?:at\ this|now|is|are|will|can|need|should|available|provided|offered
          |(?:for|to)\ (?:this|the\ (?:role|position)|employment|candidates|applicants|international)))
      |(?:^\W*(?:\w+,?\ )?|\bnote\ that\ )sponsorship(?:\ available)?(?::\ ?|\ (?:(?:is|will|may|can)\ ?)?)
        (?:yes|no|not|n't|'t|none|(?:be\ )?(?:un)?available|offered|provided|possible)\b
      |(?:\bto|\bnot|n't|cannot)\ sponsor(?:\W*$|\ (?:at\ this|for\ this|now))
      |\bsponsor\ (?:candidates|applicants|individuals|international\ (?:cand|appl|stud))""",
    re.X,
)
# A refusal with one of these holds for only some places, people or kinds of visa.
_LIMITED = lazy_compile(
    r"""\b(?:visas?|sponsorships?|sponsor)\ (?:for\ (?:\w+\ ){1,2})?(?:outside|except|other\ than)|\b(?:may
            |might)\ not\b
      |exclusively\ for|subject\ to\ the\ \$|visiting|\bif\ you\ do\ ?(?:not|n't)\ (?:need|require)
      |\b(?:spouses?|dependa?e?nts|(?<!job\ )family|travel|tourist)\b""",
    re.X,
)
_KIND_OF_JOB = lazy_compile(
    rf"""\b(?:(?:for|to|sponsor)\ (?:our\ )?(?:(intern)(?:s|ships)|(contract)ors|(freelance)rs|(fellow)s)\b
          |(?:for|in)\ (?:our\ )?(?!this|these|the|any|all|such|open|new|remote)([\w-]+)(?:[ -]level)?\ {ROLES}(?<=s)\b
          |^\W*(?:our\ )?(intern)(?:s|ships)\b)""",
    re.X,
)
# "One office cannot sponsor visas, but the other can."
_RETRACTION = lazy_compile(r"(?:\b(?:but|though|however)\b[^.]*|[,;:–—-] ?we) (?:can|do|does|will)\W*$")
# A negation reaches "sponsor" only across these words. In "no fee for sponsorship", it denies something else.
_DIRECT_REFUSAL = lazy_compile(
    rf"""(?:{NEGATION}|\b(?:unwilling|none?|weder|ne|lack|stopped)\b)
        (?:[ ,/(]+(?:to|an?|the|any|of|for|in|at|on|or|and|be|being|is|have|has|hold|do|it|us|our|this|that|these|such
          |able|ability|position|currently|current|presently|present|time|moment|point|stage|now|yet|longer|future|which
          |new(?!\ to)|act|as
          |plan\w*|intend\w*|intention|going|looking|willing|prepared|positioned|set|up|equipped|capacity|means|budget
          |resources|option|opportunit\w+|possibility|licen[sc]ed?|registered|approved|permitted|allowed|authori[sz]ed
          |participat\w+|engage|pursu\w+|seek|undertake|initiate|assume|obtain|grant|come|comes|with|part|meet|criteria
          |salary|threshold|typically|generally|usually|normally|directly|financially|actively|unfortunately|type|kind|form
          |work|employment|employer|employment-based|company|skilled|worker|tier|2|u\.?s\.?|uk|international|relocation
          |immigration|visas?|h-?1-?b?|opt|cpt|permit|authori[sz]ation|role|further|additional|c2c|candidates?
          |ein\w*|leider|aktuell|derzeit|\w*visum|de|un|le|pouvons|podemos))*
        [ ,/(]+(?:[\w-]*spons[oe]r|parrain|patrocin|visums?unterst|(?:visa|immigration|work\ permit|h-?1-?b)[- ]?
          (?:(?:and|or|&)\ relocation\ )?(?:support|assistance|unterstützung|transfer))
      |{NEGATION}(?:\ (?!afraid|fail|hesita|reluct|scared|shy|slow|refus|declin|need|requir|cost|fee|wait|reason|only)
        [\w-]+){{1,5}}\ to\ sponsor\b""",
    re.X,
)
_NOT_THE_APPLICANTS = lazy_compile(
    r"\b(?:employers|companies|startups|firms|businesses|clients|customers) (?:who|that|which)\b|\bcompetitors\b"
)
_OWN_ANSWER = lazy_compile(r"(?:but )?we (?:do|can|will)\W*")  # after a sentence about what others do
_ASKS_IF_OFFERED = lazy_compile(r"^\W*(?:(?:do|can|are|will) we|do you (?:offer|provide|sponsor))\b.*: no$")
_REASSURANCE = lazy_compile(
    r"\W*(?:no problem|we(?:'ll| will| can)? (?:cover|sponsor|help|support|handle|take care))\b"
)


def read_sponsorship(title: Prose, prose: Prose, needs_residency: Fact[bool] | None) -> Fact[Sponsorship] | None:
    """Return what the posting says about visa sponsorship, or None.

    An offer outweighs a refusal, as in "we sponsor visas, but not for Canada", unless the refusal names this job.
    A job that is open to citizens and permanent residents only counts as a refusal.
    """
    found: dict[Sponsorship, Fact[Sponsorship]] = {}
    for text in (title, prose):
        for sentence in _KEYWORDS.sentences(text):
            for stance, clause in _statements(sentence, title.lower):
                fact = Fact(stance, sentence.text)
                if stance == "refused" and names_this_job(clause):
                    return fact
                found.setdefault(stance, fact)
    if needs_residency:
        found.setdefault("refused", Fact("refused", needs_residency.evidence))
    return found.get("offered") or found.get("refused")


def _statements(sentence: Sentence, title: str) -> Iterator[tuple[Sponsorship, str]]:
    stances = _stances(sentence.lower)
    if stances is None:
        return
    following = sentence.following()
    if _OWN_ANSWER.fullmatch(following) and not sentence.lower.endswith("?"):
        return
    if sentence.lower.endswith("?") and _REASSURANCE.match(following):
        yield "offered", sentence.lower
    for stance, clause in stances:
        if _is_for_other_kind_of_job(clause, title) or (stance == "required" and is_optional(sentence)):
            continue
        yield "offered" if stance == "offered" else "refused", clause


@lru_cache(maxsize=4096)  # an employer repeats its sentences from posting to posting
def _stances(sentence: str) -> list[tuple[_Stance, str]] | None:
    """Return the clauses of a lower-case sentence that take a stance, or None if it is not about work visas."""
    if not _IMMIGRATION.search(sentence):
        return None
    if _ASKS_IF_OFFERED.search(sentence):
        return [("refused", sentence)]
    clauses = () if _RETRACTION.search(sentence) else clauses_about_the_job(sentence)
    return [(stance, clause) for clause in clauses if (stance := _stance(clause))]


def _stance(clause: str) -> _Stance | None:
    if _LIMITED.search(clause) or _NOT_THE_APPLICANTS.search(clause):
        return None
    classes = _CLASSES.of(clause)
    if re.search(f"(?:NOT|NO) .*SOFTENER|SOFTENER {gap(2)}{_TOPIC}", classes):
        return None
    is_negated = _NEGATED.search(classes)
    if _REFUSALS.search(classes) or (is_negated and _DIRECT_REFUSAL.search(clause)):
        return "refused"
    if _REQUIREMENTS.search(classes):
        return None if OPTIONAL.search(clause) or _WAIVED.search(classes) else "required"
    is_offer = _OFFERS.search(classes) and not (is_negated or clause.endswith(":") or _is_the_applicants_need(classes))
    return "offered" if is_offer else None


def _is_for_other_kind_of_job(clause: str, title: str) -> bool:
    """Return whether the clause is limited to a kind of job, such as internships, that the title does not name."""
    kind = _KIND_OF_JOB.search(clause)
    return bool(kind and kind[kind.lastindex or 0] not in title and not names_this_job(clause))


def _is_the_applicants_need(classes: str) -> bool:
    """Return whether sponsorship is only named as something that people need or do not need."""
    return "SPONSOR" not in re.sub(f"NEED {gap(3, 'VISA')}SPONSOR |SPONSOR {gap(2)}NOT NEED", "", classes) and (
        "SPONSOR" in classes and not re.search("WE GIVE|ADMIT", classes)
    )
