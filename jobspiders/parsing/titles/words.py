"""The title normaliser, which the title filter, search and duplicate grouping share.

- `fold` and `stem` give one spelling to a word's accents, plural and gender forms.
- `segments_of` splits a title, and tells the segment that names the job from those that name a team, level or place.
- `inflections`, `relatives` and `synonyms` list a word's other forms, for an index that holds words as written.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from jobspiders.parsing.titles.vocabulary import (
    ABBREVIATIONS,
    COMPOUND_HEADS,
    JOB_NOUNS,
    word_set,
)
from jobspiders.patterns import lazy_compile

Words = tuple[str, ...]

_GENDER_ENDING = r"(?:in(?:nen)?|e?u?se|t?rice|i?[eè]re|ne|fe|e|r|a|o|as|frau|mann|ka)"
GENDER_MARKS = lazy_compile(
    rf"""\b[mwfhdx](?:\ ?[/|]\ ?(?:[mwfhdxn]|div|nb)\b){{1,3}} | \ball\ genders?\b | \(gn\)
      | (?<=[^\W\d]{{4}})(?:(?:[*:·•.]|/-?){_GENDER_ENDING}\b | \ ?\(-?{_GENDER_ENDING}\))""",
    re.X,
)
_MAY_MARK_GENDER = lazy_compile(r"[/|(]|[*:·•.]\w|gender")  # a quick test that spares most titles the one above
SEGMENT_BREAK = lazy_compile(r"[,()\[\]|:;–—·•]|\s-|-\s| (?=(?:emea|apac|latam|dach|amer|anz)$)")
# "R.N.", "R&D", "$1,500" and "Principal's" are one word each. A plain word is tried first, because most words are.
_WORD_OR_BREAK = lazy_compile(
    r"([a-z]{3,}+(?![\w'’+#])"
    rf"|(?:[a-z]\.)+[a-z]\b|s/w\b|s[wd]e(?=\d)|\w\w?&\w\b|\$?\d+[.,:]\d\d+|\w+(?:['’]s\b|[+#]*))|{SEGMENT_BREAK.pattern}"
)
PREPOSITIONS = frozenset({"of", "for", "to", "in", "at", "with", "on", "fur", "im", "der", "des", "supporting"})

_ACCENTS = lazy_compile("(?<=[a-z])[\u0300-\u036f]+")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ı": "i", "’": "'"})
_INSIDE_A_WORD = str.maketrans("", "", "./")
_STEM_RULES = [
    (lazy_compile(pattern), replacement)
    for pattern, replacement in (
        # British spellings, and umlauts written with an e.
        (r"(?<=p)ae(?=d)|(?<=an)ae(?=s)|(?<=h)ae(?=m)|(?<=n)ae(?=c)", "e"),
        (r"(?<=[aou])e(?=[^s]|s.)", ""),
        (r"(?<=..)is(?=ation|er|ing)", "iz"),
        (r"(?<=..[bilv])our", "or"),
        (r"(?<=..e)ll(?=[eio])", "l"),
        (r"(?<=cen)tre", "ter"),
        (r"(?<=gram)me(?=s?$)", ""),
        (r"(?<=^adv)izer", "isor"),
        # Plurals.
        (r"(?<=..)ies$", "y"),
        (r"(?:(?<=ss|ch|sh|or)es|(?<=..[^su'])s|'s)$", ""),
        # Feminine and neutral forms in German, French, Spanish, Italian and English.
        (r"(?:(?<=..(?:er|ur|or|nt|st|kt|ef))|(?<=arzt|koch))in(?:nen)?$", ""),
        (r"(?<=..og)in$", "e"),
        (r"(?<=...)(?:frau|leute)$", "mann"),
        (r"(?<=...)(?:woman|women|men|person|people)$", "man"),
        (r"(?<=...)euse$", "eur"),
        (r"(?<=...)trice$", "teur"),
        (r"(?<=..ien)ne$|(?<=..(?:ier|eur|ant|ent))e$|(?<=..[gy]e)e$|(?<=..or)a$|(?<=^chef)fe$", ""),
        (r"(?<=...(?:er|ir|ic|ad|ri|og|ct|iv))[aox]$", ""),
        (r"(?<=leit)ung$", "er"),
        (r"(?<=^wait)ress$", "er"),
        (r"(?<=ist)ka$", "a"),
    )
]
_JOB_ENDING = lazy_compile(r".{3}(?:ist|yst|ician|eer)$")
# These also name whom a product is for, as in "Developer Platform" and "Lead Generation".
_ALSO_TOPICS = word_set(
    "developer dev agent partner driver seller server host master member student executive lead head admin expert "
    "professional advisor builder owner founder worker pilot"
)

_ENDINGS = (
    *(("", "s"), ("y", "ies"), ("ch", "ches"), ("ss", "sses")),
    *(("intern", "internship"), ("intern", "internships")),
)
_TRADES = (
    *(("eer", "eering"), ("e", "ing"), ("er", "ing"), ("er", "ment"), ("er", "ement"), ("er", "")),
    *(("ant", "ing"), ("tist", "ce"), ("yst", "ytics"), ("ist", "y"), ("or", "ion"), ("ect", "ecture")),
)
_MIN_STEM = 3
_SAME = """swe = sde = software engineer; sre = site reliability; rn = registered nurse = nurse; .net = dotnet;
    frontend = front end; backend = back end; fullstack = full stack; cybersecurity = cyber security"""
_SYNONYMS = [
    *([tuple(name.split()) for name in names.split("=")] for names in _SAME.split(";")),
    *([(short,), tuple(full.split())] for short, fulls in ABBREVIATIONS.items() for full in fulls),
]


class Word(NamedTuple):
    """A folded word, and where it stands in the title."""

    text: str
    start: int
    end: int


class Segment(NamedTuple):
    """The words between two commas, dashes or brackets."""

    words: tuple[Word, ...]
    names_job: bool


@lru_cache(maxsize=2**14)
def fold(text: str) -> str:
    """Return the text in lower case and without the accents of Latin letters."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", letters).lower())


