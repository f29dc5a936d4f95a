"""Read how many years of experience a posting requires."""

import re
from collections.abc import Iterator
from functools import lru_cache

from jobspiders.items import Fact
from jobspiders.parsing.facts.requirements import OPTIONAL, is_optional
from jobspiders.parsing.sentences import Keywords, Sentence, sentence_at
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

MAX_YEARS = 20  # more is a company's age
_NUMBER_WORDS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
        "eighteen",
        "ein zwei drei vier fünf sechs sieben acht neun zehn",
        "einem",
        "un deux trois quatre cinq six sept huit neuf dix",
        "une",
        "uno dos tres cuatro cinco seis siete ocho nueve diez",
    )
    for number, word in enumerate(words.split(), 1)
} | {"zero": 0}
_NUMBER = rf"(?:\d\d?(?:[.,]\d)?|{'|'.join(_NUMBER_WORDS)})"
_YEARS = r"years?|yrs?|yoe|jahr(?:en?|es)?|jährige[rn]?|ans?(?=\ d|\ min|\W*$)|ans|années?|años?|anos?|ann[oi]|jaar"
_MONTHS = r"months?|monaten?|mois|meses|mesi|maanden"
_UNIT_WORDS = Keywords(
    *("year", "yr", "yoe", "jahr", "jährig", " ans", " an d", " année", " año", " anos", " anni", " jaar"),
    *("month", " monat", " mois", " mes", " maanden"),
)
_DURATION = lazy_compile(
    rf"""(?<![\w$€£.,])(?P<least>{_NUMBER}|(?:half\ )?a(?=\ year\ of\ (?:\w+\ )?experience))
        (?:\ and\ a\ half|½)?(?:\ \(\d\d?\+?\))?\+?
        (?P<open>\ ?(?:[-–—~/]|to|or|bis|à|a)\ ?{_NUMBER}(?:\ \(\d\d?\))?\ ?\+?|\ ?\+|[- ]plus|\ or\ more|\ oder\ mehr)?
        (?:\ ?|-(?=j))(?:{_YEARS}|(?P<months>{_MONTHS}))\b\+?""",
    re.X,
)
_HAS_NUMBER = lazy_compile(rf"(?:[\d+)½]|\b(?:{'|'.join(_NUMBER_WORDS)}|a|half|plus|more|mehr))[ -]?$")
_EXPERIENCE = lazy_compile(r"e[xs]p[eé]ri[eéê]n|\bexp\b|erfahrung|ervaring|praxis|background|track record|expertise")
# Months mostly measure a contract, a course or a plan, so they count only right beside the word "experience".
_MONTHS_OF_EXPERIENCE = lazy_compile(
    rf"""['’]?\ (?:(?:to|-|–|or)\ {_NUMBER}\+?\ (?:{_YEARS})'?\ )?(?:or\ more\ |minimum\ )?(?:of\ |de\ |di\ |d')?
        (?:(?!(?:and|to|you|with|we|in|intern\w*|program\w*|contract|paid)\b)[\w/-]+,?\ ){{0,4}}
        \w*?(?:{_EXPERIENCE.pattern})""",
    re.X,
)
_EXPERIENCE_LABEL = lazy_compile(rf"(?:{_EXPERIENCE.pattern})\w*(?: (?:required|of|de|von|at least|m[ií]nim\w+)|:)+ $")
_NONE_NEEDED = lazy_compile(
    r"""(?<!\w\ \()\bno\ (?:(?:prior|previous|work|professional)\ )*experience\ (?:is\ )?(?:required|needed|necessary)
        (?!\ (?:in|with))
      | ^\W*(?:(?:prior|previous)\ )?experience\ (?:is\ )?not\ (?:required|needed|necessary)
      | \bkeine\ (?:berufs|vor)?erfahrung\ (?:erforderlich|nötig|notwendig)""",
    re.X,
)
_NONE_NEEDED_WORDS = Keywords("no experience", "no prior", "no previous", "no work", "ce not ", "ce is not ", "keine ")
_AT_WORK = lazy_compile(r"'?s? (?:of |in |as |at |with |on |[a-z]+ing\b|(?:professional|relevant|hands)\b)")
_AT_LEAST = lazy_compile(
    r"(?:at least|minimum(?: of)?|min\.|mindestens|mind\.|au moins|you(?: have|'ve)(?: spent)?|^\W*) ?$"
)
_OTHER_TIME_BEFORE = lazy_compile(
    r"""\b(?:up\ to|less\ than|fewer\ than|(?:no|not)\ more\ than|under|max(?:imum|\.)?(?:\ of)?|within|last|past|next
        |first|every
        |after|in|in\ (?:just|only|over)|age[ds]?|bis\ zu|maximal|seit|nach|vor|depuis
        |desde|hace|hasta|gain|get|earn|moins\ de|jusqu'à)
        \ (?:just\ |über\ |plus\ de\ |más\ de\ )?$
      |(?:\bnot|n't|\bno)\ (?:need|require|have|expect)\w*\ (?:\w+\ ){0,3}$|<\ ?$""",
    re.X,
)
_OTHER_TIME_AFTER = lazy_compile(
    r"""'?\ (?:old|ago|of\ age|or\ (?:older|less|fewer)|in\ a\ row|alt\b|vest|contract|degree|program|college
        |universit|warranty
        |of\ (?:growth\W*$|service(?!\ \w+\ exp)|employment|tenure|college|universit|stud|undergrad|school|runway
          |history
          |(?:\w+\ )?(?:education|course|residen))
        |(?:of\ )?(?:combined|collective)\ exp(?!.*\b(?:as|in)\b)|d'études|in\ business(?!\ \w)|remaining|max)""",
    re.X,
)
_SOMEONE_ELSE = lazy_compile(
    r"""\b(?:we(?:'ve|\ have|\ bring|\ are|'re)|our|(?<=\w\ )(?:has|brings)|founders?|founded|team\ (?:of|with)
        |led\ by|backed\ by|built\ on|wir|unser\w*
        |nous|notre|nuestr[oa]s?|contamos|somos
        |alongside|learn\ from|(?:mentors?|colleagues|veterans|experts|leaders)\ with)\b
        |^\W*(?:with|for|mit|avec|fort\w*)\ |^(?!.*(?:experience|worked)).*\bfor\ (?:over\ )?$""",
    re.X,
)
_THE_APPLICANT = lazy_compile(
    r"""\b(?:you(?:'ll|'ve)?(?!\ will\ (?:work|learn|join|report))|candidates?|applicants?|someone|person|individual
        |hire|hiring|looking|seek\w*
        |requir\w+|must|should|minimum|at\ least|expect|need|ideal|du|sie|suchen|erwarten|vous|recherchons)\b""",
    re.X,
)
# The years belong to the noun that they are attached to: "mentored by engineers with 10 years", "a firm that has".
_ATTACHED_TO_A_NOUN = lazy_compile(
    r"""(?P<noun>(?:[\w'-]+,?\ ){1,8}?)(?:with|(?:who|that|which)\ (?:each\ )?(?:ha(?:ve|s)|brings?|boasts?)
        |bringing|boasting|averag\w+|mit|avec|con)
        \ (?:(?:over|more|than|an?|average|of|combined|nearly|almost|about|über|mehr|als|plus|de|más)\ )*$""",
    re.X,
)
_COLLEAGUE = lazy_compile(
    r"""\b(?:(?:mentored|coached|trained|led|guided|supported|backed|founded|built|run|taught|managed|surrounded)\ by
        |report(?:s|ing)?\ (?:directly\ )?to|learn(?:ing)?\ from|alongside|next\ to|among|join(?:ing)?\ (?:an?|our)
        |(?:you'll\ |you\ will\ |^)(?:work|partner|pair|collaborate)\ (?:\w+\ )?(?:with|under))\b""",
    re.X,
)
_COMPANY = lazy_compile(
    r"\b(?:company|firm|agency|provider|startup|organi[sz]ation|\w*unternehmen|entreprise|empresa) $"
)
_WORKED_AT = lazy_compile(r"(?:experience|years|worked)\b.* (?:in|at|for|within|from) ")
_SEEKS = lazy_compile(r"\b(?:looking|seek\w*|hiring|need|someone|candidates?|as\ an?|you\ (?:are|have|bring)|you're)\b")
_BOAST_BEFORE = lazy_compile(
    r"""\b(?:celebrat\w+|thanks\ to|draws?\ on|proud\ of|(?:the|our|your)\ (?:team|company|manager|mentor)
        (?:\ you(?:'ll)?(?:\ \w+){1,3})?\ has)(?:\ over|\ more\ than)?\ $""",
    re.X,
)
_BOAST_AFTER = lazy_compile(r"[^,.;]{0,50} (?:ha(?:s|ve) (?:made|taught|given|shown)|makes?|sets?) us\b")
_END_OF_PREFERENCE = lazy_compile(
    r"[;,(–—]| - |\b(?:with|including|ideally|preferabl\w+|required|idealerweise|idéalement)\b"
)
_DEGREE = lazy_compile(r"\b(?:degree|bachelor|master'?s|ph\.?d|diploma|[bm]\.?sc?\b|level)|^\W*or\b")
_INSTEAD_OF_A_DEGREE = lazy_compile(
    r"\b(?:degree|bachelor|master'?s|ph\.?d|diploma).*\bor,? (?:(?!and|with|plus)\w+ ){0,3}$"
)
_ANOTHER_ROUTE = lazy_compile(rf"\b(?:or|oder|ou),? (?:at least |a minimum of )?$|{_DEGREE.pattern}")
_RANGE = lazy_compile(r" ?(?:to|[-–]) ?")  # "6 months to 2 years"
_IN_LIEU = lazy_compile(r"in lieu|in place of|instead of a|substitut")


