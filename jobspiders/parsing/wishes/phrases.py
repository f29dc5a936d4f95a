"""Splits the words that are left of a sentence into phrases, and notes how each is introduced."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Literal

from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.titles.words import is_job_noun
from jobspiders.parsing.wishes.meanings import Meanings
from jobspiders.parsing.wishes.text import AND, NEGATION, OR, Sentence, fold, phrase
from jobspiders.patterns import lazy_compile

# How the words before a phrase introduce it.
Cue = Literal["plain", "sought", "change", "current", "past", "field", "detail", "employer", "negated", "unclear"]

_CUES: dict[Cue, re.Pattern[str]] = {
    "change": phrase(
        r"""(?:mov|switch|transition|pivot|break|get|go|chang)\w*(?: careers?)? (?:in)?to|career change(?:r)?
        (?: (?:in)?to)?|becom(?:e|ing)|retrain\w* as|aspiring|quereinst\w+(?: als| in)?
        |reconversion(?: en| vers| comme)?"""
    ),
    "sought": phrase(
        r"""(?:look|search|hunt)(?:ing)? (?:for|to)|seek(?:s|ing)?|want(?:s|ing)?|needs?|would (?:like|love)
        |i'd (?:like|love)|hoping (?:for|to)|interested in|find me|show me|(?:work(?:ing)? )?as(?= an? )
        |suche|sucht|mochte|als|(?:re)?cherche|en tant que|comme|busco|busca|buscando|quiero|como"""
    ),
    "past": phrase(
        r"former(?:ly)?|ex|previously|(?:was|worked as|used to be)|ehemalige?r?|ancien(?:ne)?|background in"
    ),
    "current": phrase(r"i am|i'?m|i'?ve been|currently|i work as|ich bin|bin|je suis|soy"),
    "employer": phrase(r"at|bei|chez"),
    "field": phrase(r"in|im|within|bereich|en|dans"),
    "detail": phrase(
        r"""with|using|for|on|that|which|who|where|doing|focus(?:ed|ing)?(?: on)?|speciali[sz]\w+ in|knows?
        |have|has|like|love|ideally|preferably|prefer|open to|from|mit|fur|gerne?
        |am liebsten|avec|pour|con|para"""
    ),
    "negated": NEGATION,
}
# The vowel signs of Indian and South-East Asian scripts are not word characters to Python.
_TOKEN = lazy_compile(r"\.net\b|\w[\w\u0900-\u0eff]*(?:[&.*:']\w+)*[+#]*(?:/-?in\b|\(e\))?|\0+|[^\w\s]")
_ELISION = lazy_compile(r"\b[dlj]'(?=\w)")
_JOINS = lazy_compile(rf"{OR}|{AND}|/")
_FILLER = word_set(
    """we we're it's he she they you ab gelernter gelernte ausgebildeter ausgebildete month somewhere week soon now asap
    a an the i me my am is are be been it its this to of as any some all anything something someone either both
    also just only really very please thanks hi hello new next good great job jobs role roles position positions
    work working opening openings vacancy vacancies opportunity opportunities career gig gigs employment level
    levels based can could do done must should will would get find show search looking hiring wanted needed
    required fine ok okay but so if there here student students experience things kind sort type more pure
    purely live year years near around posted stuff i'd i'll i've don't want company employer employers offers
    offer provide provides pays paying ideally ich eine einen ein einer einem der die das den dem stelle stellen
    arbeit arbeiten anstellung bitte nur neue neuen aber auch von zu studentin gesucht je un une le la les de du
    des d l j poste emploi travail mais uniquement etudiant etudiante yo una el los las del trabajo empleo
    puesto trabajar pero solo estudiante"""
)
_JOB_WORDS = word_set("job jobs role roles position positions")
_TITLE_WORDS = word_set("level career employment student search company experience work")


@dataclass
class Phrase:
    """Words that stand together, such as "data engineer". Those of one `clause` are joined by "or" or "and"."""

    cue: Cue
    clause: int
    spans: list[tuple[int, int]] = field(default_factory=list)
    has_article: bool = False
    follows_and: bool = False
    text: str = ""


def split_phrases(
    sentence: Sentence, occupations: Occupations, skills: Collection[str], meanings: Meanings
) -> list[Phrase]:
    """Return the phrases in the rest of the sentence, without filler words. `skills` are the words that name one."""
    return [each for each in _phrases(sentence, skills, meanings) if _trim(each, sentence, occupations)]


def _phrases(sentence: Sentence, skills: Collection[str], meanings: Meanings) -> Iterator[Phrase]:
    """Split the remaining words at punctuation, conjunctions, cues and the phrases that have been read."""
    rest = _ELISION.sub(lambda elision: elision[0][0] + " ", sentence.rest)
    # A known title or skill is never split: "health and safety officer", "Ruby on Rails".
    titles = [range(found.start + 1, found.end - 1) for found in meanings.titles_in(rest)]
    names = [range(at + 1, at + len(skill) - 1) for skill in skills if (at := rest.find(fold(skill))) >= 0]
    current, position = Phrase("plain", 0), 0
    while token := _TOKEN.search(rest, position):
        start, position = token.span()
        is_inside = any(start in title for title in titles + names)
        is_hyphenated = sentence.text[start - 1 : start] == "-" and sentence.text[start - 2 : start - 1].isalpha()
        is_hyphenated |= sentence.text[position : position + 1] == "-" and token[0] not in ("non", "no", "ex")
        cue = next(((cue, found) for cue, pattern in _CUES.items() if (found := pattern.match(rest, start))), None)
        is_name = token[0] == "non" and rest.startswith(" profit", position)
        if is_inside or is_name or (is_hyphenated and token[0].isalpha()):
            current.spans.append(token.span())
        elif cue:
            yield current
            position = cue[1].end()
            is_empty = all(rest[a:b] in _FILLER for a, b in current.spans)
            keeps_cue = is_empty and current.cue in ("negated", "change") and not cue[1][0].startswith("ideal")
            current = Phrase(current.cue if keeps_cue else cue[0], current.clause + 1)
        elif token[0].endswith("ing") and any(title.stop + 2 == start for title in titles) and _is_gerund(token, rest):
            yield current  # "account executive selling software"
            current = Phrase("detail", current.clause + 1, [token.span()])
        elif token[0] in _JOB_WORDS and current.spans and rest[slice(*current.spans[-1])] not in _FILLER:
            if not re.match(rf" (?:{OR}|{AND}) |/", rest[position:]):  # the role ends here: "zookeeper job outdoors"
                yield current
                current = Phrase("detail", current.clause + 1)
        elif _JOINS.fullmatch(token[0]) and sentence.text[start:position] != "OR":
            yield current
            current = Phrase(current.cue, current.clause, follows_and=bool(re.fullmatch(AND, token[0])))
        elif token[0] in ("but", "aber", "mais", "pero", "i") or not (token[0][0].isalnum() or token[0] == ".net"):
            if token[0][0] == "\0" and all(rest[a:b] in _FILLER for a, b in current.spans):
                is_negated = current.cue == "negated" and bool(re.match(rf" {OR} |/", rest[position:]))
                keeps_cue = current.cue in ("sought", "change", "current", "past") or is_negated
                current = Phrase(current.cue if keeps_cue else "plain", current.clause)
            elif token[0] not in "\"“”„«»'":
                yield current
                current = Phrase("plain", current.clause + 1)
        else:
            current.spans.append(token.span())
    yield current


def _is_gerund(token: re.Match[str], rest: str) -> bool:
    following = re.match(r" (\w+)", rest[token.end() :])
    return bool(following and not is_job_noun(following[1])) and is_job_noun(rest[: token.start()].split()[-1])


def _trim(found: Phrase, sentence: Sentence, occupations: Occupations) -> bool:
    """Drop the filler words around a phrase, and set its text. Return whether anything is left."""
    spans = found.spans

    def is_filler(span: tuple[int, int]) -> bool:
        word = sentence.text[slice(*span)]
        return sentence.folded[slice(*span)] in _FILLER and word != "IT"

    def text() -> str:
        return sentence.text[spans[0][0] : spans[-1][1]]

    def is_in_title(span: tuple[int, int]) -> bool:
        """Return whether the filler word is part of a title, as in "level designer" and "social work"."""
        if len(spans) < 2 or sentence.folded[slice(*span)] not in _TITLE_WORDS:
            return False
        if span == spans[0]:
            following = sentence.folded[slice(*spans[1])]
            return is_job_noun(following) or (following.isdigit() and len(spans) > 2)
        return bool(occupations.named(text()) or occupations.named(f"{text()}er"))

    while spans and is_filler(spans[0]) and not is_in_title(spans[0]):
        found.has_article |= sentence.folded[slice(*spans.pop(0))] in ("a", "an", "einem", "einer", "une", "un", "una")
    while spans and is_filler(spans[-1]) and not is_in_title(spans[-1]):
        spans.pop()
    found.text = text() if spans else ""
    return any(map(str.isalpha, found.text))
