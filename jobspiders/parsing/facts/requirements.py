"""Finds the sentences of a posting that hold a key word, and tells a wish from a requirement."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from jobspiders.parsing.facts.clauses import NEGATION
from jobspiders.parsing.text import Prose

OPTIONAL = re.compile(
    r"""\b(?:prefer(?:red|ence)?|nice[- ]to[- ]have|a\ (?:\w+\ )?(?:plus|bonus)|bonus(?:\ points|:|\ if)
        |desir(?:ed|able)
        |beneficial|advantage(?:ous)?|an\ asset|helpful|optional|ideally|wünschenswert|von\ vorteil|idealerweise
        |un\ plus
        |un\ atout|idéalement|souhaitée?s?|appréciée?s?)\b""",
    re.X,
)
_OPTIONAL_HEADING = re.compile(
    r"""\W*(?:(?:additional|other|highly|strongly|what's|it's|it\ would\ be|would\ be|would\ also\ be)\ )?(?:an?\ )?
        (?:preferred|preferences|nice\W(?:to\Whave|if)|good\Wto\Whave|bonus|desir(?:ed|able)|plus(?:es)?\b
          |extra\ (?:credit|points)
          |even\ better|great\ if|(?:ways|how)\ to\ stand\ out|wünschenswert|von\ vorteil|atouts)[^:\d]*:?\W*$""",
    re.X,
)
_HEADING = re.compile(
    r""".*:$|\W*(?:\w+\ )?(?:requirements|qualifications|benefits|compensation|eligibility|responsibilities
        |information)\W*$
      |\W*(?:about|what|who|why|you(?:['’]ll|\ will)\ (?:thrive|need|bring)|must|required|minimum\ (?:req|qual)|itar
        |export|security\ clearance$|perks|salary
        |(?:dein|ihr|votre)\ profil)""",
    re.X,
)
_ANSWER = re.compile(r"\s?(yes|no|none|not (?:available|required))\.?$", re.M)
_BINDING = re.compile(r"\b(?:must|required|requires)\b")
_CONDITIONAL = re.compile(
    r"""\b(?:may|might|could)\b(?!\ (?:only|not\ start|apply|be\ considered))|\bggf|gegebenenfalls|differential
      |\b(?:if|as|where|when)\ (?:required|needed|necessary|applicable)|\bif\ you\b|\bthose\ with""",
    re.X,
)
_WAIVED = re.compile(
    rf"""{NEGATION}\ (?:\w+\ ){{0,2}}(?:requir|need|ask|insist|expect|limited|restricted|necessa|mandatory|essential
            |have\ to|a\ must
        |erforderlich|notwendig
        |requis|nécessaire)
       |(?:^\W*|[,(]\ ?|\band\ )(?:no|keine|aucune)\ (?:[\w./-]+\ ){{0,3}}(?:clearance|citizenship|sicherheit|habilit)
       |:\ ?(?:none|no|n/a|not\ applicable)\W*$|with\ or\ without""",
    re.X,
)
_LONGEST_HEADING, _LONGEST_LIST = 70, 1200


class Sentence(NamedTuple):
    prose: Prose
    start: int
    text: str
    lower: str

    def is_optional(self) -> bool:
        """Whether it stands under a heading such as "Nice to have", and does not insist by itself."""
        lines = self.prose.lower[max(0, self.start - _LONGEST_LIST) : self.start].split("\n")
        for line in reversed(lines[:-1]):
            if len(line) <= _LONGEST_HEADING:
                if _OPTIONAL_HEADING.match(line.replace("’", "'")):
                    return not _BINDING.search(self.lower)
                if _HEADING.match(line):
                    break
        return False

    def following(self) -> str:
        """Return the next sentence in lower case, or "" at the end of the text."""
        start = self.prose.sentence_span(self.start)[1] + 1
        return sentence_at(self.prose, start)[0].lower if start < len(self.prose.text) else ""


def sentences_with(prose: Prose, key_words: Iterable[str]) -> Iterator[Sentence]:
    """Each distinct sentence that holds one of the lower-case key words."""
    seen = set()
    for word in key_words:
        position = prose.find(word)
        while position >= 0:
            sentence, end = sentence_at(prose, position)
            if sentence.lower not in seen:
                seen.add(sentence.lower)
                yield sentence
            position = prose.find(word, end)


def sentence_at(prose: Prose, position: int) -> tuple[Sentence, int]:
    """The sentence around a position, and where it ends. A form's label takes in the answer that follows it."""
    start, end = prose.sentence_span(position)
    if answer := _ANSWER.match(prose.lower, end):
        text = f"{prose.text[start:end].strip().rstrip(':?')}: {prose.text[answer.start(1) : answer.end(1)]}"
        return Sentence(prose, start, text, text.lower()), end
    lower = prose.lower[start:end].strip().replace("’", "'")
    return Sentence(prose, start, prose.text[start:end].strip(), lower), max(end, position + 1)


def is_conditional(clause: str) -> bool:
    """Return whether a requirement holds only perhaps, as in "may be required"."""
    return bool(_CONDITIONAL.search(clause))


def is_waived(clause: str) -> bool:
    """Return whether the clause says that something is not required."""
    return bool(_WAIVED.search(clause))


def is_a_wish(clause: str, subject: str) -> bool:
    """Return whether "preferred" is said of `subject`, and not of an extra as in "Secret clearance (TS preferred)"."""
    wish = OPTIONAL.search(clause)
    if wish is None:
        return False
    before = clause[: wish.start()]
    return not (subject in before and re.search(r"\b(?:required|must)\b|\(\w[^)]*$", before))
