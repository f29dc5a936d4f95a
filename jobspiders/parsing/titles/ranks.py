"""Find the words of a title that are the job's own rank, and the levels that the job is open to.

A rank word counts by where it stands: in the segment that names the job, before any preposition, or in a segment that
holds only a level. Elsewhere it names a team, a product or another person, as in "Engineer, Ads Manager".
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise, product
from typing import get_args

from jobspiders.items import Fact, Seniority
from jobspiders.parsing.titles.rank_words import (
    HANDS_ON_JOBS,
    MODIFIER_KINDS,
    NOUN_KINDS,
    Levels,
    Rank,
    is_only_a_level,
    kind_of,
    may_name_a_product,
    ranks_in,
    ranks_of_a_level,
)
from jobspiders.parsing.titles.words import Word, is_job_noun, segments_of, stem
from jobspiders.patterns import lazy_compile

LEVELS: Levels = get_args(Seniority)
MAX_OPTIONS = 32
_OR = lazy_compile(r"\.?(?:[- ]level)?-?\s?(?:,?\s?(?:or|and|oder|ou)\b|[/,&–-]|to|bis|through)[\s-]?(?:new )?", re.I)
_RANGE = lazy_compile(r"to|bis|through|[-–]", re.I)
_BRACKET_BEFORE_A_WORD = lazy_compile(r"\.?[)\]] ?\w")
_BETWEEN_JOBS = lazy_compile(r"/|\b(?:or|oder|ou)\b", re.I)


Option = tuple[Rank, ...]


@lru_cache(maxsize=2**12)
def rank_options(title: str) -> tuple[Option, ...]:
    """Return the rank words of each job that the title offers: two for "Senior/Staff Engineer", and mostly one."""
    segments = segments_of(title)
    if not any(kind_of(word.text) for segment in segments for word in segment.words):
        return ((),)
    job = next(segment.words for segment in segments if segment.names_job)
    nouns = {word.text for word in job if is_job_noun(word.text)}
    jobs = list(_alternative_jobs(title, job))
    shared: list[Rank] = []
    optional: list[Rank] = []
    for words in (segment.words for segment in segments if not segment.names_job):
        before_job = words[0].start < job[0].start
        if words[0].text == "or" and is_only_a_level(words):
            jobs.append(list(ranks_of_a_level(words, nouns)))  # "Senior Engineer (or Staff)"
        elif is_only_a_level(words):
            ranks = list(ranks_of_a_level(words, nouns))
            # "(Senior) Engineer" and "Engineer (Senior) Backend" leave the rank open; "Engineer (Senior)" does not.
            is_optional = len(ranks) == 1 and _BRACKET_BEFORE_A_WORD.match(title, words[-1].end)
            (optional if is_optional and ranks[0].kind in MODIFIER_KINDS else shared).extend(ranks)
        elif before_job:  # "Senior Data, AI & Platform Engineer"
            shared.extend(rank for rank in ranks_in(words) if rank.start == 0 and rank.kind in MODIFIER_KINDS)
        elif words[0].text == "or" or words[-1].text in nouns:  # "Senior Analyst, Ads / Staff Analyst, Ads"
            ranks = list(ranks_in(words))
            jobs.extend([ranks] if any(rank.kind not in NOUN_KINDS for rank in ranks) else [])
        elif words[-1].text in HANDS_ON_JOBS and may_name_a_product(job):  # "Password Manager - iOS Engineer"
            jobs.append(list(ranks_in(words)))
    if optional:
        jobs += [ranks + optional for ranks in jobs]
    options = (product(*_choices(title, sorted(ranks + shared, key=lambda rank: rank.start))) for ranks in jobs)
    found = tuple(option for some in options for option in islice(some, MAX_OPTIONS))
    is_open = any(rank.kind == "every_level" for rank in shared)  # "Engineer (all levels, up to Staff)"
    return (*found, tuple(rank for rank in jobs[0] if rank.kind in NOUN_KINDS)) if is_open else found


def levels_in(title: str) -> Fact[Levels] | None:
    """Return the levels that the title names, the lowest first. They are empty if it says that the level is open."""
    options = rank_options(title)
    deciding = [_deciding_rank(option) for option in options]
    ranks = sorted(filter(None, deciding), key=lambda rank: LEVELS.index(rank.levels[0]))
    if not ranks:
        return None
    evidence = title[min(rank.start for rank in ranks) : max(rank.end for rank in ranks)]
    if not all(deciding):
        return Fact((), evidence)
    levels = [level for rank in ranks for level in rank.levels]
    if len(ranks) > 1 and _RANGE.search(evidence):
        levels += LEVELS[LEVELS.index(ranks[0].levels[0]) : LEVELS.index(ranks[-1].levels[0])]
    if "senior" in levels and any(rank.kind == "manager" for option in options for rank in option):
        levels.append("manager")  # a "Senior Marketing Manager" may well lead a team
    if levels == ["manager"] and any(rank.kind == "senior" for option in options for rank in option):
        levels.append("senior")  # a "Senior Manager, Tax" may well have no team
    return Fact(tuple(dict.fromkeys(levels)), evidence)


@lru_cache(maxsize=2**14)
def offered_levels(title: str) -> Levels:
    """Return the level of each job that the title offers, without those that its words only might mean."""
    return tuple(rank.levels[0] for rank in map(_deciding_rank, rank_options(title)) if rank)


def _deciding_rank(option: Option) -> Rank | None:
    """Return the highest rank. But a "Trainee Store Manager" is junior, and a numeral counts within its rank."""
    ranks = [rank for rank in option if rank.levels]
    named = [rank for rank in ranks if not rank.kind.startswith("code")] or ranks
    highest = max(named, key=lambda rank: LEVELS.index(rank.levels[0]), default=None)
    for rank in named:
        if rank.kind == "junior":
            return rank
        if rank.kind == "learner" and all(other.kind in ("learner", "manager", "supervisor") for other in named):
            return rank
    return highest


def _alternative_jobs(title: str, words: Sequence[Word]) -> Iterator[list[Rank]]:
    """Yield the ranks of each job in "Analyst / Senior Analyst". In "Senior Designer/Developer", both are senior."""
    phrases: list[list[Word]] = [[words[0]]]
    for place, (last, word) in enumerate(pairwise(words), 1):
        rest = [later.text for later in words[place:]]
        is_between = word.text in ("or", "oder", "ou") or "/" in title[last.end : word.start]
        offers_another = any(map(is_job_noun, rest)) or (is_job_noun(last.text) and all(map(kind_of, rest)))
        has_job = any(is_job_noun(earlier.text) and earlier.text != "lead" for earlier in phrases[-1])
        is_gender_form = last.text != word.text and stem(last.text) == stem(word.text)  # "Développeur/Développeuse"
        if (
            is_between
            and offers_another
            and not is_gender_form
            and (has_job or (last.text == "lead" and len(phrases[-1]) > 1))
        ):
            phrases.append([])
        if phrases[-1] or not _BETWEEN_JOBS.fullmatch(word.text):
            phrases[-1].append(word)
    first = list(ranks_in(phrases[0]))
    yield first
    first_text = " ".join(word.text for word in phrases[0])
    for phrase in filter(None, phrases[1:]):
        ranks = list(ranks_in(phrase))
        repeats_first = first_text.endswith(" ".join(word.text for word in phrase))  # "Senior Analyst / Analyst"
        inherits = not repeats_first and not any(rank.levels for rank in ranks)
        yield ranks + [rank for rank in first if inherits and rank.kind not in NOUN_KINDS]


def _choices(title: str, ranks: Sequence[Rank]) -> list[list[Rank]]:
    """Group the ranks that the title joins as alternatives, as in "I, II or Senior"."""
    groups: list[list[Rank]] = []
    for rank in ranks:
        last = groups[-1][-1] if groups else None
        gap = title[last.end : rank.start] if last else ""
        is_apposition = last and (last.kind in NOUN_KINDS) != (rank.kind in NOUN_KINDS) and gap.strip()[:1] in ",-–"
        if _OR.fullmatch(gap) and not is_apposition:
            groups[-1].append(rank)
        else:
            groups.append([rank])
    return groups
