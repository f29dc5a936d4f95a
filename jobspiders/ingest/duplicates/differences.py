"""Finds what makes two postings different jobs, although employer and title agree and the descriptions are alike."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from jobspiders.ingest.duplicates.place_words import REGION_WORDS, place_words
from jobspiders.ingest.duplicates.vectors import content_tokens, hashed_vector, tokens
from jobspiders.parsing.text import html_to_text
from jobspiders.parsing.titles.canonical import territories
from jobspiders.parsing.urls import address
from jobspiders.patterns import lazy_compile
from jobspiders.store.duplicates import Candidate, Traits

YEARS_PER_LEVEL = 3
MIN_DIFFERING_SKILLS = 2
MIN_DIFFERING_WORDS = 10
# (words, new words, cosine): if the sentences that only one text has hold this many words on each side, and this many
# that the other text lacks altogether, a rewording needs at least this cosine.
REWORDING = ((15, 10, 0.25), (100, 40, 0.35), (150, 25, 0.85))
# In one place, a second wording is a second job, unless much of the text was edited and yet keeps its words.
MIN_EDITED_WORDS, MIN_EDITED_COSINE = 100, 0.8
MIN_REWORDED_COSINE = 0.7
MIN_TOPIC_REPEATS = 4  # a word that one text repeats this often, and the other lacks, names what the job is about
MIN_EXCERPT_WORDS, MAX_NEW_IN_EXCERPT = 40, 0.1
MIN_TRANSLATED_LINES, MIN_LINE_RATIO = 10, 0.85
_STEM_CHARS = 5
MAX_PHRASE_CHARS, _MAX_WORD_CHARS, _SAMPLE_CHARS = 60, 20, 4000  # characters
# One job's pay, benefits, workplace and legal notices differ from place to place.
_LOCAL_TERMS = lazy_compile(
    r"""[$€£] | \b(?:salary|pay|paid|compensation|equity|bonus|stipend|allowance|budget|benefits?|perks|insurance
        |coverage|premiums|dependents|medical|dental|pension|retirement|401k?|pto|leave|holidays?|vacation|time\ off
        |lunch\w*|offices?|remote\w*|hybrid|on-?site|based\ in|locat\w+|reloca\w+|resid\w+|visa|provinces?
        |applicants?|candidates?|equal\ (?:employment\ )?opportunity|accommodations?|discriminat\w+|e-verify
        |https?|privacy|diversity|inclusive|interviews?|background\ checks?|offer\ amounts?)\b""",
    re.X,
)
_ABOUT_THE_JOB = lazy_compile(r"\b(?:your?|role|position|team|looking|seeking|hiring|experience)\b")
_ABOUT_US = lazy_compile(r"\bwe\b|^our\b")
_ABOUT_THE_AGENCY = lazy_compile(
    r"\b(?:cv|resume|apply|recruit\w+|staffing|agency|consultants?|placements?|bewerb\w+)\b"
)
_OPTIONAL = lazy_compile(r"\b(?:an?(?: \w+)? (?:asset|plus|bonus|advantage)|nice to have)\b")
_CJK = lazy_compile(r"[\u3040-\u9fff\uac00-\ud7af]{10}")
_HOURS = lazy_compile(r"\b\d\d?(?::\d\d)? ?[ap]\.?m\b|\b\d\d:\d\d\b")
_ASKS_A_LANGUAGE = lazy_compile(r"fluen|speak|spoken|native|proficien|lingual|language")
_LANGUAGE = lazy_compile(
    r"""\b(?:arabic|cantonese|chinese|czech|danish|dutch|finnish|french|german|greek|hebrew|hindi|hungarian|indonesian
        |italian|japanese|korean|mandarin|norwegian|polish|portuguese|romanian|russian|spanish|swedish|tagalog|thai
        |turkish|ukrainian|vietnamese)\b""",
    re.X,
)
_SHIFT = lazy_compile(r"\b(day|night|overnight|evening|weekend|swing|first|second|third|1st|2nd|3rd) shift")
_REFERENCE = lazy_compile(r"[a-z]*\d{3,}")  # a shorter number may be a level or an hour
_NUMBER = lazy_compile(rf"\d+(?:k|am|pm)?|{_REFERENCE.pattern}")
_SENTENCE_END = lazy_compile(r"\n|[.!?] |。")
_TAG = lazy_compile(r"<[^>]*>?")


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

    @cached_property
    def stems(self) -> set[str]:
        return set(map(_stem, tokens(self.plain)))

    @cached_property
    def language(self) -> str | None:
        """The language that it is written in, if that is known. Chinese, Japanese and Korean count as one."""
        return self.postings[0].facts.written_in or ("cjk" if _CJK.search(self.markup) else None)

    def work_words(self, sentences: set[str]) -> Counter[str]:
        """Count the words in those of its sentences that are not about the employer, or about local terms."""
        employer = next((word for word in content_tokens(self.postings[0].company or "") if len(word) > 3), None)
        if self.postings[0].facts.agency:
            sentences = {each for each in sentences if not _ABOUT_THE_AGENCY.search(each)}
        return content_tokens("\n".join(each for each in sentences if _describes_work(each, employer)))


def same_facts(one: Candidate, other: Candidate) -> bool:
    """Return whether two postings' skills and terms are close enough for them to be one job."""
    mine, theirs = set(one.facts.skills_extended), set(other.facts.skills_extended)
    return min(len(mine - theirs), len(theirs - mine)) < MIN_DIFFERING_SKILLS and same_terms(one, other)


