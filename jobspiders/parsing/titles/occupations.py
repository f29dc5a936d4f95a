"""The occupation lexicon: which occupations a title, or any other text, names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from difflib import get_close_matches
from functools import cached_property, lru_cache
from importlib import resources
from typing import NamedTuple

import msgspec

from jobspiders.parsing.cache_files import cached_file, checksum_of
from jobspiders.parsing.titles.occupation_files import LANGUAGES, Occupation, read_occupations
from jobspiders.parsing.titles.terms import RANK_NOUNS, TermReader, Terms
from jobspiders.parsing.titles.vocabulary import ABBREVIATIONS
from jobspiders.parsing.titles.words import Words, fold, is_job_noun, relatives, stem
from jobspiders.patterns import lazy_compile

_WORD = lazy_compile(r"\w+(?:[&'’*:]\w+)?[+#]*|[^\w\s/-]|\n")
_AGENT_NOUN = lazy_compile(r"[a-z]{2,}(?:er|or|ist|ian|man)$")
_TRADE = lazy_compile(r"(?:ing|ment|ence|ics|ure|y|ion|design|research)$")
_SHORT_FORMS = {
    stem(full): short for short, fulls in ABBREVIATIONS.items() if len(fulls) > 1 for full in fulls if " " not in full
}
_MIN_RATING = -18
_MAX_SHARING_A_NOUN, _MAX_FAMILIES_OF_A_TOPIC = 3, 4
# These work for any department, so the word before them does not name the job.
_SERVING_TRADES = frozenset(map(stem, ("engineering", "recruiting", "marketing")))
_SAME_NOUNS = {"developer": "engineer", "programmer": "developer", "adviser": "advisor"}


class TitleOccupations(NamedTuple):
    """What a title says of the work. "Software Engineer, Machine Learning" names one occupation and implies another."""

    named: tuple[Occupation, ...]
    implied: tuple[Occupation, ...]
    terms: Terms


class Mention(NamedTuple):
    """The place in a text where a title stands, and the occupations that go by it."""

    start: int
    end: int
    occupations: tuple[Occupation, ...]


class _Name(NamedTuple):
    stems: Words
    stem_set: frozenset[str]
    occupations: tuple[Occupation, ...]
    is_field: bool  # "product marketing" and "accounting" are fields: they name work, and not a worker
    is_translated: bool  # a word-by-word translation may mean something else in an English title
    abroad: tuple[Occupation, ...]  # a "Vertriebsmitarbeiter" reads as "sales associate", but works in no shop


class Occupations:
    """The known occupations, indexed by their titles in every language, gender and number."""

    def __init__(self, by_id: Mapping[str, Occupation]) -> None:
        self.by_id = by_id
        english = [re.findall(r"\w+", fold(title)) for each in by_id.values() for title in each.synonyms("en")]
        nouns = {words[-1] for words in english if words and _AGENT_NOUN.match(words[-1]) and "of" not in words}
        self._vocabulary = {word for words in english for word in words}
        self.terms = TermReader(self._vocabulary, nouns - {"center", "career", "water", "power", "floor", "computer"})
        self._names = self._saved_names()
        uses = Counter(term for stems in self._names for term in stems)
        self._by_rarest_term: dict[str, list[_Name]] = {}
        for name in self._names.values():
            self._by_rarest_term.setdefault(min(name.stems, key=uses.__getitem__), []).append(name)
        self.read_title = lru_cache(maxsize=2**14)(self._read_title)

    def of_title(self, title: str) -> tuple[Occupation, ...]:
        """Return the occupations that a title names, the likeliest first. "Nurse Recruiter" names only a recruiter."""
        return self.read_title(title).named

    def named(self, text: str) -> tuple[Occupation, ...]:
        """Return the occupations whose title, or field, is the whole text."""
        terms = self.terms.read(text)
        name = self._names.get(terms.stems)
        return _in_language(name, terms).occupations if name else ()

    def in_text(self, text: str, *, fields: bool = False) -> list[Mention]:
        """Return each title in a text, the longest where they overlap. With `fields`, "accounting" counts too."""
        terms: list[tuple[str, int, int]] = []
        for word in _WORD.finditer(text):
            word_stems = self._stems_of(word[0]) if word[0][0].isalnum() else ("",)
            terms.extend((term, *word.span()) for term in word_stems)
        mentions, place = [], 0
        while place < len(terms):
            stems: Words = ()
            found, size = None, 1
            while place + len(stems) < len(terms) and (not stems or stems in self._beginnings):
                stems = (*stems, terms[place + len(stems)][0])
                if (name := self._names.get(stems)) and (fields or not name.is_field) and not _is_rank(stems):
                    found, size = name, len(stems)
            if found:
                mentions.append(Mention(terms[place][1], terms[place + size - 1][2], found.occupations))
            place += size
        return mentions

    def is_in_titles(self, text: str) -> bool:
        """Return whether every word of the text occurs in some English title."""
        return self._vocabulary.issuperset(fold(text).split())

    def suggest(self, text: str, limit: int = 3) -> list[str]:
        """Return the known titles that are spelled most like the text, the closest first."""
        return [self._spellings[close] for close in get_close_matches(fold(text[:80]), self._spellings, limit, 0.8)]

    def broader(self, occupation: Occupation) -> list[Occupation]:
        """Return the occupations that this one is a specialty of, the nearest first."""
        parent = self.by_id.get(occupation.kind_of or "")
        return [parent, *self.broader(parent)] if parent else []

    def specialties(self, occupation: Occupation) -> list[Occupation]:
        """Return the occupations that are a kind of this one, directly or not."""
        return [each for each in self.by_id.values() if each.kind_of and occupation in self.broader(each)]

    def in_family(self, stems: Set[str]) -> set[Occupation]:
        """Return the occupations of the family whose name has exactly these stems, such as "finance"."""
        families = {each.family for each in self.by_id.values() if each.family}
        named = {family for family in families if set(self.terms.read(family).stems) == stems}
        return {each for each in self.by_id.values() if each.family in named}

    def kinds_of(self, noun: str) -> set[Occupation]:
        """Return the occupations with a title that ends in a noun such as "designer", which alone names none."""
        stems = self.terms.read(noun).stems
        return {each for name in self._names.values() if name.stems[-1:] == stems for each in name.occupations}

    def neighbours(self, occupation: Occupation) -> list[Occupation]:
        """Return the related but different occupations, whichever of the two lists the other."""
        listing_it = [each.id for each in self.by_id.values() if occupation.id in each.overlaps + each.neighbours]
        return [self.by_id[key] for key in dict.fromkeys((*occupation.overlaps, *occupation.neighbours, *listing_it))]

    def _read_title(self, title: str) -> TitleOccupations:
        terms = self.terms.read(title)
        present = set(terms.stems)
        names = [
            _in_language(name, terms)
            for term in dict.fromkeys(terms.stems)
            for name in self._by_rarest_term.get(term, ())
            if name.stem_set <= present and (terms.is_translated or not name.is_translated)
        ]
        names = [name for name in names if not _is_cut_short(name, names, terms)]
        served = [name for name in names if _is_served(name, names, terms)]
        names = [name for name in names if name not in served]
        if not names:
            return TitleOccupations((), (), terms)
        nouns = _job_nouns(terms)
        readings = sorted(((*_rate(name, terms, nouns), name) for name in names), key=lambda each: -each[0])
        best_rating, is_certain, best = readings[0]
        if best_rating < _MIN_RATING:
            return TitleOccupations((), (), terms)
        named, implied = ([*best.occupations], []) if is_certain else ([], [*best.occupations])
        for rating, _, name in readings[1:]:
            if rating < _MIN_RATING or (name.stem_set < best.stem_set and is_certain):
                continue  # a "Product Marketing Manager" is no product manager
            for occupation in name.occupations:
                if occupation in named or occupation in implied:
                    continue
                if occupation.kind_of and not set(named).isdisjoint(self.broader(occupation)):
                    named = [occupation, *(each for each in named if each not in self.broader(occupation))]
                elif is_certain and not name.is_field and _is_another_job(name, best, terms):
                    named.append(occupation)
                elif (rating > 0 or not named) and not any(occupation in self.broader(each) for each in named):
                    implied.append(occupation)
        implied += [each for name in served for each in name.occupations if named and each not in named]
        return TitleOccupations(tuple(named), tuple(dict.fromkeys(implied)), terms)

    def _saved_names(self) -> dict[Words, _Name]:
        """Return what `_index_names` does, from the cache folder if an earlier process has left it there."""
        glossary = resources.files("jobspiders").joinpath("data/title-words.toml").read_bytes()
        sources = checksum_of(__package__, glossary, msgspec.msgpack.encode(list(self.by_id.values())))
        body = cached_file("occupations", sources, lambda: _encoded(self._index_names().values()))
        rows, find = (
            msgspec.msgpack.decode(body, type=list[tuple[Words, Words, bool, bool, Words]]),
            self.by_id.__getitem__,
        )
        return {
            stems: _Name(
                stems, frozenset(stems), tuple(map(find, ids)), is_field, is_translated, tuple(map(find, abroad))
            )
            for stems, ids, is_field, is_translated, abroad in rows
        }

    def _index_names(self) -> dict[Words, _Name]:
        """Index the titles as written, and then the forms that follow from them, which never displace the former."""
        written, translated, derived, trades, fields, topics = (
            defaultdict[Words, list[Occupation]](list) for _ in range(6)
        )
        titles = [
            (occupation, language, title, self.terms.read(title))
            for occupation in self.by_id.values()
            for language in LANGUAGES
            for title in occupation.synonyms(language)
        ]
        shared_nouns = Counter(noun for noun, _ in {(terms.stems[-1:], each) for each, _, _, terms in titles})
        for occupation, language, title, terms in titles:
            # What is left of "OR nurse", or a translation such as "operator", is too general to name the occupation.
            is_shortened = terms.is_translated or " " in title
            if not terms.stems or (is_shortened and shared_nouns[terms.stems] > _MAX_SHARING_A_NOUN):
                continue
            (translated if terms.is_translated else written)[terms.stems].append(occupation)
            if language == "en":
                *others, noun = terms.stems
                for stems in _other_spellings(terms.stems):
                    derived[stems].append(occupation)
                for trade in _trades(terms.words[-1]) if others or title == occupation.name else ():
                    trades[(*others, trade)].append(occupation)  # "software engineering", "accounting"
                if not RANK_NOUNS.issuperset(others) and (noun in RANK_NOUNS or title == occupation.name):
                    (fields if noun in RANK_NOUNS else topics)[tuple(others)].append(occupation)  # "tax", "software"
        # A word that begins titles in many trades, such as "technical", is no topic by itself.
        uses = {(terms.stems[:1], each.family) for each, language, _, terms in titles if language == "en"}
        for first, families in Counter(first for first, _ in uses).items():
            if families > _MAX_FAMILIES_OF_A_TOPIC:
                topics.pop(first, None)
        kinds = (translated, topics, fields, trades, derived, written)
        return {
            stems: _Name(
                stems,
                frozenset(stems),
                tuple(dict.fromkeys(found)),
                is_field,
                names is translated,
                tuple(dict.fromkeys(translated.get(stems, ()))) if names is written else (),
            )
            for names, is_field in zip(kinds, (False, True, True, True, False, False), strict=True)
            for stems, found in names.items()
        }

    @cached_property
    def _beginnings(self) -> frozenset[Words]:
        return frozenset(stems[:size] for stems in self._names for size in range(1, len(stems)))

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {fold(title): title for occupation in self.by_id.values() for title in occupation.synonyms()}

    def _stems_of(self, word: str) -> Words:
        if word.isalpha():
            return tuple([term.stem for term in self.terms.read_word(fold(word)) if term.word])
        return self.terms.read(word).stems


@lru_cache(maxsize=4)
def load_occupations(own_text: str = "", own_path: str = "") -> Occupations:
    """Return the bundled lexicon, extended with the text of the user's own file."""
    return Occupations(read_occupations(own_text, own_path))


