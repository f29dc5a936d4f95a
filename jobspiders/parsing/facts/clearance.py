"""Read whether a job requires a security clearance."""

import re

from jobspiders.parsing.facts.clauses import binds_the_applicant, clauses_about_the_job
from jobspiders.parsing.facts.requirements import is_conditional, is_only_preferred, is_optional, is_waived
from jobspiders.parsing.sentences import Keywords, Sentence
from jobspiders.patterns import lazy_compile

KEYWORDS = Keywords(
    "cleara",
    "cleared",
    "secret",
    "/sci",
    "vetting",
    "nv1",
    "nv2",
    "reliability status",
    "c trust",
    "sicherheitsü",
    "habilit",
)

_CLEARANCE = lazy_compile(
    r"""(?:security|secret|\bts|\bsci|\bdod|\bdoe|government|federal|\bsc|\bdv|\bctc|\bnv[12]|baseline|trust|\b[ql]
        |active|nato)\)?
        [-\ ](?:level\ )?clear(?:ance|ed)
      |\bts\ ?/\ ?sci\b|top[- ]secret(?!\ (?:project|product|recipe|mission|data|info|network|environ|workload))
      |\b(?:active|current|interim|dod)\ secret\b|\bnv[12]\b|reliability\ status
      |(?:developed|\bsc|\bdv)\ vetting|clearable
      |public\ trust\ (?:position|determ|backg)
      |(?:obtain|maintain|hold|requires?)\ an?\ (?:clearance|public\ trust)
      |^\W*(?:minimum\ |no\ )?clearance(?:\ (?:level|required|elig|is)|:)
      |sicherheitsüberprüfung|habilit\w+\ (?:au\ )?(?:secret|défense|confidentiel|de\ sécurité)""",
    re.X,
)
_ASKED_FOR = lazy_compile(
    r"""\b(?:must|requir\w+|need\w*|mandatory|essential|able|ability|eligib\w+|willing\w*|obtain\w*|holds?|holding
        |possess\w*|active
        |current\w*|have|subject\ to|contingent|condition\w*|undergo|bereitschaft|erforderlich|voraussetzung|requise
        |nécessaire|devrez)\b
      |^\W*(?:an?\ )?(?:u\.?s\.?\ |dod\ |uk\ )?(?:top[- ]secret|secret|ts\b|sc\b|dv\b)|clearance(?:\ level)?:\ ?\w
      |habilitable""",
    re.X,
)
_TO_BE_OBTAINED = lazy_compile(
    r"\b(?:must|required to|need to) (?:\w+ ){0,5}(?:obtain|get|gain)|\b(?:eligibility|ability) .{0,30}is required"
)


def requires_clearance(sentence: Sentence, *, in_title: bool) -> bool | None:
    """Return whether the sentence requires a clearance or waives it, or None if it does neither."""
    clauses = clauses_about_the_job(sentence.lower)
    clause = next((clause for clause in clauses if _CLEARANCE.search(clause)), None)
    if clause is None or "customs" in clause or re.search(r"facility (?:\w+ )?clearance", clause):
        return None
    if any(map(_TO_BE_OBTAINED.search, clauses)) and not is_conditional(sentence.lower):
        return not is_optional(sentence)
    if is_waived(clause) or is_only_preferred(clause, "clearance"):
        return False
    if is_conditional(clause) or not binds_the_applicant(clause) or not (in_title or _ASKED_FOR.search(clause)):
        return None
    return not is_optional(sentence)