def same_terms(one: Candidate, other: Candidate) -> bool:
    """Return whether level, season, hours and experience agree. A value that only one posting states is ignored."""
    a, b = one.facts, other.facts
    if a.years is not None and b.years is not None and abs(a.years - b.years) >= YEARS_PER_LEVEL:
        return False
    differing = {
        frozenset(pair) for pair in zip(terms(a), terms(b), strict=True) if None not in pair and pair[0] != pair[1]
    }
    if differing and a.countries and b.countries and set(a.countries).isdisjoint(b.countries):
        differing.discard(frozenset({"full_time", "contract"}))  # abroad, employers hire staff as contractors
    return not differing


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
    if _asks_for_other_terms(one, other):
        return True
    a, b = one.postings[0], other.postings[0]
    own = _own_words(one, other)
    words = min(counts.total() for counts in own)
    if words < MIN_DIFFERING_WORDS:
        return False
    if _in_one_place(a, b):
        return words < MIN_EDITED_WORDS or not _is_edited(own, one, other)
    if not all(swapped := _significant_words((own[0] - own[1], own[1] - own[0]), a, b)):
        return False
    if all(len(counts) == 1 and counts.total() > 1 for counts in swapped):
        return True  # a template, with another product or team in each of its gaps
    cosine = _cosine(own)
    limits = [min_new for min_words, min_new, min_cosine in REWORDING if words >= min_words and cosine < min_cosine]
    return bool(limits) and min(len(_new_words(swapped[0], other)), len(_new_words(swapped[1], one))) >= min(limits)


def _asks_for_other_terms(one: Text, other: Text) -> bool:
    """Return whether two descriptions ask for different languages, shifts or, in one place, hours."""
    mine, theirs = own = one.sentences - other.sentences, other.sentences - one.sentences
    a, b = one.postings[0], other.postings[0]
    if a.facts.countries == b.facts.countries and _languages(mine) != _languages(theirs):
        return True  # in two countries, each posting may just ask for the local language
    texts = ["\n".join(sorted(sentences)) for sentences in own]
    shifts = [set(_SHIFT.findall(text) if " shift" in text else ()) for text in texts]
    hours = [_HOURS.findall(text) if a.location == b.location else [] for text in texts]
    return any(first and second and first != second for first, second in (shifts, hours))


def is_excerpt(one: Text, other: Text) -> bool:
    """Return whether one description has hardly a word that the other lacks, as when a job site shortens it."""
    short, long = sorted((one.stems, other.stems), key=len)
    return len(short) >= MIN_EXCERPT_WORDS and len(short - long) <= MAX_NEW_IN_EXCERPT * len(short)


def is_rewording(one: Text, other: Text) -> bool:
    """Return whether the sentences that two descriptions do not share are many, and use much the same words."""
    own = _own_words(one, other)
    return min(counts.total() for counts in own) >= MIN_EDITED_WORDS and _cosine(own) >= MIN_REWORDED_COSINE


def is_translation(one: Text, other: Text) -> bool:
    """Return whether two descriptions in different languages have the same facts and about as many lines."""
    a, b = one.postings[0], other.postings[0]
    if (
        a.facts.countries == b.facts.countries
        and a.facts.languages
        and b.facts.languages not in ((), a.facts.languages)
    ):
        return False
    fewer, more = sorted(each.plain.count("\n") + 1 for each in (one, other))
    return fewer >= max(MIN_TRANSLATED_LINES, MIN_LINE_RATIO * more) and same_facts(a, b)


def _own_words(one: Text, other: Text) -> tuple[Counter[str], Counter[str]]:
    return one.work_words(one.sentences - other.sentences), other.work_words(other.sentences - one.sentences)


def _is_edited(own: tuple[Counter[str], Counter[str]], one: Text, other: Text) -> bool:
    """Return whether the sentences that two descriptions do not share say the same in nearly the same words."""
    repeats = [*_new_words(own[0], other).values(), *_new_words(own[1], one).values()]
    return _cosine(own) >= MIN_EDITED_COSINE and max(repeats, default=0) < MIN_TOPIC_REPEATS


def _cosine(own: tuple[Counter[str], Counter[str]]) -> float:
    return float(hashed_vector(own[0]) @ hashed_vector(own[1]))


def _new_words(counts: Counter[str], other: Text) -> dict[str, int]:
    return {word: count for word, count in counts.items() if _stem(word) not in other.stems}


def _stem(word: str) -> str:
    return word[:_STEM_CHARS] if word.isalpha() else word


def _languages(sentences: set[str]) -> set[str]:
    asking = (each for each in filter(_ASKS_A_LANGUAGE.search, sentences) if not _OPTIONAL.search(each))
    return set(_LANGUAGE.findall("\n".join(asking)))


@lru_cache(maxsize=4096)  # a description is compared with several others
def _describes_work(sentence: str, employer: str | None) -> bool:
    is_about_employer = (employer and employer in sentence) or _ABOUT_US.search(sentence)
    return not (is_about_employer and not _ABOUT_THE_JOB.search(sentence)) and not _LOCAL_TERMS.search(sentence)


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