def _encoded(names: Iterable[_Name]) -> bytes:
    def ids(occupations: Iterable[Occupation]) -> list[str]:
        return [each.id for each in occupations]

    rows = [(each.stems, ids(each.occupations), each.is_field, each.is_translated, ids(each.abroad)) for each in names]
    return msgspec.msgpack.encode(rows)


def _in_language(name: _Name, terms: Terms) -> _Name:
    """Return the name with the occupations that it stands for in the language of this title."""
    return name._replace(occupations=name.abroad) if name.abroad and terms.is_translated else name


def _job_nouns(terms: Terms) -> Words:
    """Return the nouns that name the job. After a bare rank they come later, as in "Director, Product Counsel"."""
    stems, segments, heads = terms.stems, terms.segments, terms.heads
    if len(heads) > 1 and _segment(terms, segments[heads[0]]) <= RANK_NOUNS:
        for head in heads[1:]:
            if stems[head] not in RANK_NOUNS and segments[head + 1 : head + 2] != (segments[head],):
                return (stems[head],)
    return tuple([stems[head] for head in heads if segments[head] == segments[heads[0]]])


def _rate(name: _Name, terms: Terms, nouns: Words) -> tuple[int, bool]:
    """Return how well a name whose terms are all in a title accounts for it, and whether it certainly names the job."""
    stems, segments, heads = terms.stems, terms.segments, terms.heads
    size = len(name.stems)
    start = _find(name.stems, terms)
    only_ranks = RANK_NOUNS.issuperset(nouns)
    if name.is_field:
        if not only_ranks or start is None:
            return size - 20 + (start is not None and bool(_TRADE.search(name.stems[-1]))) - (start is None), False
        is_whole = _segment(terms, segments[start]) - name.stem_set <= RANK_NOUNS
        ends_in_noun = start + size in heads
        is_certain = (size > 1 and (is_whole or ends_in_noun)) or (is_whole and bool(_TRADE.search(name.stems[-1])))
        return 2 * size + 1 + 3 * (ends_in_noun and size > 1), is_certain
    if _is_rank(name.stems):  # "Principal" is a job only by itself
        return (1, True) if len(stems) == 1 else (_MIN_RATING - 1, False)
    has_noun = not name.stem_set.isdisjoint(nouns)
    if not has_noun and not only_ranks:
        # A whole title may be followed by a unit's name: "Registered Nurse Cardiology Consultant Clinic".
        if start == 0 and size > 1 and size not in heads and is_job_noun(terms.words[size - 1]):
            return 2 * size, True
        return size - 10, False
    if start is not None:
        return 2 * size + (3 if size > 1 else 1) + (0 if has_noun else -1), True
    job = _segment(terms, segments[heads[0]] if heads else 0)
    is_whole = job - name.stem_set <= RANK_NOUNS
    if not (is_whole or only_ranks or name.stem_set <= job):
        return 2, False  # an "Engineer, AI" is an AI engineer, but a "Radar Engineer, AI Satellites" is not
    return 2 * size, has_noun and (is_whole or not only_ranks)


