"""Finds what makes two postings different jobs, although employer and title agree and the descriptions are alike."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from jobspiders.ingest.duplicates.place_words import REGION_WORDS, place_words
from jobspiders.ingest.duplicates.vectors import content_tokens, hashed_vector, tokens
from jobspiders.parsing.text import html_to_text
from jobspiders.parsing.titles.words import territories
from jobspiders.parsing.urls import address
from jobspiders.store.duplicates import Candidate, Traits

YEARS_PER_LEVEL = 3
MIN_DIFFERING_SKILLS = 2
MIN_DIFFERING_WORDS = 10
# (words, cosine): if each text has this many words that the other lacks, a rewording needs at least this cosine.
REWORDING = ((15, 0.25), (150, 0.85))
MAX_PHRASE_CHARS, _MAX_WORD_CHARS, _SAMPLE_CHARS = 60, 20, 4000  # characters
# One job's pay, benefits, workplace and legal notices differ from place to place.
_LOCAL_TERMS = re.compile(
    r"""[$€£] | \b(?:salary|pay|paid|compensation|equity|bonus|stipend|allowance|budget|benefits?|perks|insurance
        |coverage|premiums|dependents|medical|dental|pension|retirement|401k?|pto|leave|holidays?|vacation|time\ off
        |lunch\w*|offices?|remote\w*|hybrid|on-?site|based\ in|locat\w+|reloca\w+|resid\w+|visa|provinces?
        |applicants?|candidates?|equal\ (?:employment\ )?opportunity|accommodations?|discriminat\w+|e-verify)\b""",
    re.X,
)
_ASKS_A_LANGUAGE = re.compile(r"fluen|speak|spoken|native|proficien|lingual|language")
_LANGUAGE = re.compile(
    r"""\b(?:arabic|cantonese|chinese|czech|danish|dutch|finnish|french|german|greek|hebrew|hindi|hungarian|indonesian
        |italian|japanese|korean|mandarin|norwegian|polish|portuguese|romanian|russian|spanish|swedish|tagalog|thai
        |turkish|ukrainian|vietnamese)\b""",
    re.X,
)
_SHIFT = re.compile(r"\b(day|night|overnight|evening|weekend|swing|first|second|third|1st|2nd|3rd) shift")
_REFERENCE = re.compile(r"[a-z]*\d{3,}")  # a shorter number may be a level or an hour
_NUMBER = re.compile(rf"\d+(?:k|am|pm)?|{_REFERENCE.pattern}")
_SENTENCE_END = re.compile(r"\n|[.!?] |。")
_TAG = re.compile(r"<[^>]*>?")


@dataclass
class Text:
    """One description and the postings that have it. Its HTML is parsed only when that is needed."""

    postings: list[Candidate]
    markup: str

    @cached_property
    def plain(self) -> str:
        return html_to_text(self.markup)

    @cached_property
    def sentences(self) -> set[str]:
        return {sentence.strip(" .!?•*-") for sentence in _SENTENCE_END.split(self.plain.casefold())}


def same_facts(one: Candidate, other: Candidate) -> bool:
    """Return whether two postings' skills and terms are close enough for them to be one job."""
    mine, theirs = set(one.facts.skills_extended), set(other.facts.skills_extended)
    return min(len(mine - theirs), len(theirs - mine)) < MIN_DIFFERING_SKILLS and same_terms(one, other)


def same_terms(one: Candidate, other: Candidate) -> bool:
    """Return whether level, season, hours and experience agree. A value that only one posting states is ignored."""
    a, b = one.facts, other.facts
    if a.years is not None and b.years is not None and abs(a.years - b.years) >= YEARS_PER_LEVEL:
        return False
    return all(mine == theirs or None in (mine, theirs) for mine, theirs in zip(terms(a), terms(b), strict=True))


def terms(facts: Traits) -> tuple[str | None, ...]:
    return facts.seniority, facts.season, facts.employment_type