@lru_cache(maxsize=2**14)
def stem(word: str) -> str:
    """Return what a folded word shares with its plural, gender forms and other spellings. It may be no real word."""
    if word[:-1] in ABBREVIATIONS and word.endswith("s"):
        return word[:-1]
    if word not in ABBREVIATIONS:
        for pattern, replacement in _STEM_RULES:
            word = pattern.sub(replacement, word)
    return word


_JOB_STEMS = frozenset(map(stem, JOB_NOUNS))
HEAD_STEMS = tuple(sorted(map(stem, COMPOUND_HEADS), key=len, reverse=True))


@lru_cache(maxsize=2**14)
def is_job_noun(word: str) -> bool:
    """Return whether a folded word names a person by their work, as "nurses" and "softwareentwicklerin" do."""
    base = stem(word)
    return "'" not in word and (base in _JOB_STEMS or base.endswith(HEAD_STEMS) or bool(_JOB_ENDING.search(base)))


def without_gender_marks(lower: str) -> str:
    """Return a title in lower case with spaces in place of "(m/w/d)", "*in" and the like."""
    return GENDER_MARKS.sub(lambda mark: " " * len(mark[0]), lower) if _MAY_MARK_GENDER.search(lower) else lower


@lru_cache(maxsize=256)
def segments_of(title: str) -> tuple[Segment, ...]:
    """Split a title. One segment names the job: "Software Engineer" in "Berlin: Software Engineer, Ads Manager"."""
    lower = title.replace("İ", "I").lower().replace("_", " ")  # offsets stay those of the title
    groups: list[list[Word]] = [[]]
    for found in _WORD_OR_BREAK.finditer(without_gender_marks(lower)):
        if text := found[1]:
            plain = text if text.isascii() and text.isalnum() else fold(text).translate(_INSIDE_A_WORD)
            groups[-1].append(Word(plain, *found.span()))
        elif groups[-1]:
            groups.append([])
    segments = [tuple(words) for words in groups if words]
    job = segments[0] if len(segments) == 1 else max(segments, key=_job_likeness, default=None)
    return tuple(Segment(words, words is job) for words in segments)


def inflections(word: str) -> set[str]:
    """Return the singular of a plural, and the plural of a singular."""
    return _with_other_endings(word, _ENDINGS) if len(word) > _MIN_STEM else set()


def relatives(word: str) -> set[str]:
    """Return the trade of a worker and the worker of a trade, as in nurse and nursing. Most guesses are no word."""
    forms = {word, *inflections(word)}
    return {other for form in forms if len(form) > 4 for other in _with_other_endings(form, _TRADES)} - forms


def synonyms(words: Words) -> list[Words]:
    """Return what an abbreviation stands for, and the reverse."""
    return list(dict.fromkeys(other for names in _SYNONYMS if words in names for other in names if other != words))


def spelled_out(text: str) -> str:
    """Return the meaning of an abbreviation that has only one, and any other text as it is."""
    found = ABBREVIATIONS.get(text.casefold(), ())
    return found[0] if len(found) == 1 else text


def _job_likeness(words: tuple[Word, ...]) -> int:
    """Rate a segment by its words before any preposition. Of equals, the first segment names the job."""
    core = [words[0].text, *takewhile(lambda text: text not in PREPOSITIONS, (word.text for word in words[1:]))]
    nouns = [text for text in core if is_job_noun(text)]
    if not nouns:
        return 0
    return 2 if (core[-1] in nouns and core != ["lead"]) or not _ALSO_TOPICS.issuperset(nouns) else 1


def _with_other_endings(word: str, pairs: tuple[tuple[str, str], ...]) -> set[str]:
    swaps = (swap for pair in pairs for swap in (pair, pair[::-1]))
    others = {word.removesuffix(old) + new for old, new in swaps if word.endswith(old)}
    return {other for other in others if len(other) >= _MIN_STEM}