def _is_cut_short(name: _Name, names: list[_Name], terms: Terms) -> bool:
    """Return whether a name such as "head of product" ends inside a field, as in "Head of Product Design"."""
    *ranks, last = name.stems
    if not ranks or ranks[-1] not in RANK_NOUNS or last in RANK_NOUNS:
        return False
    longer = (other for other in names if len(other.stems) > 1 and other.stems[0] == last)
    return any(RANK_NOUNS.isdisjoint(other.stems) and _find(other.stems, terms) is not None for other in longer)


def _is_served(name: _Name, names: list[_Name], terms: Terms) -> bool:
    """Return whether a name only says whom another trade serves, as "VP of product" in "VP of Product Engineering"."""
    if _SERVING_TRADES.isdisjoint(terms.stems) or len(field := name.stem_set - RANK_NOUNS - {"vice"}) != 1:
        return False
    after = terms.stems.index(min(field)) + 1
    trade = _SERVING_TRADES.intersection(terms.stems[after : after + 1])
    if not trade or after in terms.after_marks or not RANK_NOUNS.issuperset(_job_nouns(terms)):
        return False
    families = {each.family for other in names if trade <= other.stem_set for each in other.occupations}
    return bool(families) and families.isdisjoint(each.family for each in name.occupations)


def _is_rank(stems: Words) -> bool:
    return len(stems) == 1 and stems[0] in RANK_NOUNS


