"""Tell a firm requirement from one that is only preferred, conditional or waived."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jobspiders.parsing.facts.clauses import NEGATION
from jobspiders.parsing.sentences import Sentence
from jobspiders.patterns import lazy_compile

OPTIONAL = lazy_compile(
    r"""\b(?:prefer(?:red|ence)?|nice[- ]to[- ]have|a\ (?:\w+\ )?(?:plus|bonus)|bonus(?:\ points|:|\ if)
        |desir(?:ed|able)
        |beneficial|advantage(?:ous)?|an\ asset|helpful|optional|ideally|wünschenswert|von\ vorteil|idealerweise
        |un\ plus
        |un\ atout|idéalement|souhaitée?s?|appréciée?s?)\b""",
    re.X,
)
_OPTIONAL_HEADING = lazy_compile(
    r"""\W*(?:(?:additional|other|highly|strongly|what's|it's|it\ would\ be|would\ be|would\ also\ be)\ )?(?:an?\ )?
        (?:preferred|preferences|nice\W(?:to\Whave|if)|good\Wto\Whave|bonus|desir(?:ed|able)|plus(?:es)?\b
          |extra\ (?:credit|points)
          |even\ better|great\ if|(?:ways|how)\ to\ stand\ out|wünschenswert|von\ vorteil|atouts)[^:\d]*:?\W*$""",
    re.X,
)
_HEADING = lazy_compile(
    r""".*:$|\W*(?:\w+\ )?(?:requirements|qualifications|benefits|compensation|eligibility|responsibilities
        |information)\W*$
      |\W*(?:about|what|who|why|you(?:['’]ll|\ will)\ (?:thrive|need|bring)|must|required|minimum\ (?:req|qual)|itar
        |export|security\ clearance$|perks|salary
        |(?:dein|ihr|votre)\ profil)""",
    re.X,
)
_BINDING = lazy_compile(r"\b(?:must|required|requires)\b")
_CONDITIONAL = lazy_compile(
    r"""\b(?:may|might|could)\b(?!\ (?:only|not\ start|apply|be\ considered))|\bggf|gegebenenfalls|differential
      |\b(?:if|as|where|when)\ (?:required|needed|necessary|applicable)|\bif\ you\b|\bthose\ with
      |\b(?:opportunity|chance|option)\ to\ (?:obtain|get|gain|earn)""",
    re.X,
)
_WAIVED = lazy_compile(
    rf"""{NEGATION}\ (?:\w+\ ){{0,2}}(?:requir|need|ask|insist|expect|limited|restricted|necessa|mandatory|essential
            |have\ to|a\ must
        |erforderlich|notwendig
        |requis|nécessaire)
       |(?:^\W*|[,(]\ ?|\band\ )(?:no|keine|aucune)\ (?:[\w./-]+\ ){{0,3}}(?:clearance|citizenship|sicherheit|habilit)
       |:\ ?(?:none|no|n/a|not\ applicable)\W*$|with\ or\ without""",
    re.X,
)
_ALSO_OPTIONAL = lazy_compile(
    r"""\b(?:preferabl[ey]|bonus|valued|valuable|appreciated|welcomed?|favou?r\w+|useful|nice|strong\ plus|plus\W*$
        |(?:be|is)\ great|asset|benefit|an\ edge|stand\ out|set\ you\ apart|vorteilhaft|bevorzugt|gerne?|pluspunkt
        |valorable|deseable)\b""",
    re.X,
)
# What follows one of these may be optional while what stands before it is not.
_PART_END = lazy_compile(
    r"[;()|]|\ [-–—]\ |,?\ (?=but\b|ideally|preferably|idealerweise|with\ (?:a\ )?(?:strong\ )?pref)"
)
_BRACKETS = lazy_compile(r"\(([^()]*)\)")
_STATEMENT_END = lazy_compile(
    r"(?:(?<=required)|(?<=essential)|(?<=a must)|(?<=mandatory)|(?<=erforderlich))(?:,| and| und) "
)
_MAX_HEADING_LENGTH, _MAX_LIST_LENGTH = 70, 1200


def is_optional(sentence: Sentence) -> bool:
    """Return whether the sentence is under a heading such as "Nice to have", and does not itself say "must"."""
    lines = sentence.prose.lower[max(0, sentence.start - _MAX_LIST_LENGTH) : sentence.start].split("\n")
    for line in reversed(lines[:-1]):
        if len(line) <= _MAX_HEADING_LENGTH and (is_wish := _heads_wishes(line)) is not None:
            return is_wish and not _BINDING.search(sentence.lower)
    return False


@lru_cache(maxsize=4096)
def _heads_wishes(line: str) -> bool | None:
    """Return whether a heading begins a list of wishes, or None if the line is no heading."""
    if _OPTIONAL_HEADING.match(line.replace("’", "'")):
        return True
    return False if _HEADING.match(line) else None


def firm_parts(sentence: str) -> Iterator[str]:
    """Yield the parts of a lower-case sentence that are not only preferred: "a BS" of "a BS (MS preferred)"."""
    if not _is_wish(sentence):
        yield sentence
        return
    sentence = _BRACKETS.sub(lambda aside: aside[0] if _is_wish(aside[0]) else f"[{aside[1]}]", sentence)
    parts = [part for each in _STATEMENT_END.split(sentence) for part in _PART_END.split(each) if part.strip(" .")]
    if not _is_wish(parts[0]):  # else the rest may continue the wish: "Bonus: French (or Dutch)"
        start = max((place + 1 for place, part in enumerate(parts) if _is_bare_wish(part)), default=0)
        yield from (part for part in parts[start:] if not _is_wish(part))


def _is_wish(words: str) -> bool:
    return bool(OPTIONAL.search(words) or _ALSO_OPTIONAL.search(words))


def _is_bare_wish(words: str) -> bool:
    """Return whether the words only say "is preferred" or the like, and so speak of what stands before them."""
    rest = _ALSO_OPTIONAL.sub("", OPTIONAL.sub("", words))
    return rest != words and not re.sub(r"\b(?:is|are|would|be|a|an|highly|strongly|very|ist|sind)\b|\W", "", rest)


def is_conditional(clause: str) -> bool:
    """Return whether a requirement holds only perhaps, as in "may be required"."""
    return bool(_CONDITIONAL.search(clause))


@lru_cache(maxsize=4096)  # an employer repeats its sentences from posting to posting
def is_waived(clause: str) -> bool:
    """Return whether the clause says that something is not required."""
    return bool(_WAIVED.search(clause))


def is_only_preferred(clause: str, subject: str) -> bool:
    """Return whether "preferred" is said of `subject`, and not of an extra as in "Secret clearance (TS preferred)"."""
    preference = OPTIONAL.search(clause) or _ALSO_OPTIONAL.search(clause)
    if preference is None:
        return False
    before = clause[: preference.start()]
    return not (subject in before and re.search(r"\b(?:required|must)\b|\(\w[^)]*$", before))
