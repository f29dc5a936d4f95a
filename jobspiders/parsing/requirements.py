"""Finds the sentences of a posting that hold a key word, and tells a wish from a requirement."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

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