def _segment(terms: Terms, number: int) -> set[str]:
    return {term for term, segment in zip(terms.stems, terms.segments, strict=True) if segment == number}


def _find(phrase: Words, terms: Terms) -> int | None:
    """Return where the phrase stands in a title, in order and within one segment."""
    stems, segments, start = terms.stems, terms.segments, -1
    for _ in range(stems.count(phrase[0])):
        start = stems.index(phrase[0], start + 1)
        end = start + len(phrase)
        if stems[start:end] == phrase and segments[start] == segments[end - 1]:
            return start
    return None


def _is_another_job(name: _Name, best: _Name, terms: Terms) -> bool:
    """Return whether a title offers this job beside the best one, as "Designer & Frontend Developer" does."""
    start, other = _find(name.stems, terms), _find(best.stems, terms)
    if start is None or other is None:
        return False
    end = start + len(name.stems)
    # After a comma, one noun may be whom the work is for: "Product Manager, Developer".
    is_clear = len(name.stems) > 1 or terms.segments[start] == terms.segments[other]
    return is_clear and end - 1 in terms.heads and (end <= other or start >= other + len(best.stems))


def _other_spellings(stems: Words) -> Iterator[Words]:
    """Yield a title with an ambiguous abbreviation ("pharmacy tech"), and with another noun for the same worker."""
    if len(stems) > 1:
        for place, term in enumerate(stems):
            if short := _SHORT_FORMS.get(term):
                yield (*stems[:place], short, *stems[place + 1 :])
        if noun := _SAME_NOUNS.get(stems[-1]):
            yield (*stems[:-1], noun)


@lru_cache(maxsize=2048)
def _trades(noun: str) -> Words:
    return tuple(stem(trade) for trade in sorted(relatives(noun)) if _TRADE.search(trade))
