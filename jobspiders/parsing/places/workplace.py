"""Whether a job is remote, hybrid or on site."""

import re

from jobspiders.items import Fact, Workplace
from jobspiders.parsing.text import Prose

_REMOTE = (
    r"remote(?:ly)?|remot[oa]|home[- ]?office|home[- ]based|work(?:ing)? from (?:home|anywhere)|wfh|virtual"
    r"|telecommut\w+|telework|télétravail|teletrabajo|zdaln[aie]+|ortsunabhängig|distributed"
)
_IN_LABEL: dict[Workplace, re.Pattern[str]] = {
    "remote": re.compile(rf"\b(?:{_REMOTE}|anywhere|worldwide|weltweit)\b"),
    "hybrid": re.compile(r"\b(?:hybrid[e]?|h[ií]brid[oa]|hybrydow[ao])\b"),
    "onsite": re.compile(r"\b(?:on[- ]?site|in[- ]office|in[- ]person|office[- ]based|vor ort|presencial)\b"),
}
_PARTLY_REMOTE = re.compile(
    rf"\b(?:part(?:ly|ial|ially)|teilweise|anteilig|occasional(?:ly)?|hybrid|mit|\d days?|[1-8]\d ?%) (?:{_REMOTE})\b"
    r"|\b(?:home[- ]?office|télétravail)[- ](?:possible|möglich\w*|option\w*|partiel|anteil\w*)"
)
_NOT_REMOTE = re.compile(r"\b(?:no|not|non|kein)[- ](?:remote|home[- ]?office)\b")
# Only a part of a title that is set apart counts: "Remote Sensing Engineer" and "Hybrid Cloud Lead" say nothing.
_TITLE_PART = re.compile(r"[^()\[\]|,:–—/]+")
_IN_TITLE = re.compile(
    r"(?:^|- |\b(?:100 ?%|fully|full|us|usa|uk|eu|or)[ -])(?:remote|hybrid|on-?site)"
    r"(?= *$| -|-(?:us|first)\b| (?:in|from|within|only|or|us|usa|uk|eu|europe|emea|position|role|möglich)\b)"
)

_JOB = r"(?:role|position|job|opportunity|internship|stelle)"
_DAYS = r"(?:[1-4]|one|two|three|four)\+?"
_OFFICE = r"(?:office|on-?site|in[- ]person|hq|büro)"
_WEEKLY = r" ?(?:days?|x) ?(?:a |per |each |/ ?)week"
_LABEL = r"^(?:location|workplace|work type|arbeitsort): "
_SIGNS: tuple[tuple[Workplace, str, str], ...] = (
    (
        "remote",
        "remote",
        rf"\b(?:this|the) {_JOB} (?:is|will be|can be|may be) (?:an? |based |done |performed |held |\w+ - )?"
        rf"(?:fully |100% |entirely |full-time,? )?remote(?!.{{0,12}}\b{_DAYS} days)"
        rf"|\bthis is an? (?:[\w%-]+,? ){{0,3}}remote(?:[- ]first)?,? (?:[\w-]+ ){{0,2}}{_JOB}"
        rf"|\b(?:fully|100 ?%)[ -]remote {_JOB}\b(?!s)|{_LABEL}(?:fully |100 ?% )?remote|#li-remote",
    ),
    (
        "hybrid",
        "hybrid",
        rf"\bhybrid(?:es?|en)?[ ,-]+(?:work(?:ing|place)?\b|schedule|arbeit|model\b|office|in-office|policy|setup)"
        rf"|\b(?:hybrid {_JOB}|{_JOB} (?:is|will be) hybrid)\b(?! where| combining| that (?:combin|blend)| between)"
        rf"|{_LABEL}.{{0,40}}\bhybrid|#li-hybrid",
    ),
    (
        "hybrid",
        "week",
        rf"\b{_DAYS}{_WEEKLY}.{{0,30}}(?:{_OFFICE}|remote)|(?:{_OFFICE}|remote).{{0,30}}\b{_DAYS}{_WEEKLY}",
    ),
    ("hybrid", "day", rf"\b{_DAYS} (?:(?:in-)?office days|days? (?:in (?:the |our )?)?{_OFFICE})"),
    ("hybrid", "home", r"\bhome[- ]?office[- ](?:is |ist )?(?:possible|möglich|option)"),
    (
        "onsite",
        "",
        rf"\b{_JOB} (?:is|will be) (?:an? |based )?(?:fully |100% )?(?:on-?site|in[- ]office|in[- ]person)"
        rf"|\b(?:on-?site|in-office|in-person) {_JOB}\b(?!s)|#li-onsite",
    ),
    ("onsite", "week", rf"\b(?:5|five){_WEEKLY}.{{0,30}}{_OFFICE}|{_OFFICE}.{{0,30}}\b(?:5|five){_WEEKLY}"),
)
# What each sign means, a word without which its pattern need not be tried, and the pattern. The first found wins.
_IN_BODY = [(kind, word, re.compile(pattern)) for kind, word, pattern in _SIGNS]
_CLUES = ("remote", "hybrid", "on-site", "onsite", "office", "in-person")
_CONDITION = re.compile(r"\b(?:if|unless|not|no|roles|positions|lunch|meals)\b")
_REFUSAL = re.compile(r"\bnot (?:be )?(?:considered|available|offered|possible|an option)")
_MOST_SENTENCES = 40
LONGEST_TITLE = 300


def workplace_in_location(location: str) -> Fact[Workplace] | None:
    """One entry of a list of places. Where it offers a choice, the freest counts."""
    lower = _NOT_REMOTE.sub("onsite", _PARTLY_REMOTE.sub("hybrid", location.lower()))
    return next((Fact(kind, location) for kind, words in _IN_LABEL.items() if words.search(lower)), None)


def workplace_in_title(title: str) -> Fact[Workplace] | None:
    for part in _TITLE_PART.findall(title[:LONGEST_TITLE]):
        if _IN_TITLE.search(part.strip().lower()):
            return workplace_in_location(part.strip())
    return None


def workplace_in_body(prose: Prose) -> Fact[Workplace] | None:
    """What the text says of this job. Perks such as "work from anywhere in August" do not count."""
    sentences = [(prose.lower[start:end].strip(), start, end) for start, end in sentences_with(prose, _CLUES)]
    for kind, word, pattern in _IN_BODY:
        for sentence, start, end in sentences:
            match = word in sentence and pattern.search(sentence)
            if match and not _CONDITION.search(sentence, 0, match.end()) and not _REFUSAL.search(sentence):
                return Fact(kind, prose.text[start:end].strip())
    return None


def sentences_with(prose: Prose, clues: tuple[str, ...]) -> list[tuple[int, int]]:
    """The first few sentences that hold each clue, once each, in the order of the text."""
    spans = set()
    for clue in clues:
        end = 0
        for _ in range(_MOST_SENTENCES):
            if (position := prose.find(clue, end)) < 0:
                break
            start, end = prose.sentence_span(position)
            spans.add((start, end))
    return sorted(spans)