def required_years(prose: Prose) -> Fact[int] | None:
    """Return the fewest years that meet every requirement: 5 for "5+ years in sales, 2 of them in software"."""
    demands: list[Fact[int]] = []
    routes: list[Fact[int]] = []  # one for each degree or level: any of them will do
    for sentence in _sentences_with_durations(prose):
        years = _years_in(sentence.lower)
        if years is not None and not is_optional(sentence):
            (routes if _DEGREE.search(sentence.lower) else demands).append(Fact(years, sentence.text))
    if routes:
        demands.append(min(routes))
    return max(demands, key=lambda fact: fact.value, default=None) or next(_waivers(prose), None)


def _waivers(prose: Prose) -> Iterator[Fact[int]]:
    """Yield the statements that no experience at all is needed."""
    for sentence in _NONE_NEEDED_WORDS.sentences(prose):
        if _NONE_NEEDED.search(sentence.lower):
            yield Fact(0, sentence.text)


def _sentences_with_durations(prose: Prose) -> Iterator[Sentence]:
    start = end = 0
    for position in _UNIT_WORDS.positions(prose):
        if not start <= position < end and _HAS_NUMBER.search(prose.lower, max(0, position - 11), position):
            sentence = sentence_at(prose, position)
            start, end = position, sentence.end
            yield sentence


