"""Reduces a title to its terms: the English stems of the words that say what the work is."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from jobspiders.parsing.titles.glossary import Glossary
from jobspiders.parsing.titles.vocabulary import ABBREVIATIONS, GENERIC_NOUNS, word_set
from jobspiders.parsing.titles.words import Words, fold, is_job_noun, stem, without_gender_marks
from jobspiders.patterns import lazy_compile

MAX_TITLE_LENGTH = 300
TOKEN = lazy_compile(r"(?:[a-z]\.){2,}|\w\w?&\w\b|\w+(?:'s\b|[+#]*)|[,()\[\]|:;–—•/&\n]|\s-|-\s|\.\s")
_BREAKS = frozenset([*",()[]|:;–—•\n", "-"])
_ALTERNATIVES = word_set("/ & and or und oder bzw et ou y")
_PREPOSITIONS = word_set(
    "of for to in at with on fur fuer im der des mit bei zum zur am von de du en pour au aux del para con"
)
# These say at what level, when or on what terms someone works.
_IGNORED = word_set(
    """the an la le les el los las als senior junior sr jr snr jnr mid level entrylevel experienced founding
    ii iii iv remote hybrid onsite fulltime parttime prn ft shift shifts days nights weekend weekends summer winter
    spring fall new temporary temp seasonal permanent needed wanted hiring urgent bonus 1st 2nd 3rd innen"""
)
_SPELLED_AS_ONE = lazy_compile(
    r"\b(?:(back|front)[- ](end)|(full|part)[- ](stack|time)|(dev)[- ](ops)|(co)-(op)|(entry)[- ](level))\b"
)
_HAS_TWO_WORDS = lazy_compile(r"[- ](?:end|stack|time|op|level)")
# With one of these as its noun, a title's other words name the work: "Head of Recruiting", "Tax Intern".
RANK_NOUNS = frozenset(map(stem, GENERIC_NOUNS | {"internship", "coop", "graduate", "chief", "staff", "principal"}))

BREAK, ALTERNATIVE, PREPOSITION = ",", "/", ">"


class Term(NamedTuple):
    """One English word of a title, or else a mark that separates its words."""

    stem: str
    word: str  # empty for a mark
    is_job_noun: bool = False
    is_translated: bool = False


class Terms(NamedTuple):
    """A title's terms, in order."""

    stems: Words
    words: Words  # the same before stemming
    segments: tuple[int, ...]  # for each term, how many commas, dashes or brackets come before it
    heads: tuple[int, ...]  # the places of nouns that end a phrase: "recruiter" in "Nurse Recruiter"
    is_translated: bool
    after_marks: tuple[int, ...] = ()  # the places of terms that follow a comma, an "and" or a preposition

    @property
    def is_readable(self) -> bool:
        """Whether any word is in Latin letters. Neither the lexicon nor the model knows other scripts."""
        return any(word[0] < "\u0250" for word in self.words)


def join_pairs(lower: str) -> str:
    """Return a text in lower case with "back-end", "full stack" and the like spelled as one word."""
    return _SPELLED_AS_ONE.sub(lambda pair: "".join(pair.groups("")), lower) if _HAS_TWO_WORDS.search(lower) else lower


class TermReader:
    """Reads titles in any of the glossary's languages. It remembers each word, since titles share most of theirs."""

    def __init__(self, english: Collection[str], nouns: Collection[str]) -> None:
        self._glossary = Glossary({*english, *RANK_NOUNS})
        self._nouns = RANK_NOUNS | set(map(stem, nouns))
        self.read_word = lru_cache(maxsize=2**17)(self._read_word)

    def read(self, title: str) -> Terms:
        text = join_pairs(without_gender_marks(fold(title[:MAX_TITLE_LENGTH])))
        stems: list[str] = []
        words: list[str] = []
        segments: list[int] = []
        heads: list[int] = []
        after_marks: list[int] = []
        segment, has_head, follows_preposition, is_translated = 0, False, False, False
        for token in TOKEN.findall(text):
            for term, word, is_noun, is_foreign in self.read_word(token):
                is_translated |= is_foreign
                if not word:
                    segment += term == BREAK
                    follows_preposition = term == PREPOSITION and has_head
                    has_head = False
                    after_marks.append(len(stems))
                    continue
                if is_noun and not follows_preposition:
                    # A rank does not displace the noun before it: a "Nurse Intern" works as a nurse.
                    if not has_head:
                        heads.append(len(stems))
                    elif term not in RANK_NOUNS or stems[-1] in RANK_NOUNS or heads[-1] < len(stems) - 1:
                        heads[-1] = len(stems)
                    has_head = True
                stems.append(term)
                words.append(word)
                segments.append(segment)
        return Terms(tuple(stems), tuple(words), tuple(segments), tuple(heads), is_translated, tuple(after_marks))

    def _read_word(self, token: str) -> tuple[Term, ...]:
        token = token.strip().replace(".", "").removesuffix("'s")
        for mark, tokens in ((BREAK, _BREAKS), (ALTERNATIVE, _ALTERNATIVES), (PREPOSITION, _PREPOSITIONS)):
            if token in tokens:
                return (Term(mark, ""),)
        if token in _IGNORED or token.isdigit() or (len(token) < 2 and token.isascii()):
            return ()
        meanings = ABBREVIATIONS.get(stem(token), ())
        words = meanings[0].split() if len(meanings) == 1 else self._glossary.translate(token)
        return tuple(
            Term(stem(word), word, is_job_noun(word) or stem(word) in self._nouns, word != token and not meanings)
            for word in words
            if word not in _IGNORED and word not in _PREPOSITIONS
        )
