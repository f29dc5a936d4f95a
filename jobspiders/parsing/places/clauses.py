"""Split a sentence about where a job is done into clauses, and tell whom each is about.

The clauses in `parsing.facts` end at more words, because eligibility rules are often joined by "and" or "so".
"""

import re
from typing import Literal

from jobspiders.parsing.places.names import WORD
from jobspiders.patterns import lazy_compile

MAX_TITLE_LENGTH = 300

JOB = r"(?:role|position|job|opportunity|opening|vacancy|post|internship|contract|stelle|poste|puesto|vaga)"
_CANDIDATE = r"(?:you|candidates?|applicants?|applications|someone|anyone|those|people|folks|individuals?|person|hire)"
THIS_JOB = lazy_compile(
    rf"\b(?:this|the|die|diese|ce|le) (?:[\w-]+ ){{0,2}}{JOB}\b(?<!the opportunity)|^\W*{JOB} (?:is|will|can"
    rf"|requires)\b"
    r"|\bthis is(?:n['’]t| not)? an? "
)
NEGATIVE_WORDS = "not|no|never|cannot|unable|ineligible|nicht|keine?|pas"
NEGATION = lazy_compile(rf"\b(?:{NEGATIVE_WORDS})\b|n['’]t\b")

Subject = Literal["job", "candidate", "other"]

_CLAUSE_END = lazy_compile(r";|,? (?:but|however|although|though|whereas),? (?!not\b|only\b|the [A-Z]|[A-Z])")
# Words that stand between a subject and its verb: "this role [can also be fully] based in".
_AUXILIARY_WORDS = """
    is are be being been will would can could may must should shall need needs needed have has to required expected
    able not do does don doesn isn aren won t ll re s cannot also only who that which currently already either both
    fully full time part 100 entirely a an the physically legally permanently primarily ideally preferably remote
    remotely hybrid on site onsite home work working open limited restricted for and or strictly exclusively eligible
    all any presently
"""
_AUXILIARIES = frozenset(_AUXILIARY_WORDS.split())
_IS_JOB, _IS_CANDIDATE = lazy_compile(rf"{JOB}|it|this"), lazy_compile(_CANDIDATE)
_OPENS_WITH_JOB = lazy_compile(rf"\W*(?:\w+:? ){{0,2}}(?:(?:this|the) (?:[\w-]+ ){{0,3}}{JOB}\b|this is an? )")
_SOUGHT = lazy_compile(r"\b(?:looking for|seeking|hiring|searching for) (?:an? )?(?:[\w/-]+ ){1,5}$")
_MEANT_FOR = lazy_compile(r"\b(?:looking|searching|open|available|is|only|exclusively) for\b")
_WORKED_WITH = lazy_compile(r"\b(?:with|for|support|manage|lead|help|serve|recruit|source|coach)\w* (?:\w+ )?$")


def clauses(sentence: str) -> list[str]:
    """Split a sentence where a negation or a condition stops applying."""
    return [clause.strip() for clause in _CLAUSE_END.split(sentence)]


def subject_of(before: str) -> Subject:
    """Tell whom a verb is about, from the lower-case words of its clause that lead up to it."""
    for word in reversed(list(WORD.finditer(before))):
        if word[0] in _AUXILIARIES:
            continue
        if _IS_JOB.fullmatch(word[0]):
            return "job"
        if _IS_CANDIDATE.fullmatch(word[0]):
            is_object = _WORKED_WITH.search(before, 0, word.start()) and not _MEANT_FOR.search(before)
            return "other" if is_object else "candidate"
        if _SOUGHT.search(before, 0, word.end() + 1):
            return "candidate"
        between = before[word.end() :]
        if (
            _OPENS_WITH_JOB.match(before)
            and " who " not in before
            and re.match(r",? (?:and|or|is|can|will)\b", between)
        ):
            return "job"  # "This role reports to the CTO and is based in"
        # After a label or another clause, as in a list of requirements, the subject is left out.
        return "candidate" if re.match(r" ?[:(–—]| -|(?:,| and) (?:must|need)", between) else "other"
    return "candidate"
