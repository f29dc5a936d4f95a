"""Sorts the words that are left of a sentence into roles, roles to avoid, employers and the writer's own words."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from jobspiders.parsing.sentence.text import AND, NEGATION, OR, Sentence, fold, phrase
from jobspiders.parsing.sentence.wishes import Wishes
from jobspiders.parsing.titles.occupations import Occupations
from jobspiders.parsing.titles.vocabulary import GENERIC_NOUNS, word_set
from jobspiders.parsing.titles.words import is_job_noun

# How the words before a phrase introduce it.
Cue = Literal["plain", "sought", "change", "current", "past", "field", "detail", "employer", "negated"]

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
_TOKEN = re.compile(r"\.net\b|\w+(?:[&.*:']\w+)*[+#]*(?:/-?in\b|\(e\))?|\0+|[^\w\s]")
_ELISION = re.compile(r"\b[dlj]'(?=\w)")
_GENDERS = phrase(r"\(?[mwfhdx](?:/[mwfhdx]){1,2}\)?")
_NUMBER = phrase(r"[$€£]?\d[\d.,]{2,}\d(?: ?[k%€])?|\d+ ?%|\d+k(?<!401k)(?<!4k)")
_JOINS = re.compile(rf"{OR}|{AND}|/")
_FILLER = word_set(
    """we we're it's he she they you ab gelernter gelernte ausgebildeter ausgebildete month week soon now asap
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
_TITLE_WORDS = word_set("level career employment student search company experience work")
_WORKER = re.compile(r"[a-z]{3,}(?:er|or|ist|ian|smith|wright|man|keeper|eur|euse|ero|era|ista|erin)$")
# After another title, these share its field.
_VAGUE_NOUNS = word_set(
    "engineer developer scientist analyst architect technician coordinator owner manager director lead specialist"
)
_NOT_EMPLOYERS = word_set("home night nights least scale startups startup banks hospitals weekends schools work")


@dataclass
class _Phrase:
    """Words that stand together, such as "data engineer". Those of one `clause` are joined by "or" or "and"."""

    cue: Cue
    clause: int
    spans: list[tuple[int, int]] = field(default_factory=list)
    has_article: bool = False
    follows_and: bool = False
    text: str = ""


def take_roles(sentence: Sentence, wishes: Wishes, occupations: Occupations, skills: Collection[str]) -> None:
    """Read the rest of the sentence. A role need not be a known occupation, if it stands where a role would."""
    list(sentence.take(_GENDERS))
    wishes.not_understood += [f'"{match[0]}": say what the number means' for match, _ in sentence.take(_NUMBER)]
    phrases = [each for each in _phrases(sentence, occupations, skills) if _trim(each, sentence, occupations)]
    _share_nouns(phrases, occupations)
    _continue_negations(phrases, sentence)
    roles = _roles_among(phrases, skills, occupations)
    for each in phrases:
        is_name = not each.has_article and each.text.lower() not in _NOT_EMPLOYERS
        list_start = _first_of(each, phrases).spans[0][0]
        is_employer = is_name and sentence.follows("at|bei|chez" + "|for" * each.text[0].isupper(), list_start)
        if each in roles:
            wishes.roles.append(each.text)
        elif each.cue == "negated" and is_employer and not _names_work(each.text, occupations):
            wishes.exclude_companies.append(each.text)
        elif each.cue == "negated" and (other := _other_work(each.text, [role.text for role in roles], occupations)):
            wishes.exclude_roles.append(other)
        elif each.cue == "negated":
            wishes.avoided_words.append(each.text)
        elif each.cue == "employer" and is_name and not each.text.islower():
            wishes.companies.append(each.text)
        else:
            wishes.own_words.append(each.text)