def site(posting: Candidate) -> str | None:
    """Return the host of the posting's URL."""
    at = address(posting.url)
    return at and at.host


def is_copy(one: Text, other: Text, cosine: float) -> bool:
    """Return whether two descriptions differ only in one short phrase of numbers and places.

    The phrase must be too short to take their similarity below `cosine`. This compares the raw HTML, which costs a
    tenth of parsing both.
    """
    a, b = one.markup, other.markup
    if a == b:
        return bool(a)
    if abs(len(a) - len(b)) > MAX_PHRASE_CHARS:
        return False
    # `os.path.commonprefix` compares a character at a time, in Python.
    start = bisect_left(range(1, len(a) + 1), True, key=lambda size: not b.startswith(a[:size]))
    end = max(max(len(a), len(b)) - start - MAX_PHRASE_CHARS, 0)
    if not b.endswith(a[len(a) - end :]):
        return False
    mine, theirs = (
        tokens(each[max(start - _MAX_WORD_CHARS, 0) : len(each) - end + _MAX_WORD_CHARS]) for each in (a, b)
    )
    own = mine - theirs, theirs - mine
    most = max(counts.total() for counts in own)
    shared = len(_TAG.sub(" ", a[:_SAMPLE_CHARS]).split()) - most
    # At worst, the shared words all differ, and each phrase repeats one word of its own.
    is_short = shared > 0 and most > 0 and shared / (shared + most**2) >= cosine
    return is_short and not any(_significant_words(own, one.postings[0], other.postings[0]))


def describes_other_work(one: Text, other: Text) -> bool:
    """Return whether two descriptions are about different work.

    Boilerplate can make any two descriptions alike, so only the sentences that they do not share are compared.
    """
    mine, theirs = one.sentences - other.sentences, other.sentences - one.sentences
    a, b = one.postings[0], other.postings[0]
    if a.facts.countries == b.facts.countries and _languages(mine) != _languages(theirs):
        return True  # in two countries, each posting may just ask for the local language
    shifts = [set(_SHIFT.findall("\n".join(sentences))) for sentences in (mine, theirs)]
    if all(shifts) and shifts[0] != shifts[1]:
        return True
    own = _work_words(mine), _work_words(theirs)
    words = min(counts.total() for counts in own)
    if words < MIN_DIFFERING_WORDS:
        return False
    if _in_one_place(a, b):
        return True  # an employer does not list one job twice in one place with different wording
    if not all(swapped := _significant_words((own[0] - own[1], own[1] - own[0]), a, b)):
        return False
    if all(len(counts) == 1 and counts.total() > 1 for counts in swapped):
        return True  # a template, with another product or team in each of its gaps
    cosine = hashed_vector(own[0]) @ hashed_vector(own[1])
    return any(words >= min_words and cosine < min_cosine for min_words, min_cosine in REWORDING)


def _languages(sentences: set[str]) -> set[str]:
    return set(_LANGUAGE.findall("\n".join(filter(_ASKS_A_LANGUAGE.search, sentences))))


def _work_words(sentences: set[str]) -> Counter[str]:
    return content_tokens("\n".join(sentence for sentence in sentences if not _LOCAL_TERMS.search(sentence)))


def _in_one_place(one: Candidate, other: Candidate) -> bool:
    stated = [(each.title, each.location) for each in (one, other)]
    return one.location == other.location and site(one) == site(other) and not any(territories(stated))


def _significant_words(own: tuple[Counter[str], ...], one: Candidate, other: Candidate) -> list[Counter[str]]:
    """Return the word counts without the numbers and place names in which two postings of one job may differ."""
    ignored, places = _REFERENCE, set[str]()
    if not _in_one_place(one, other):
        ignored, places = _NUMBER, tokens(one.title).keys() ^ tokens(other.title).keys()
        places.update(REGION_WORDS, *(place_words(each.location, each.facts.places) for each in (one, other)))
    return [Counter({w: n for w, n in counts.items() if not (ignored.fullmatch(w) or w in places)}) for counts in own]
