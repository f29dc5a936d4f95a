"""Split a sentence into clauses, tell whom each is about, and reduce it to the classes of its words.

A reader matches a few sentence patterns against those classes, so that one pattern covers many wordings.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from jobspiders.patterns import lazy_compile

NEGATION = r"(?:\b(?:not|no|never|cannot|unable|ineligible|neither|nor|kein\w*|nicht|pas|aucune?)\b|n't\b)"
ROLES = r"(?:roles?|positions?|jobs?|openings?|opportunit(?:y|ies)|vacanc(?:y|ies)|projects?|contracts?|programs?)"

_CLAUSE_END = lazy_compile(
    r""";|\ [–—]\ (?=we\b|you\b|this\b)|,?\ \b(?:but|however|although|though|while|whereas|aber|jedoch|mais|pero)\b
        (?!\ (?:is\ )?not\b)
      |,?\ (?:and|so|as|because|since)(?=\ (?:we|this\ one)\b)|,(?=\ this\ (?:one|role|position|job)\b)
      |(?<=ed|le)\ and(?=(?:\ [\w-]+){1,3}\ (?:is|are|will|can)\b)""",
    re.X,
)
_THIS_JOB = lazy_compile(rf"\bthis (?:[\w-]+ ){{0,2}}?(?:{ROLES}|internship|one)\b")
_OTHER_SUBJECT = lazy_compile(
    rf"""\b(?:some|certain|many|most|several|other|a\ few|future|select|unlike)\ (?:of\ )?(?:our\ |the\ )?
            (?:[\w-]+\ ){{0,2}}?(?:{ROLES}|teams|companies|employers|firms|contractors)\b(?<=s)
       |^\W*(?:for\ |only\ )?(?:(?!all|these)[\w.-]+\ ){{0,2}}(?:roles|positions|jobs|projects)
            \ (?:that|which|in|on|at|with|below|above|requir\w+|supporting|need|are\ (?:limited|restricted))\b
       |\bonly\ (?:for|in|on)\ (?:(?!these)[\w.-]+\ ){{0,2}}(?:roles|positions|jobs|projects)\b
       |\b(?:in\ the\ past|previously|used\ to|last\ year|until\ recently)\b|^\W*we\ were\b
       |\b(?:for|to\ (?:receive|join|claim))\ (?:the|an?|our)\ (?:[\w-]+\ ){{0,2}}
            (?:bonus|benefit|plan|scholarship|grant|loan|stipend|scheme|account|award)\b""",
    re.X,
)
_OTHER_PEOPLE = lazy_compile(
    r"""^\W*(?:(?:many|most|some|all|half|several|a\ third|\d+%)\ of\ )?
            (?:(?:our|the)\ )?(?:[\w-]+\ )??(?:customers|clients|users|partners|patients|residents\ we|founders?
            |colleagues|teams?(?!\ members?\ must)|(?<=our\ )(?:people|staff|engineers|employees|product|platform
            |app))\b
            (?!.*\b(?:you\ (?:must|will|need|to)|candidates?|applicants?|sponsor)\b)(?!\ (?:requires?
            |mandates?)\ (?!.*\btheir\b))
       |\b(?:their|its)\ (?:own\ )?(?:staff|employees|people)\b""",
    re.X,
)
_DUTY = lazy_compile(
    r"""^\W*(?:(?:you(?:'ll|\ will)?|to)\ )?(?:(?:also|help)\ )?
            (?:manag|coordinat|administer|overs|track|process|advis|own|recruit|sourc|screen|verify|handl|guid|prepar)
            (?:e|es|ing|s|ee|eeing)?\b
       |^\W*(?:you(?:'ll|\ will)\ )(?:help|support|assist|work\ with|place|build)\b
       |\b(?:experience|knowledge|familiar\w*|understanding|expertise)\ (?:with|of|in|\w+ing)\b
            (?!.*\b(?:we|without|must|and\ an?\ (?:active|current))\b)""",
    re.X,
)
_SUBJECT = lazy_compile(
    r"""(?P<subject>[^,:(]*?)\b(?:must|is|are|will|shall|should|needs?|requires?|holds?|held|have|has|can
            |possess\w*)\b""",
    re.X,
)
_APPLICANT_OR_JOB = lazy_compile(
    rf"""\b(?:(?<![a-z]s\ )you(?!r\ (?:manager|mentor|lead|colleague|team))\w*|candidates?|applicants?
          |incumbents?|employees?|individuals?|hires?|persons?
            |personnel|any?one|someone
          |interns?|{ROLES}|internship|work|employment|offer|laws?|regulations?|rules|government|access|eligib\w+|ability|willing\w*|able
          |citizen\w*|national\w*|residen\w+|status|card|clearances?|secret|sci|vetting|active|currently|and|or|to)\b
       |^\W*(?:we|it|this|also)(?:\ \w+)?\W*$|^\W*$""",
    re.X,
)
_WORD = r"[\w'][\w'./-]*"


def split_clauses(sentence: str) -> list[str]:
    """Return the independent statements of a lower-case sentence."""
    return _CLAUSE_END.split(sentence)


@lru_cache(maxsize=4096)  # an employer repeats its sentences from posting to posting
def clauses_about_the_job(sentence: str) -> tuple[str, ...]:
    """Return the clauses that state terms of the advertised job.

    Questions, the job's duties, and statements about other jobs, other people, a benefit or the past are left out.
    """
    is_question = sentence.rstrip("*) ").endswith("?")
    return () if is_question else tuple(filter(_is_about_the_job, split_clauses(sentence)))


def _is_about_the_job(clause: str) -> bool:
    is_about_others = _OTHER_SUBJECT.search(clause) or _OTHER_PEOPLE.search(clause)
    return (not is_about_others or names_this_job(clause)) and not _DUTY.search(clause)


def binds_the_applicant(clause: str) -> bool:
    """Return whether the subject of a requirement is the applicant, the job or the required thing, or is left out."""
    found = _SUBJECT.search(clause)
    if found is None or (found[0].endswith("must") and re.match(r"\W*the .*[^s] $", found["subject"])):
        return True
    return bool(_APPLICANT_OR_JOB.search(found["subject"]))


def names_this_job(clause: str) -> bool:
    """Return whether the clause says "this role" or the like."""
    return bool(_THIS_JOB.search(clause))


class WordClasses:
    """Rewrites a clause as the names of its words' classes, such as "WE NOT _ GIVE VISA ".

    Each class is a verbose regular expression, and the first that matches wins. Any other word becomes "_".
    """

    def __init__(self, classes: Mapping[str, str]) -> None:
        named = "|".join(f"(?P<{name}>{pattern})" for name, pattern in classes.items())
        self._words = lazy_compile(rf"(?:{named})(?![\w'])|(?P<COMMA>,)|(?P<COLON>:|\ [-–—]\ )|{_WORD}", re.X)
        self.of = lru_cache(maxsize=4096)(self._rewrite)  # an employer repeats its sentences from posting to posting

    def _rewrite(self, clause: str) -> str:
        return "".join(f"{word.lastgroup or '_'} " for word in self._words.finditer(clause))


def gap(max_words: int, *classes: str) -> str:
    """Return a pattern for up to `max_words` words that have no class, or one of `classes`."""
    return f"(?:(?:{'|'.join(('_', *classes))}) ){{0,{max_words}}}"