def _phrases(sentence: Sentence, occupations: Occupations, skills: Collection[str]) -> Iterator[_Phrase]:
    """Split the remaining words at punctuation, conjunctions, cues and the phrases that have been read."""
    rest = _ELISION.sub(lambda elision: elision[0][0] + " ", sentence.rest)
    # A known title or skill is never split: "health and safety officer", "Ruby on Rails".
    titles = [range(found.start + 1, found.end - 1) for found in occupations.in_text(rest, fields=True)]
    names = [range(at + 1, at + len(skill) - 1) for skill in skills if (at := rest.find(fold(skill))) >= 0]
    current, position = _Phrase("plain", 0), 0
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
            current = _Phrase(current.cue if keeps_cue else cue[0], current.clause + 1)
        elif token[0].endswith("ing") and any(title.stop + 2 == start for title in titles) and _is_gerund(token, rest):
            yield current  # "account executive selling software"
            current = _Phrase("detail", current.clause + 1, [token.span()])
        elif _JOINS.fullmatch(token[0]) and sentence.text[start:position] != "OR":
            yield current
            current = _Phrase(current.cue, current.clause, follows_and=bool(re.fullmatch(AND, token[0])))
        elif token[0] in ("but", "aber", "mais", "pero", "i") or not (token[0][0].isalnum() or token[0] == ".net"):
            if token[0][0] == "\0" and all(rest[a:b] in _FILLER for a, b in current.spans):
                is_negated = current.cue == "negated" and bool(re.match(rf" {OR} |/", rest[position:]))
                keeps_cue = current.cue in ("sought", "change", "current", "past") or is_negated
                current = _Phrase(current.cue if keeps_cue else "plain", current.clause)
            elif token[0] not in "\"“”„«»'":
                yield current
                current = _Phrase("plain", current.clause + 1)
        else:
            current.spans.append(token.span())
    yield current


def _is_gerund(token: re.Match[str], rest: str) -> bool:
    following = re.match(r" (\w+)", rest[token.end() :])
    return bool(following and not is_job_noun(following[1])) and is_job_noun(rest[: token.start()].split()[-1])


def _trim(found: _Phrase, sentence: Sentence, occupations: Occupations) -> bool:
    """Drop the filler words around a phrase, and set its text. Return whether anything is left."""
    spans = found.spans

    def is_filler(span: tuple[int, int]) -> bool:
        word = sentence.text[slice(*span)]
        return sentence.folded[slice(*span)] in _FILLER and word != "IT"

    def text() -> str:
        return sentence.text[spans[0][0] : spans[-1][1]]

    def is_in_title(span: tuple[int, int]) -> bool:
        """Return whether the filler word is part of a title, as in "level designer" and "social work"."""
        word = sentence.folded[slice(*span)]
        return len(spans) > 1 and word in _TITLE_WORDS and bool(occupations.named(text()) or occupations.named(f"{text()}er"))

    while spans and is_filler(spans[0]) and not is_in_title(spans[0]):
        found.has_article |= sentence.folded[slice(*spans.pop(0))] in ("a", "an", "einem", "einer", "une", "un", "una")
    while spans and is_filler(spans[-1]) and not is_in_title(spans[-1]):
        spans.pop()
    found.text = text() if spans else ""
    return any(map(str.isalpha, found.text))


def _share_nouns(phrases: list[_Phrase], occupations: Occupations) -> None:
    """Complete the first of "hardware or electrical engineer", and the second of "data engineer or scientist"."""
    for first, second in reversed(list(pairwise(phrases))):
        if first.clause != second.clause or second.has_article:
            continue
        (*field, noun), others = second.text.split(), first.text.split()
        is_whole = any(is_job_noun(word.lower()) for word in others) or _WORKER.match(others[-1].lower())
        if field and is_job_noun(noun.lower()) and not is_whole and not occupations.in_text(first.text):
            first.text = f"{first.text.rstrip('-')} {noun}"
        elif not field and len(others) > 1 and is_job_noun(others[-1].lower()) and noun.lower() in _VAGUE_NOUNS:
            second.text = " ".join([*others[:-1], noun])


