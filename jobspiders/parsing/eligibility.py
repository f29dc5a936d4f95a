"""Reads who may take a job: visa sponsorship, citizenship, security clearance and years of experience.

A wrong refusal hides a job, so only a plain statement counts as one.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from jobspiders.items import Fact, Sponsorship
from jobspiders.parsing.experience import least_years
from jobspiders.parsing.requirements import OPTIONAL, Sentence, sentences_with
from jobspiders.parsing.text import Prose


@dataclass(frozen=True, slots=True)
class Eligibility:
    """Each part is None where the text is silent. `citizenship` and `clearance` are true if required."""

    sponsorship: Fact[Sponsorship] | None = None
    citizenship: Fact[bool] | None = None
    clearance: Fact[bool] | None = None
    years: Fact[int] | None = None


_CLAUSE_END = re.compile(r";|,? \b(?:but|however|although|though|while|aber|jedoch|mais)\b(?! (?:is )?not\b)")
_NOT = r"(?:\b(?:not|no|never|cannot|unable|ineligible|neither|nor|kein\w*|nicht|pas|aucune?)\b|n't\b)"

_SPONSOR = r"""(?:spons[oe]r\w*|parrain\w+|visums?unterstützung
    |(?:visa|immigration|work\ permit)[- ]?(?:(?:and|or|&)\ relocation\ )?(?:support|assistance|unterstützung))"""
# Without a word about visas, only these turns of phrase mean this kind of sponsorship.
_IMMIGRATION = re.compile(
    r"""\bvis(?:as?\b|um)|\bh-?1-?b|immigra|work\ (?:permit|authori|right|eligib)|\bto\ work\b|green\ card|relocat
      |skilled\ worker|employment[- ](?:based|authori|sponsor)|employer\ sponsor|arbeitserlaubnis|permis\ de\ travail
      |(?:provid\w+|offer\w*|requir\w+|need\w*(?:\ for)?|eligible\ for|(?:^|[(,]\ ?|\w:\ )no)\ (?:\w+\ )?sponsorship
        (?=\W*$|[,.)]|\ (?:at\ this|now|is|are|will|available|provided|offered
          |(?:for|to)\ (?:this|the\ (?:role|position)|employment|candidates|applicants|international)))
      |^\W*(?:\w+\ )?sponsorship(?:\ available)?(?::\ ?|\ (?:(?:is|will|may|can)\ ?)?)
        (?:yes|no|not|n't|none|(?:be\ )?(?:un)?available|offered|provided)\b
      |(?:\bto|\bnot|n't|cannot)\ sponsor(?:\W*$|\ (?:at\ this|for\ this))
      |\bsponsor\ (?:candidates|applicants|individuals|international\ (?:cand|appl|stud))""",
    re.X,
)
_OTHER_SPONSOR = re.compile(
    r"""(?:executive|project|event|corporate|clinical|study|bank)\ sponsor\w*
      |[- ]sponsored\b(?!\ (?:work\ )?(?:visa|permit|author))
      |sponsor\w*\ (?:for\ |of\ )?(?:an?\ |your\ |the\ )?(?:(?!visa)[\w/.]+\ ){0,2}
        (?:clearance|licen[sc]e|certification|conference|event)""",
    re.X,
)
# Questions, duties and limits that leave this job's answer open.
_NOT_AN_ANSWER = re.compile(
    rf"""\?\W*$|with\ (?:or|and)\ without|whether\ or\ not|guarantee|discriminat
      |\bif\ you\ do\ ?(?:not|n't)\ (?:need|require)
      |{_NOT}\ (?:always|only|a\ (?:problem|barrier|factor)|affect|disqualif|be\ asked|required|needed|necessary)
      |{_NOT}.*\bevery\ (?:role|position|case|candidate)|\b(?:some|certain)\ (?:roles|positions)|exclusively\ for
      |subject\ to\ the\ \$|(?:visas?|sponsorships?)\ (?:outside|except|other\ than)|visiting|\bto\ their\ employees
      |(?:experience|knowledge|familiar\w*)\ (?:with|of|in)\b(?!.*\b(?:we|without)\b)
      |^\W*(?:manag|coordinat|administer|overs)""",
    re.X,
)
# The words between a negation and its "sponsor" must not start another statement.
_DENIED = r"""(?:(?!(?<=(?:ed|le)\ )and\b|(?:we|our|can|will(?!\ (?:need|req|not|now))|you|worry|problem|wir|nous)\b)
    [^\s:!–—]+\ )"""
_REFUSED = re.compile(
    rf"""{_NOT},?\ {_DENIED}{{0,14}}?[\w-]*?{_SPONSOR}
      |\b(?:without|ohne|sans)\ (?:(?!(?:is|are|can|will|may|we)\b)[^\s:!–—]+\ ){{0,9}}?[\w-]*?{_SPONSOR}
      |{_SPONSOR}(?:\ (?!(?:and|so|if|who|that|you|with|at\ no|even|for\ those)\b)[^\s:]+){{0,14}}?
        \ (?:(?:is|are|will|can|shall|does|do|ist|wird|können\ wir|n'est)\ ?(?:\w+ly\ |leider\ )?(?:{_NOT}|not\b)
          |won't|unavailable|ineligible|not\ (?:available|offered|provided|possible|supported)|nicht\ (?:möglich|an)
          |non\b)
      |{_SPONSOR}(?:\ \w+)?\ ?[:?–-]+\ ?(?:no|none|not|unavailable|nein|non)\b
      |{_NOT}\ (?:\w+\ ){{0,3}}(?:support|provide|offer|assist\ with|transfer)\ (?:an?\ |any\ )?
        (?:(?:work|employment|h-?1b)\ )?visas?\b""",
    re.X,
)
_OFFERED = re.compile(
    rf"""\b(?:we|can|will|do|does|to|may|happily|gladly|also)(?:'ll)?\ sponsor\b|\bsponsors\ (?:\w+\ )?(?:visas|h-?1)
      |\b(?:offer\w*|provid\w+|including|includes?|eligible\ for|open\ to|consider|receive|licensed|bieten|proposons
        |offrons)
        \b[^;]{{0,200}}{_SPONSOR}
      |{_SPONSOR}[^;]{{0,60}}
        \b(?:available|offered|on\ offer|provided|possible|considered|included|arranged|welcome|yes|möglich
          |disponible)\b
      |^\W*(?:[^\s:]+\ ){{0,6}}visa[- ]?(?:sponsor(?:ship|ing)|support|assistance)(?:\W*(?<!:)$
        |\ (?:and|&|for|if|where|\+|\())
      |\b(?:help|support|assist|unterstütz|accompagn|aid)\w*\ (?:you\ |dich\ |sie\ )?(?:with|through|in|bei\w*|dans
        |pour)
        \ (?:(?:your|the|a|work|relocation|and|obtaining|getting|de\w*|ihrem|vos|votre|démarches)\ ){{0,4}}vis(?:a|um)
      |\bwe\ support\ (?:your\ )?visa""",
    re.X,
)
_THIS_JOB = re.compile(r"\bthis (?:\w+ )?(?:role|position|job|opening|opportunity|internship|vacancy)")

_CITIZEN = (
    r"(?:citizen(?:s|ship)?\b|nationals?\b|nationality|staatsbürger\w*|staatsangehörig\w*|nationalité|citoyen\w*)"
)
_NOT_ABOUT_APPLICANTS = re.compile(
    r"""regard(?:less|\ to)|discriminat|irrespective|equal\ (?:employment\ )?opportun|religio|gender|\brace\b|unabhängig
      |(?:class|corporate|good|global|senior|digital)\ citizen|citizen\ (?:develop|scien|data|engage|service)
      |\b(?:foreign|non-?[\w.]+)\ (?:citizen|national)s(?!\ are\ (?:not\ |in)eligible)
      |citizenship\ (?:and|&)\ immigration|\?\W*$""",
    re.X,
)
_CITIZENS_ONLY = re.compile(
    rf"""(?:\bmust|\bneeds?\ to|\brequired\ to|\bhave\ to|^\W*(?:you\ )?)\ ?(?:also\ |currently\ )?(?:be|are|hold|have
        |possess)
            \ (?:(?!(?:to|with|for|in|on|about|by)\b)[\w.()-]+\ ){{0,5}}{_CITIZEN}
       |\b(?:requires?|requiring|required:|requirements?:
         |(?:limited|restricted|open\ only|only\ open|only\ available)\ to
            |only(?:\ (?:hire|consider|accept|employ)\w*)?|proof\ of|être|posséder|avoir)
            \ (?:(?!(?:to|with|for|in|on)\b)[\w.-]+\ ){{0,5}}{_CITIZEN}
       |{_CITIZEN}:?\ (?:(?!(?:the|an?|to)\ (?!this))[\w.-]+\ ){{0,7}}?\(?(?:required|mandatory|essential|necessary
         |needed
         |a\ (?:must|requirement|(?:pre)?condition
            |prerequisite)|erforderlich|voraussetzung|vorausgesetzt|requise|exigée|obligatoire)\b
       |{_CITIZEN}\ only|\bnon-?[\w.]+\ citizens\ are\ (?:not\ |in)eligible
       |^\W*(?:u\.?s\.?a?|united\ states|uk|british|canadian|australian|eu
         |deutsche)\ {_CITIZEN}(?:\W*$|\ (?:and|with|or)\b)""",
    re.X,
)
_OTHERS_TOO = re.compile(
    r"""permanent\ resid|green\ ?card|\bu\.?s\.?\ persons?|refugee|asyl|\blawful|settled\ status|indefinite\ leave
      |\bpr\b|\bgc\b
      |(?:\bor\b|citizen\w*\ ?/|\boder\b|\bou\b).{0,60}(?:residen|visa|permit|authori[sz]|right\ to|erlaubnis
        |aufenthalt|séjour
        |permis)
      |(?:residen|visa|permit|authori[sz]).{0,40}\bor\b.{0,30}citizen""",
    re.X,
)
_ONLY_CITIZENS = re.compile(r"(?:residents?|holders?) (?:are|is|will|do) ?(?:not|n't|ineligible)")

_CLEARANCE = re.compile(
    r"""(?:security|secret|\bts|\bsci|\bdod|\bdoe|government|federal|\bsc|\bdv|\bctc|\bnv[12]|baseline|trust|\b[ql]
        |active|nato)\)?
        [-\ ](?:level\ )?clear(?:ance|ed)
      |\bts\ ?/\ ?sci\b|top[- ]secret(?!\ (?:project|product|recipe|mission|data|info|network|environ|workload))
      |(?:developed|\bsc|\bdv)\ vetting|clearable
      |public\ trust\ (?:position|determ|backg)
      |(?:obtain|maintain|hold|requires?)\ an?\ (?:clearance|public\ trust)
      |^\W*(?:minimum\ |no\ )?clearance(?:\ (?:level|required|elig|is)|:)
      |sicherheitsüberprüfung|habilit\w+\ (?:au\ )?(?:secret|défense|confidentiel|de\ sécurité)""",
    re.X,
)
_CLEARANCE_ASKED = re.compile(
    r"""\b(?:must|requir\w+|need\w*|mandatory|essential|able|ability|eligib\w+|willing\w*|obtain\w*|holds?|holding
        |possess\w*|active
        |current\w*|have|subject\ to|contingent|condition\w*|undergo|bereitschaft|erforderlich|voraussetzung|requise
        |nécessaire|devrez)\b
      |^\W*(?:an?\ )?(?:u\.?s\.?\ |dod\ |uk\ )?(?:top[- ]secret|secret|ts\b|sc\b|dv\b)|clearance(?:\ level)?:\ ?\w
      |habilitable""",
    re.X,
)
_ONLY_PERHAPS = re.compile(
    r"""\b(?:may|might|could)\b(?!\ (?:only|not\ start))
      |\b(?:if|as|where|when)\ (?:required|needed|necessary|applicable)|\?\W*$
      |\b(?:some|certain|many|most)\ (?:of\ our\ )?(?:roles|positions|projects)
      |\b(?:if\ you|for\ (?:roles|positions)\ (?:that|req))
      |customs|\bour\ (?:team|people|staff|engineers|customers|clients)\ (?:\w+\ )?(?:hold|have)|\bthose\ with
      |differential|\bggf|gegebenenfalls|\b(?:process|manag|administer|track|recruit
        |sourc)\w*\ (?:\w+\ ){0,3}(?:security\ clearances|candidates)""",
    re.X,
)
_WAIVED = re.compile(
    rf"""{_NOT}\ (?:\w+\ ){{0,2}}(?:requir|need|limited|restricted|necessa|mandatory|essential|have\ to|a\ must
        |erforderlich|notwendig
        |requis|nécessaire)
       |(?:^\W*|[,(]\ ?|\band\ )(?:no|keine|aucune)\ (?:[\w./-]+\ ){{0,3}}(?:clearance|citizenship|sicherheit|habilit)
       |:\ ?(?:none|no|n/a|not\ applicable)\W*$|with\ or\ without""",
    re.X,
)
_LATER = re.compile(
    r"\b(?:must|required to|need to) (?:\w+ ){0,5}(?:obtain|get|gain)|\b(?:eligibility|ability) .{0,30}is required"
)


def read_eligibility(title: str, prose: Prose) -> Eligibility:
    texts = Prose(title), prose
    return Eligibility(
        sponsorship=_sponsorship(texts),
        citizenship=_requirement(texts, ("citizen", "nationalit", " nationals", "staats"), _citizenship),
        clearance=_requirement(
            texts, ("cleara", "cleared", "secret", "/sci", "vetting", "c trust", "sicherheitsü", "habilit"), _clearance
        ),
        years=least_years(prose),
    )


def _sponsorship(texts: tuple[Prose, Prose]) -> Fact[Sponsorship] | None:
    """An offer outweighs a refusal, as in "we sponsor visas, but not for Canada", unless that names this job."""
    found: dict[Sponsorship, Fact[Sponsorship]] = {}
    for prose in texts:
        for sentence in sentences_with(prose, ("sponsor", "visa", "visum", "immigration", "parrain")):
            for verdict, clause in _sponsorship_verdicts(sentence):
                fact = Fact(verdict, sentence.text)
                if verdict == "refused" and _THIS_JOB.search(clause):
                    return fact
                found.setdefault(verdict, fact)
    return found.get("offered") or found.get("refused")


def _sponsorship_verdicts(sentence: Sentence) -> Iterator[tuple[Sponsorship, str]]:
    words = _OTHER_SPONSOR.sub(" ", sentence.lower)
    if not _IMMIGRATION.search(words):
        return
    for clause in _CLAUSE_END.split(words):
        if _REFUSED.search(clause):
            wished = "preferred" in clause or ("without" in clause and sentence.is_optional())
            if not (wished or _NOT_AN_ANSWER.search(clause)):
                yield "refused", clause
        elif _OFFERED.search(clause) and not _NOT_AN_ANSWER.search(clause):
            yield "offered", clause


def _requirement(
    texts: tuple[Prose, Prose], key_words: tuple[str, ...], judge: Callable[[Sentence, bool], bool | None]
) -> Fact[bool] | None:
    """The first sentence that requires the thing, or else the first that waives it."""
    waived = None
    for prose in texts:
        for sentence in sentences_with(prose, key_words):
            required = judge(sentence, prose is texts[0])
            if required:
                return Fact(True, sentence.text)
            if required is False:
                waived = waived or Fact(False, sentence.text)
    return waived


def _citizenship(sentence: Sentence, in_title: bool) -> bool | None:
    if _NOT_ABOUT_APPLICANTS.search(sentence.lower):
        return None
    clause = next((part for part in _CLAUSE_END.split(sentence.lower) if re.search(_CITIZEN, part)), "")
    if _WAIVED.search(clause) or _is_a_wish(clause, "citizen"):
        return False
    if not (_CITIZENS_ONLY.search(clause) or (in_title and re.search(r"u\.?s\.? citizen", clause))):
        return None
    if _OTHERS_TOO.search(sentence.lower) and not _ONLY_CITIZENS.search(sentence.lower):
        return False
    return None if _ONLY_PERHAPS.search(clause) else not sentence.is_optional()


def _clearance(sentence: Sentence, in_title: bool) -> bool | None:
    clauses = [clause for clause in _CLAUSE_END.split(sentence.lower) if _CLEARANCE.search(clause)]
    if not clauses:
        return None
    if _LATER.search(sentence.lower) and not _ONLY_PERHAPS.search(sentence.lower):
        return not sentence.is_optional()
    if _WAIVED.search(clauses[0]) or _is_a_wish(clauses[0], "clearance"):
        return False
    if _ONLY_PERHAPS.search(clauses[0]) or not (in_title or _CLEARANCE_ASKED.search(clauses[0])):
        return None
    return not sentence.is_optional()


def _is_a_wish(clause: str, subject: str) -> bool:
    """Whether "preferred" is said of the subject, and not of an extra as in "Secret clearance (TS preferred)"."""
    wish = OPTIONAL.search(clause)
    if wish is None:
        return False
    before = clause[: wish.start()]
    return not (subject in before and re.search(r"\b(?:required|must)\b|\(\w[^)]*$", before))
