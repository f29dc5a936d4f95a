"""Reads how many years of experience a posting requires."""

import re
from collections.abc import Iterator

from jobspiders.items import Fact
from jobspiders.parsing.requirements import OPTIONAL, Sentence, sentence_at
from jobspiders.parsing.text import Prose

_MOST_YEARS = 20  # more is a company's age
_NUMBER_WORDS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
        "ein zwei drei vier fünf sechs sieben acht neun zehn",
        "un deux trois quatre cinq six sept huit neuf dix",
    )
    for number, word in enumerate(words.split(), 1)
}
_NUMBER = rf"(?:\d\d?(?:[.,]5)?|{'|'.join(_NUMBER_WORDS)})"
_UNIT_WORDS = ("year", "yrs", "jahr", " ans", " años")
_DURATION = re.compile(
    rf"""(?<![\w$€£.,])(?P<least>{_NUMBER})(?:\ \(\d\d?\+?\))?\+?
        (?P<open>\ ?(?:[-–—~/]|to|or|bis|à|a)\ ?{_NUMBER}(?:\ \(\d\d?\))?\ ?\+?|\ ?\+|[- ]plus|\ or\ more|\ oder\ mehr)?
        \ ?(?:years?|yrs?|jahren?|ans|años)\b\+?""",
    re.X,
)
_HAS_NUMBER = re.compile(
    r"[\d+)] ?$|(?:[a-z]e|two|four|six|eight|en|plus|in|ei|ier|nf|chs|cht|un|hn|hr|[uixo][xst]|nq|pt|uf) ?$"
)
_EXPERIENCE = re.compile(r"exp[eé]ri[eé]n|\bexp\b|erfahrung|praxis|background|track record|expertise")
_AT_WORK = re.compile(r"'?s? (?:of |in |as |at |with |on |[a-z]+ing\b|(?:professional|relevant|hands)\b)")
_AT_LEAST = re.compile(
    r"(?:at least|minimum(?: of)?|min\.|mindestens|mind\.|au moins|you(?: have|'ve)(?: spent)?|^\W*) ?$"
)
_OTHER_TIME_BEFORE = re.compile(
    r"""\b(?:up\ to|less\ than|fewer\ than|(?:no|not)\ more\ than|under|max(?:imum|\.)?(?:\ of)?|within|last|past|next
        |first|every
        |after|in|in\ (?:just|only|over)|age[ds]?|bis\ zu|maximal|seit|nach|vor|depuis|moins\ de|jusqu'à)\ (?:just\ )?$
      |(?:\bnot|n't|\bno)\ (?:need|require|have|expect)\w*\ (?:\w+\ ){0,3}$|<\ ?$""",
    re.X,
)
_OTHER_TIME_AFTER = re.compile(
    r"""'?\ (?:old|ago|of\ age|or\ (?:older|less|fewer)|in\ a\ row|alt\b|vest|contract|degree|program|college
        |universit|warranty
        |of\ (?:growth\W*$|service(?!\ \w+\ exp)|employment|tenure|college|universit|stud|undergrad|school|runway
          |history
          |(?:\w+\ )?(?:education|course|residen))
        |(?:of\ )?(?:combined|collective)\ exp(?!.*\b(?:as|in)\b)|d'études|in\ business(?!\ \w)|remaining|max)""",
    re.X,
)
_SOMEONE_ELSE = re.compile(
    r"""\b(?:we(?:'ve|\ have|\ bring|\ are|'re)|our|(?<=\w\ )(?:has|brings)|founders?|founded|team\ (?:of|with)
        |led\ by|backed\ by|built\ on|wir|unser\w*
        |nous|notre|alongside|learn\ from|(?:mentors?|colleagues|veterans|experts|leaders)\ with)\b
        |^\W*(?:with|for|mit|avec|fort\w*)\ """,
    re.X,
)
_THE_APPLICANT = re.compile(
    r"""\b(?:you(?:'ll|'ve)?(?!\ will\ (?:work|learn|join|report))|candidates?|applicants?|someone|person|individual
        |hire|hiring|looking|seek\w*
        |requir\w+|must|should|minimum|at\ least|expect|need|ideal|du|sie|suchen|erwarten|vous|recherchons)\b""",
    re.X,
)
_WISH_ENDS = re.compile(r"[;,(–—]| - |\b(?:with|including|ideally|preferabl\w+|required|idealerweise|idéalement)\b")
_DEGREE = re.compile(r"\b(?:degree|bachelor|master'?s|ph\.?d|diploma|[bm]\.?sc?\b|level)|^\W*or\b")
_INSTEAD_OF_A_DEGREE = re.compile(
    r"\b(?:degree|bachelor|master'?s|ph\.?d|diploma).*\bor,? (?:(?!and|with|plus)\w+ ){0,3}$"
)
_ANOTHER_ROUTE = re.compile(rf"\b(?:or|oder|ou),? (?:at least |a minimum of )?$|{_DEGREE.pattern}")
_IN_LIEU = re.compile(r"in lieu|in place of|instead of a|substitut")


