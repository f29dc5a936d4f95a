"""Read the degree and the graduation year that a posting asks for, and whether it takes new graduates."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, get_args

from jobspiders.items import Degree, Fact
from jobspiders.parsing.facts.clauses import NEGATION
from jobspiders.parsing.facts.requirements import firm_parts, is_optional, is_waived
from jobspiders.parsing.sentences import Keywords
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

DEGREES: tuple[Degree, ...] = get_args(Degree)
EARLIEST_YEAR, LATEST_YEAR = 1950, 2100  # the ends of "2026 or earlier" and "2027 or later"

_DEGREE_WORDS = Keywords(
    *("degree", "bachelor", "master's", "master?s", "masters", "master in", "master of", "phd", "ph.d", "doctora"),
    *("studium", "abschluss", "promotion in", "high school", "bsn", "bs in", "ms in", "msc ", "bsc ", "b.s."),
)
# "MS Office", "Scrum Master" and "Sales Associate" are no degrees, so such words need one of these after them.
_FOLLOWED = (
    r"(?=\.?\ ?(?:[/,()\[\]+]|$)|\.?\ (?:degree|in|of|or|and|oder|required|students?|program|candidate|level)\b)"
)
_DEGREE = lazy_compile(
    rf"""\b(?:(?P<phd>ph\.?\ ?d|doctora(?:te|l)|doktorand\w*|promotion(?=\ in\ [a-zä]+(?:ik|ie)\b)
            |(?<=ene\ )promotion)
        |(?P<master>(?<!scrum\ )master(?:'?s|studi\w+|abschluss|(?!\ of\ (?!sc|arts|bus|eng|soc|pub)){_FOLLOWED})
            |m\.?sc|m\.?eng|mba|msn|msw|m\.?[sa]{_FOLLOWED}|(?:(?:post-?)?graduate|advanced)(?=\ degree))
        |(?P<bachelor>bachelor\w*|baccalaureate|undergrad\w*|b\.?sc|b\.?eng|b\.?tech|bsn|bs[ecm][es]|b(?:\.?[sa]|\.e){_FOLLOWED}
            |licence(?=\ and/or|\ or\ master)|(?:university|college|(?<!or\ )(?:4|four)[- ]year)(?=\ degree)
          |\w*studium|\w*hochschulabschluss)
        |(?P<associate>associate'?s?(?=\ (?:degree|or|of)|/|,\ bach)|a[ds]n|(?:2|two)[- ]year(?=\ degree))
        |(?P<none>high\ school|ged|(?:berufs)?ausbildung|(?<=or\ )diploma|diploma(?=\ or|,|/)|apprenticeship)
        |(?P<any>degree(?=\ in\b|\ (?:is\ )?required)))\b""",
    re.X,
)
_ANOTHER_WAY = lazy_compile(
    r"""equivalen|comparable|vergleichbar|gleichwertig|in\ lieu|substitut|in\ place\ of|self-taught|bootcamp|quereinst
      |\b(?:or|oder)\b[^.;]{0,60}?(?:experience|years|background|track\ record|erfahrung|qualifi|training|certific)""",
    re.X,
)
_NOT_THE_APPLICANT = lazy_compile(
    r"""\b(?:our|we(?:'re|\ are|\ have|\ offer)(?!\ (?:looking|seeking|hiring))|founde\w+|team\ (?:of|with|includes)
        |alongside|colleagues|tuition|reimburs\w+|salary|pay|mentor\w*|supervis\w+|work\ with|unser\w*|neben)\b
          |[$€£]""",
    re.X,
)
_ASKS = lazy_compile(
    r"""^\W*(?:\w+:\ )?(?:(?:an?|ein|minimum|min|of|at|least|you|du|sie|have|hold|has|hast|haben|possess|earned
          |completed
            |currently|recent|erfolgreich|abgeschlossene[sr]?|relevant|strong)\W+)*$
      |\b(?:must|requir\w+|minimum|you(?:'ve|\ have|\ hold|\ bring)|pursuing|enrolled|working\ towards?|completion
        |graduat\w+\ (?:from|with|of)|abgeschlossen\w*)\b""",
    re.X,
)
_TITLE_DEGREE = lazy_compile(r"ph\.?d|master|bachelor|undergrad|\b[bm]s\b|mba")

_GRADUATE_WORDS = Keywords(
    "new grad",
    "recent grad",
    "graduati",
    "graduate ",
    "class of 20",
    "berufseinst",
    "absolvent",
    "abschluss ",
)
_NEW_GRADUATE = lazy_compile(
    r"""\b(?:new|recent|fresh)(?:ly)?[- ](?:college\ |university\ )?grad(?:uate)?[sd]?\b|\bberufseinsteiger\w*
        |\b(?:hochschul)?absolvent\w*""",
    re.X,
)
_WELCOMED = lazy_compile(
    r"""welcom|encourag|consider|eligible|accept|open\ to|apply|designed\ for|ideal\ for|perfect\ for|willkommen|bewerb
      |you(?:'re|\ are)\ an?\ |looking\ for|seeking|hiring|^\W*(?:an?\ )?(?:new|recent)\ grad""",
    re.X,
)
_OTHER_OPENING = lazy_compile(
    r"if you(?:'re| are)\b.*\b(?:instead|our|other|here)\b|mentor|manag|recruit|precept|pipeline|hiring track"
)
_GRADUATES = lazy_compile(r"graduat(?:e|es|ing|ion)\b|class of|\bgrads?\b|abschluss")
_YEAR = lazy_compile(r"(?<![\d$])20[2-4]\d(?!\d)")
_NOT_GRADUATION = lazy_compile(r"\b(?:start\w*|begin\w*|cohort|intern\w*|program\w*|available|join\w*|return\w*)\b")
_OR_EARLIER = lazy_compile(r"\b(?:by|before|prior|earlier|no later|until|bis|spätestens|latest|recent\w*|already)\b")
_OR_LATER = lazy_compile(r"\b(?:after|(?<!no )later|beyond|onwards?|no earlier|ab|frühestens|earliest)\b")


class Education(NamedTuple):
    """What a posting asks of the applicant's studies. Each part is None where the posting is silent."""

    degree: Fact[Degree] | None = None  # the lowest that will do
    degree_is_flexible: Fact[bool] | None = None  # experience may replace it
    graduation: Fact[tuple[int, int]] | None = None  # the first and last year
    new_graduates: Fact[bool] | None = None


def read_education(title: str, prose: Prose, stated_degrees: Iterable[str] = ()) -> Education:
    """Return what the source's own field, the title and the description ask of the applicant's studies."""
    degrees, flexible = [], None
    for words in stated_degrees:
        degrees += [Fact(degree, words) for degree in degrees_in(words.lower().replace("_", " "))]
    if _TITLE_DEGREE.search(title.lower()) and not re.search("recruit|program|admission", title, re.I):
        degrees += [Fact(degree, title) for degree in degrees_in(_without_other_masters(title))]
    for sentence in _DEGREE_WORDS.sentences(prose):
        required, has_another_way = _read_sentence(sentence.lower)
        if has_another_way:
            flexible = Fact(True, sentence.text)
        if required and not is_optional(sentence):
            degrees += [Fact(degree, sentence.text) for degree in required]
    lowest = min(degrees, key=lambda fact: DEGREES.index(fact.value), default=None)
    return Education(lowest, flexible if lowest else None, *_read_graduates(title, prose))


def degrees_in(words: str) -> list[Degree]:
    """Return the degrees that lower-case words name. Any degree, even an associate's, is "a degree in nursing"."""
    kinds = {found.lastgroup for found in _DEGREE.finditer(words.replace("’", "'"))}
    return [degree for degree in DEGREES if degree in kinds] or (["associate"] if kinds else [])


def _without_other_masters(title: str) -> str:
    """Return the title in lower case. "Master" alone is a trade's rank there, and "MS" and "MA" are states."""
    lower = title.lower()
    is_list = re.search(r"\bbs\b|ph\.?d", lower)
    return re.sub(r"\bmaster\b(?!.s)|high school" + ("" if is_list else r"|\b[bm][sae]\b"), "", lower)


@lru_cache(maxsize=4096)  # an employer repeats its sentences from posting to posting
def _read_sentence(sentence: str) -> tuple[list[Degree], bool]:
    """Return the degrees that a lower-case sentence asks for, and whether it accepts something in their place."""
    if not (found := _DEGREE.search(sentence)):
        return [], False
    has_another_way = bool(_ANOTHER_WAY.search(sentence) or is_waived(sentence))
    asks = _ASKS.search(sentence[: found.start()]) or "required" in sentence[found.end() :]
    if not asks or _NOT_THE_APPLICANT.search(sentence):
        return [], has_another_way
    parts = (part for part in firm_parts(sentence) if not is_waived(part))
    return [degree for part in parts for degree in degrees_in(part)], has_another_way


def _read_graduates(title: str, prose: Prose) -> tuple[Fact[tuple[int, int]] | None, Fact[bool] | None]:
    spans: list[Fact[tuple[int, int]]] = []
    welcome = Fact(True, title) if _NEW_GRADUATE.search(title.lower()) and "recruit" not in title.lower() else None
    for sentence in _GRADUATE_WORDS.sentences(prose):
        text = sentence.lower
        if "20" in text and (span := _graduation_years(text)) and not is_optional(sentence):
            spans.append(Fact(span, sentence.text))
        if not welcome and _NEW_GRADUATE.search(text) and _WELCOMED.search(text) and not _OTHER_OPENING.search(text):
            is_refused = re.search(NEGATION, re.sub(r"no (?:\w+ )?experience|keine \w*erfahrung", "", text))
            welcome = Fact(not is_refused, sentence.text)
    if not spans:
        return None, welcome
    return Fact(
        (min(span.value[0] for span in spans), max(span.value[1] for span in spans)), spans[0].evidence
    ), welcome


def _graduation_years(sentence: str) -> tuple[int, int] | None:
    """Return the first and last year in which a lower-case sentence wants the applicant to graduate."""
    text = " ".join(firm_parts(sentence))
    if not (word := _GRADUATES.search(text)) or re.search(
        rf"founde|or (?:an? )?(?:new|recent) grad|{NEGATION}(?! later| earlier)", text
    ):
        return None
    after = _NOT_GRADUATION.split(text[word.end() : word.end() + 110], 1)[0]
    before = text[max(0, word.start() - 16) : word.start()] if word[0] in ("graduates", "grads") else ""
    years = [int(year) for year in _YEAR.findall(f"{before} {after}")]
    if not years or (word[0] == "graduate" and not re.match(r" (?:in|by|between|before|after|from \w+ 20|\()", after)):
        return None
    years += [2000 + int(short) for short in re.findall(r"20\d\d[/–-]([23]\d)\b", after)]
    if len(set(years)) > 1 and not re.search(r"or (?:later|earlier|before|after)|beyond", after):
        return min(years), max(years)
    is_open_before = _OR_EARLIER.search(text.replace("no earlier", ""))
    return EARLIEST_YEAR if is_open_before else min(years), LATEST_YEAR if _OR_LATER.search(after) else max(years)
