"""Recognise a talent pool: a posting that collects applications for later and is not an open job."""

import re
from functools import lru_cache

from jobspiders.items import Fact
from jobspiders.parsing.sentences import Keywords
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles.words import fold, is_job_noun
from jobspiders.patterns import lazy_compile

_OPENINGS = r"(?:opportunit(?:y|ies)|openings?|roles?|positions?|vacanc(?:y|ies)|consideration)"
_POOL = lazy_compile(
    rf"""\b(?:(?:talent|candidate(?!\ pipe)|applicant|bewerber|resume|cv)[- ]?
            (?:pools?|communit(?:y|ies)|network|pipeline|bank)
        | (?<!.)join\ (?:our|the)\ .{{0,40}}(?:network|community|pipeline)(?=\W*$)
        | (?<!.)evergreen(?=\ ?[:|-]) | (?:stay|keep)\ in\ touch
        | (?:future|prospective)\ (?:[\w&]+\ ){{0,3}}?{_OPENINGS} | future\ interest
        | (?:general|open|spontaneous|speculative|unsolicited|initiative)\ (?:applications?|applicants?|apply)
        | general\ (?:interest|consideration|submissions?) | expressions?\ of\ interest
        | (?:express|register)\ (?:your\ )?interest
        | (?:initiativ|blind|spontan)[- ]?bewerbung\w* | candidatures?\ (?:spontanees?|libres?) | open\ sollicitatie
        | candidatura\ e?spontanea | autocandidatura | (?:banco|bolsa|comunidad)\ de\ talentos? | vivier\ de\ \w+
        | spontanansokan
        | (?:don'?t|didn'?t|can'?t|do\ not|cannot)\ (?:see|find)\ [^?]*
        | (?:send|submit|share|drop)\ (?:us\ )?your\ (?:resume|cv)
        | (?<=[(|-])\ ?(?:(?:evergreen|pooling)(?:\ req\w*)?|pipeline\ (?:req\w*|role|posting))(?=\)|$)
      )""",
    re.X,
)
# A pool that is somebody's work, or a word that begins a longer name: "Talent Community Manager", "Open Application
# Platform", "Manager, Talent Pipeline".
_NAME_GOES_ON = lazy_compile(r"[ -]?(?:(?:&|and) )?(\w+)(?: (\w+))?")
_WORK = lazy_compile(
    r"platform|team|program(?:me)?s?|products?|strategy|development|management|operations|support|security"
)
_KEEPS_POOLS = lazy_compile(
    r"(?:recruiter|sourcer|head of|director of|manager of|^(?:senior )?(?:manager|director))\W*$"
)

_THIS = r"\bthis\ (?:(?:job\ )?(?:posting|post|role|position|listing|requisition|ad|advert)\ )?"
_NO_OPENING = lazy_compile(
    rf"""{_THIS}(?:is\ not|isn't|does\ not\ represent)\ (?:for\ |tied\ to\ )?an?\ (?:(?:active|current|currently|open
            |immediate|live|specific),?\ (?:or\ )?)+(?:job\ )?(?:position|role|opening|vacancy)
      | {_THIS}is\ (?:for\ )?(?:an?|our)\ (?:talent\ (?:pool|pipeline|community)|general\ application
            |expression\ of\ interest)
      | \b(?:not|n't)\ (?:(?:currently|actively)\ )*(?:hiring|recruiting)\ for\ this\ (?:\w+\ )?(?:role|position)
            (?!\ (?:in|from|outside|on|through|via|with)\b)""",
    re.X,
)
_STATEMENT_WORDS = Keywords(
    *("is not a", "is not for", "not tied", "not represent", "t an open", "t an active", "t a current"),
    *("talent p", "talent comm", "general appl", "n of interest", "ing for this "),
)


def talent_pool(title: str, prose: Prose) -> Fact[bool] | None:
    """Return the words that show that a posting is a talent pool, from its title or a plain statement in its text."""
    if names_talent_pool(title):
        return Fact(True, title)
    for sentence in _STATEMENT_WORDS.sentences(prose):
        if _NO_OPENING.search(sentence.lower):
            return Fact(True, sentence.text)
    return None


@lru_cache(maxsize=2**14)
def names_talent_pool(title: str) -> bool:
    """Return whether a title, or a term of the user's, names a talent pool."""
    folded = fold(title)
    return any(not _is_part_of_a_job(folded, found) for found in _POOL.finditer(folded))


def _is_part_of_a_job(title: str, found: re.Match[str]) -> bool:
    following = _NAME_GOES_ON.match(title, found.end())
    words = [word for word in following.groups() if word] if following else []
    if words and words[0] not in ("for", "in", "at", "with", "als", "fur", "para"):
        follows_job = "app" in found[0] and any(map(is_job_noun, re.findall(r"\w+", title[: found.start()])))
        names_work = follows_job or _WORK.fullmatch(words[0]) or any(map(is_job_noun, words))
        # Only a pool's name can be a field of work. "Initiativbewerbung Entwickler" is a pool for developers.
        if names_work and found[0].startswith(("talent", "candidate", "open app", "general app", "future")):
            return True
    return found[0].startswith("talent") and bool(_KEEPS_POOLS.search(title, 0, found.start()))
