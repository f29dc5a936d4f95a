"""Finds the sentences in which a posting says what it asks of an applicant."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from jobspiders.parsing.facts.requirements import is_optional, is_waived
from jobspiders.parsing.sentences import sentence_at
from jobspiders.parsing.text import Prose, html_to_text
from jobspiders.patterns import lazy_compile

MAX_TEXT_LENGTH, MAX_HEADING_WORDS = 40_000, 8
_LIST_ITEM = lazy_compile(r"<li\b[^<>]*>", re.I)
_BULLET = lazy_compile(r"[-–•*·●] ?\S")
_ENDS_SENTENCE = lazy_compile(r"[.!]$")
_ASKING_HEADING = lazy_compile(
    r"""requirement|qualifi[ck]ation|skills|\bexperience|education|licen[sc]|certifications|credentials|must.have
      |nice.to.have|preferred|desired|desirable|essential\ criteria|bonus\ (?:points|if)|about\ you|who\ you\ are
      |you(?:'ll|\ will|\ should)?\ (?:need|bring|have)|looking\ for|ideal\ candidate|good\ fit
        |your\ (?:profile|background)
      |what\ it\ takes|^\W*required|profil\b|anforderung|mitbring|bringst\ du|bringen\ sie|compétences|requisitos""",
    re.X,
)
_OTHER_HEADING = lazy_compile(
    r"""responsibilit|duties|functions|benefits|perks|compensation|salary|\bpay\b|we\ offer|^\W*about\b
        |^\W*why\b|summary
      |overview|you(?:'ll|\ will)\ (?:do|be|get)|the\ role|who\ we\ are|\bour\b|equal\ |schedule|location
        |physical|process
      |working\ conditions|additional\ information|how\ to\ apply|in\ it\ for|aufgaben|wir\ bieten|bieten\ wir|über\ uns
      |erwartet|opportunities|growth|missions|avantages|ofrecemos""",
    re.X,
)
_ASKS = lazy_compile(
    r"""\b(?:must\ (?:have|hold|possess|be\ (?:licensed|certified|registered|fluent))|required
        |(?:role|position|job)\ requires|(?<!if\ )you\ (?:have|hold|bring)
      |(?:you'll|you\ will|^\W*you)\ need|(?:is|are)\ (?:a\ plus|preferred|essential|a\ must)
        |years?'?\ (?:of\ )?(?:\w+\ ){0,3}experience
      |(?:valid|current|active)\ (?:\S+\ ){0,4}(?:licen[sc]e|certific)|erforderlich|vorausgesetzt|requise?)""",
    re.X,
)
_NOT_OF_THE_APPLICANT = lazy_compile(
    r"""equal\ (?:employment\ )?opportunit|accommodation|\bsalary|compensation|pay\ range
        |\bbenefits\ (?:include|package)
      |disclaimer|assistance\ (?:is\ )?available|financial\ support|paid\ time
      |wir\ bieten|urlaub|reimburs|privacy|by\ law|e-verify|\bwe\ (?:have|offer|encourage|believe|value
        |are\ (?!looking|seeking))
        |[$€£]\ ?\d""",
    re.X,
)
# The employer's closing words often follow the requirements with no heading between them.
_CLOSING_WORDS = lazy_compile(
    r"""^\W*(?:apply\ (?:now|today|with|here|online)|learn\ more|check\ out|contact\ us|join\ us|working\ at\b
        |we\ (?:look\ forward|welcome|understand|provide|offer|know|do\ not\ discriminate|thank)|[\#]\w\w-)
      |equal\ (?:employment\ )?opportunity\ employer|consider\w*\ (?:\w+\ ){0,3}qualified
      |without\ regard\ to
      |(?:this|your)\ application\b(?!\ (?:security|development))|application\ (?:window|deadline|process)
      |(?:offers?|eligible\ for|enjoy)\ (?:\S+\ ){0,3}(?:benefits|perks)|look\ forward\ to
      |(?:base\ pay|salary|ote)\ range
      |(?:meet|check|tick)\ (?:all|every)\ (?:\w+\ ){0,3}(?:qualification|requirement|box)|reach\ out\ to\ (?:us|our)
      |general\ nature\ and\ level|freuen\ uns\ auf""",
    re.X,
)
_QUALIFICATION = lazy_compile(
    r"""^\W*(?:\S+\ ){0,4}(?:experience|familiar|proficien|knowledge|understanding|ability|degree|training|skills|fluen
      |licen[sc]|certifi|erfahrung|kenntnis)""",
    re.X,
)
_OF_A_PERSON = lazy_compile(
    r"""\b(?:years?|track\ record|background|expertise|bachelor|master's|ph\.?d|proven|demonstrated
      |strong|excellent|able\ to|comfort\w*|passion\w*|willing\w*|mindset|a\ plus|you(?:'re|'ve|\ are|\ have))\b""",
    re.X,
)
_OFFER_OR_NOTICE = lazy_compile(
    r"""^\W*(?:please\ (?!include|provide|submit)|if\ you\ have\ (?:any|already)
        |(?:we|our)\b(?!.*\b(?:need|look|seek|requir|expect|prefer|want|you)))
      |\bpto\b|\b401\(?k|stipend|parental\ leave|vacation\ (?:policy|days)|(?:health|dental|vision)\ insurance\W*$
      |https?://|\w@\w""",
    re.X,
)


class Demand(NamedTuple):
    """A sentence that asks something of the applicant."""

    text: str
    is_optional: bool  # by the heading above it


def text_with_bullets(markup: str) -> str:
    """Return a description's text with a bullet before each list item, which tells a list from the prose around it."""
    return html_to_text(_LIST_ITEM.sub("<li>• ", markup[: 10 * MAX_TEXT_LENGTH])).replace("•\n", "• ")


def demands_in(text: str) -> Iterator[Demand]:
    """Yield every sentence under a heading such as "Requirements", and elsewhere those that ask for something.

    Where such a section has a list, only the list counts whole. Its paragraphs are often about the employer.
    """
    prose, start = Prose(text[:MAX_TEXT_LENGTH]), 0
    is_asking = is_closing = has_list = False
    lines = prose.lower.replace("’", "'").split("\n")
    for number, line in enumerate(lines):
        position, end, start = start, start + len(line), start + len(line) + 1
        is_item = bool(_BULLET.match(line))
        items = [] if is_item else list(takewhile(_BULLET.match, islice(lines, number + 1, None)))
        asks = None if is_item and not line.endswith(":") else _heading_asks(line, prose.text[position:end])
        if asks is not None:
            is_asking, is_closing, has_list = asks, False, False
            continue
        if items:
            is_asking, is_closing = _list_asks(line, items, is_asking=is_asking, is_first=not has_list), False
        has_list |= is_item or bool(items)
        if line.endswith(("?", ":") if items or not is_item else "?") or (items and not _ENDS_SENTENCE.search(line)):
            continue  # a heading
        while position < end:
            sentence = sentence_at(prose, position)
            is_repeated = sentence.start < position - 2  # a very long sentence is cut off, and then found again
            position = max(sentence.end, position) + 1
            if _CLOSING_WORDS.search(sentence.lower):
                is_closing = True
                continue
            is_in_doubt = is_closing or (has_list and not is_item)
            is_listed = is_asking and (not is_in_doubt or _QUALIFICATION.search(sentence.lower))
            is_demand = (is_listed or _ASKS.search(sentence.lower)) and _is_of_the_applicant(sentence.lower)
            if is_demand and not is_repeated and not is_waived(sentence.lower):
                yield Demand(sentence.text.lstrip("-–•*·● "), is_optional(sentence))


def _list_asks(line: str, items: list[str], *, is_asking: bool, is_first: bool) -> bool:
    """Return whether a list holds requirements, if the line before it is no known heading."""
    if is_asking and is_first:
        return True
    share = sum(bool(_QUALIFICATION.search(item) or _OF_A_PERSON.search(item)) for item in items) / len(items)
    is_expected = is_asking or (len(line.split()) <= 2 * MAX_HEADING_WORDS and _ASKING_HEADING.search(line))
    return share >= (0.25 if is_expected else 0.7)


def _is_of_the_applicant(lower: str) -> bool:
    return not (_NOT_OF_THE_APPLICANT.search(lower) or _OFFER_OR_NOTICE.search(lower))


def _heading_asks(lower: str, written: str) -> bool | None:
    """Return whether a heading opens a list of requirements, or None if the line is no heading."""
    words = re.findall(r"[^\W\d_]+", lower)
    is_marked = lower.rstrip().endswith((":", "?", "…", "..."))
    if not words or len(words) > MAX_HEADING_WORDS * (2 if is_marked else 1):
        return None
    if is_marked or (written.isupper() and len(words) > 1):
        if _ASKING_HEADING.search(lower) and "physical" not in lower:
            return True if is_marked or _is_bare(lower) else None
        return False if _OTHER_HEADING.search(lower) else None
    if _ASKING_HEADING.search(lower) and _is_bare(lower):
        return True
    is_title = written.istitle() or len(words) <= 2 or lower.startswith(("what ", "about ", "why ", "who ", "our "))
    is_title = is_title or "erwartet" in words
    return False if is_title and _OTHER_HEADING.search(lower) and not _ASKING_HEADING.search(lower) else None


def _is_bare(lower: str) -> bool:
    """Return whether a line has only the words of a heading, unlike "Excel skills" or "RN license"."""
    words = r"""(?:requirement|qualifi[ck]ation|skill|experience|education|licen[sc]|certific|credential|abilit
        |competenc
        |profil|anforderung|mitbring|compétence|requisito|recherch|bring)\w*|and|or|job|key|basic|minimum|required|other
        |preferred|desired|desirable|essential|criteria|additional|knowledge|work|position|must|nice|to|haves?
        |bonus|points
        |if|about|you|your|who|what|we|are|re|ll|will|should|need|looking|for|the|ideal|candidate|a|good|fit|be|may|it
        |takes|background|in|table|role|this|technical|dein|ihr|was|du|sie|das|mit|votre|tu|s"""
    return not re.sub(rf"\b(?:{words})\b|[\W_]", "", lower, flags=re.X)