def least_years(prose: Prose) -> Fact[int] | None:
    """The fewest years with which one meets every requirement: 5 for "5+ years in sales, 2 of them in software"."""
    demands: list[Fact[int]] = []
    routes: list[Fact[int]] = []  # one for each degree or level: any of them will do
    for sentence in _sentences_with_durations(prose):
        years = _years_in(sentence.lower)
        if years is not None and not sentence.is_optional():
            (routes if _DEGREE.search(sentence.lower) else demands).append(Fact(years, sentence.text))
    if routes:
        demands.append(min(routes))
    return max(demands, key=lambda fact: fact.value, default=None)


def _sentences_with_durations(prose: Prose) -> Iterator[Sentence]:
    for unit in _UNIT_WORDS:
        position = prose.find(unit)
        while position >= 0:
            end = position + 1
            if _HAS_NUMBER.search(prose.lower, max(0, position - 5), position):
                sentence, end = sentence_at(prose, position)
                yield sentence
            position = prose.find(unit, end)


def _years_in(sentence: str) -> int | None:
    least, last_end = None, 0
    for duration in _DURATION.finditer(sentence):
        years = _NUMBER_WORDS.get(duration["least"]) or int(re.split("[.,]", duration["least"])[0])
        before, after = sentence[: duration.start()], sentence[duration.end() :]
        if years > _MOST_YEARS or not _is_experience(before, duration, after) or _is_wished(before[last_end:], after):
            continue
        if least is None:
            if _INSTEAD_OF_A_DEGREE.search(before) or _IN_LIEU.search(sentence):
                return None
            least = years
        elif _ANOTHER_ROUTE.search(before, last_end):
            least = min(least, years)
        else:
            least = max(least, years)
        last_end = duration.end()
    return least


def _is_experience(before: str, duration: re.Match[str], after: str) -> bool:
    if _OTHER_TIME_BEFORE.search(before, max(0, len(before) - 40)) or _OTHER_TIME_AFTER.match(after):
        return False
    if (
        _SOMEONE_ELSE.search(before)
        and not _THE_APPLICANT.search(before)
        and not re.search(r", (?:you|du|vous)\b", after)
    ):
        return False
    if _EXPERIENCE.search(after, 0, 100) or _EXPERIENCE.search(before):
        return True
    open_ended = duration["open"] or "+" in duration[0]
    if open_ended and not any(map(str.isalnum, before)):  # a list item: "5+ years platform engineering"
        return True
    return bool(_AT_WORK.match(after) and (open_ended or _AT_LEAST.search(before)))


def _is_wished(before: str, after: str) -> bool:
    """Whether "preferred" is said of the years, and not of a detail as in "3 years in sales, ideally in software"."""
    if OPTIONAL.search(re.split(r"[;)]|, (?:with|and|plus) ", before)[-1]) or before.endswith("preferably "):
        return True
    return bool(OPTIONAL.search(_WISH_ENDS.split(after, 1)[0]) or re.search(r"[(,–-] ?(?:preferred|a plus)\W*$", after))