@lru_cache(maxsize=4096)  # an employer repeats its sentences from posting to posting
def _years_in(sentence: str) -> int | None:
    """Return the years of experience that one lower-case sentence requires, or None."""
    least, last_end = None, 0
    for duration in _DURATION.finditer(sentence):
        years = _whole_years(duration)
        before, after = sentence[: duration.start()], sentence[duration.end() :]
        if (
            years > MAX_YEARS
            or not _is_experience(before, duration, after)
            or _is_only_preferred(before[last_end:], after)
        ):
            continue
        if least is None:
            if _INSTEAD_OF_A_DEGREE.search(before) or _IN_LIEU.search(sentence):
                return None
            least = years
        elif _ANOTHER_ROUTE.search(before, last_end) or _RANGE.fullmatch(before, last_end):
            least = min(least, years)
        else:
            least = max(least, years)
        last_end = duration.end()
    return least


def _whole_years(duration: re.Match[str]) -> int:
    """Return the years of a duration, rounded down so that it never asks for more than the posting does."""
    written = duration["least"]
    number = (_NUMBER_WORDS | {"a": 1, "half a": 0}).get(written)
    if number is None:
        number = int(re.split("[.,]", written)[0])
    return number // 12 if duration["months"] else number


def _is_someone_elses(before: str, after: str) -> bool:
    """Return whether the years are the company's or a colleague's."""
    if _BOAST_BEFORE.search(before) or _BOAST_AFTER.match(after):
        return True
    attached = _ATTACHED_TO_A_NOUN.search(before, max(0, len(before) - 120))
    if attached and _COMPANY.search(attached["noun"]):
        return not _WORKED_AT.search(before)  # "Experience at an agency with 2 years in sales"
    if attached and _COLLEAGUE.search(attached["noun"]):
        return not _SEEKS.search(attached["noun"])
    is_addressed = _THE_APPLICANT.search(before) or re.search(r", (?:you|du|vous)\b", after)
    return bool(_SOMEONE_ELSE.search(before)) and not is_addressed


def _is_experience(before: str, duration: re.Match[str], after: str) -> bool:
    """Return whether a duration is the applicant's experience, and not an age or a contract's length."""
    if _OTHER_TIME_BEFORE.search(before, max(0, len(before) - 40)) or _OTHER_TIME_AFTER.match(after):
        return False
    if duration["months"] and not (_MONTHS_OF_EXPERIENCE.match(after) or _EXPERIENCE_LABEL.search(before)):
        return "+" in duration[0] and not any(map(str.isalnum, before)) and after.startswith((" in a", " as a"))
    if _is_someone_elses(before, after):
        return False
    if "yoe" in duration[0] or _EXPERIENCE.search(after, 0, 100) or _EXPERIENCE.search(before):
        return True
    open_ended = duration["open"] or "+" in duration[0]
    if open_ended and not any(map(str.isalnum, before)):  # a list item: "5+ years platform engineering"
        return True
    return bool(_AT_WORK.match(after) and (open_ended or _AT_LEAST.search(before)))


def _is_only_preferred(before: str, after: str) -> bool:
    """Return whether "preferred" applies to the years, unlike in "3 years in sales, ideally in software"."""
    if OPTIONAL.search(re.split(r"[;)]|, (?:with|and|plus) ", before)[-1]) or before.endswith("preferably "):
        return True
    return bool(
        OPTIONAL.search(_END_OF_PREFERENCE.split(after, 1)[0]) or re.search(r"[(,–-] ?(?:preferred|a plus)\W*$", after)
    )