def _continue_negations(phrases: list[_Phrase], sentence: Sentence) -> None:
    """Negate a whole list, as in "no frontend, mobile or QA". A comma alone ends a negation."""
    for place, each in enumerate(phrases):
        items = rf"(?:, [\w+#&]+(?: \w+)?)+,? (?:{OR}) [\w+#& ]+"
        if each.cue == "negated" and (listed := re.compile(items).match(sentence.folded, each.spans[-1][1])):
            has_role_before = any(other.cue != "negated" for other in phrases[:place])
            for other in phrases[place + 1 :] if has_role_before else []:
                if other.cue == "plain" and other.spans[0][0] < listed.end():
                    other.cue = "negated"
        elif each.cue == "plain" and sentence.stance(each.spans[0][0], each.spans[-1][1]) == "unwanted":
            each.cue = "negated"


def _roles_among(phrases: list[_Phrase], skills: Collection[str], occupations: Occupations) -> list[_Phrase]:
    """Return the phrases that name the work that is sought, by the strongest evidence that the sentence gives."""

    def with_cues(*cues: Cue) -> list[_Phrase]:
        return [each for each in phrases if each.cue in cues]

    def clauses_of(chosen: list[_Phrase]) -> list[_Phrase]:
        """Return the chosen phrases and their alternatives. "And" may as well go on to another subject."""
        joined = [each for each in phrases if each.clause in {one.clause for one in chosen} and each.cue != "negated"]
        return [each for each in joined if each in chosen or not each.follows_and or is_work(each)]

    def is_title(each: _Phrase) -> bool:
        return _is_title(each.text, occupations)

    def is_work(each: _Phrase) -> bool:
        return _names_work(each.text, occupations)

    if changes := with_cues("change"):
        return clauses_of(changes[:1])
    if sought := [each for each in with_cues("sought") if is_work(each)]:
        later = [each for each in with_cues("plain") if each.clause > sought[0].clause and is_title(each)]
        return clauses_of(sought + later)
    titles = [each for each in with_cues("plain", "current") if is_title(each)]
    first = [each for each in with_cues("plain", "sought", "current") if each.text not in skills][:1]
    if titles:  # an unknown first item of a list is a role too: "farrier, welder or mechanic"
        is_role = bool(first) and first[0].cue != "current" and _WORKER.search(first[0].text.lower())
        return clauses_of(titles + (first if is_role else []))
    fields = [each for each in with_cues("plain", "field", "detail", "current") if is_work(each)]
    if fields and not (first and _WORKER.search(first[0].text.lower())):
        return clauses_of(fields[:1] + [each for each in fields if each.cue == "plain"])
    others = [
        each for each in with_cues("plain") if _WORKER.search(each.text.lower()) and each.text not in skills
    ]
    return clauses_of((with_cues("sought")[:1] or first or with_cues("plain", "field")[:1]) + others)


def _other_work(text: str, roles: list[str], occupations: Occupations) -> str | None:
    """Return the work that negated words name, unless it includes a wanted role. "Frontend" takes the role's noun."""
    own = {each for role in roles for each in occupations.of_title(role)}
    own |= {broader for each in own for broader in occupations.broader(each)}
    if _names_work(text, occupations):
        return text if own.isdisjoint(occupations.of_title(text)) else None
    titles = (f"{text} {role.split()[-1]}" for role in roles)
    return next((title for title in titles if (named := occupations.named(title)) and own.isdisjoint(named)), None)


def _is_title(text: str, occupations: Occupations) -> bool:
    words = re.findall(r"\w+", text.lower())
    return bool(occupations.in_text(text)) or any(is_job_noun(word) and word != "student" for word in words)


def _names_work(text: str, occupations: Occupations) -> bool:
    """Return whether the words name an occupation or its field, such as "recruiter" or "accounting"."""
    return bool(occupations.named(text)) or (_is_title(text, occupations) and text.lower() not in GENERIC_NOUNS)


def _first_of(found: _Phrase, phrases: list[_Phrase]) -> _Phrase:
    return next(each for each in phrases if each.clause == found.clause)
