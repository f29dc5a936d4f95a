"""Finds out which conditions cost the most matches, and one change to each that would let some in."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from jobspiders.config.profile import Prefilter
from jobspiders.config.profile_editing import Conditions
from jobspiders.home import Home
from jobspiders.items import Record, utc_now
from jobspiders.parsing.places import find_near
from jobspiders.parsing.places.near import join_addresses
from jobspiders.parsing.titles.occupation_files import LANGUAGES
from jobspiders.parsing.words import whole_words
from jobspiders.rules.checks import Job
from jobspiders.rules.prefilter import ProfileFilter, first_rejection
from jobspiders.store import postings, tuning
from jobspiders.triage.tuning.changes import best, match_finder
from jobspiders.triage.tuning.editing import changed_profile

MAX_TITLES = 100_000  # the latest postings that are no match
MAX_COMPARED = 3000  # postings of the right kind; this keeps the answer to a few seconds
MAX_SUGGESTIONS = 3
MAX_SCORED = 100  # of the postings that one change lets in
_RADII = (10, 25, 50, 100, 200)
_TITLE_KEYS = ("roles", "include_titles")


@dataclass(frozen=True)
class Suggestion:
    """One change to the profile, and the matches that it would add."""

    conditions: Conditions  # for `editing.save_conditions`
    gained: int
    may_gain_more: bool  # not all that it lets in were scored
    examples: list[Record]


@dataclass(frozen=True)
class Diagnosis:
    """Why the postings for the user's kind of work are no matches."""

    others: int  # the open postings that are no match, up to MAX_TITLES
    relevant: int  # those of them, up to MAX_COMPARED, with a title that the user asks for
    costs: list[tuple[str, int]]  # a condition's key, and how many relevant postings fail it; the highest first
    suggestions: list[Suggestion]


def diagnose(home: Home) -> Diagnosis:
    """Return what each condition costs, and the changes that would gain most. Each change has been tried."""
    wanted, filters, now = home.profile.prefilter, ProfileFilter(home.profile, home.roles), utc_now()
    with home.store.read() as db:
        titles = tuning.titles_of_others(db, MAX_TITLES)
        records = postings.by_ids(
            db, _with_words(titles, [*home.roles.search_words(LANGUAGES, synonyms=100), *wanted.include_titles])
        )
    filters.work.prepare(record.posting.title for record in records)
    relevant = [record for record in records if not filters.work.rejects(record.posting.title)]
    costs, near_misses = Counter[str](), defaultdict[str, list[Record]](list)
    for record in relevant:
        job = Job(record.posting, record.facts, now)
        failed = {check.key for test in filters.cheap if (check := test(job)) and check.result == "not_met"}
        failed = failed or {(record.filtered or "").partition(":")[0]}  # a condition that reads the description
        failed = {key for key in failed - set(_TITLE_KEYS) if getattr(wanted, key, None) not in (None, (), False)}
        costs.update(failed)
        if len(failed) == 1:
            near_misses[failed.pop()].append(record)
    tried = [_first_gain(home, looser(wanted, key, some), some) for key, some in near_misses.items()]
    suggestions = sorted(filter(None, [*tried, _another_role(home, titles)]), key=lambda each: -each.gained)
    return Diagnosis(len(titles), len(relevant), costs.most_common(), suggestions[:MAX_SUGGESTIONS])


def _with_words(titles: list[tuple[str, str]], phrases: Iterable[str]) -> list[str]:
    """Return the ids of the titles that have one of the phrases, which spares comparing all the others by meaning."""
    phrases = list(phrases)
    has_words = cache(whole_words(phrases).search)
    return list(islice((posting_id for posting_id, title in titles if not phrases or has_words(title)), MAX_COMPARED))


def _first_gain(home: Home, changes: Iterable[Conditions], records: list[Record]) -> Suggestion | None:
    """Try the changes from the smallest on, and return the first that makes matches of any of the records."""
    for conditions in changes:
        profile, now = changed_profile(home, conditions), utc_now()
        cheap = ProfileFilter(profile).cheap
        passing = [each for each in records if not first_rejection(cheap, Job(each.posting, each.facts, now))]
        if passing and (gained := match_finder(home, profile)(passing[:MAX_SCORED])):
            return Suggestion(conditions, len(gained), len(passing) > MAX_SCORED, best(gained))
    return None


def looser(wanted: Prefilter, key: str, records: list[Record]) -> Iterator[Conditions]:
    """Yield ever larger changes to a condition that these records fail. The last one removes it."""
    facts = [record.facts for record in records]
    if key == "near" and (place := find_near(join_addresses(wanted.near)[0])):
        radius = place.radius(wanted.radius)
        yield from ({"radius": f"{amount}{radius.unit}"} for amount in _RADII if amount >= radius.amount * 1.5)
    elif key == "countries":
        yield from _with_commonest(wanted, key, (code for each in facts for code in each.countries))
    elif key == "seniority":
        yield from _with_commonest(wanted, key, (each.seniority for each in facts))
    elif key == "employment_types":
        yield from _with_commonest(wanted, key, (each.employment_type for each in facts))
    elif key == "remote" and wanted.remote == "only":
        yield {key: "or_hybrid"}
    elif key == "min_pay" and wanted.min_pay:
        yield from ({key: int(round(wanted.min_pay * share, -2))} for share in (0.9, 0.75, 0.5))
    elif key == "max_age_days" and wanted.max_age_days:
        yield {key: wanted.max_age_days * 4}
    yield {"near": None, "radius": None} if key == "near" else {key: None}


def _with_commonest(wanted: Prefilter, key: str, values: Iterable[str | None]) -> Iterator[Conditions]:
    for value, _ in Counter(filter(None, values)).most_common(2):
        yield {key: [*getattr(wanted, key), value]}


def _another_role(home: Home, titles: list[tuple[str, str]]) -> Suggestion | None:
    """Return the neighbouring occupation with the most postings that meet every other condition."""
    roles, lexicon = home.profile.prefilter.roles, home.occupations
    own = [occupation for role in roles for occupation in lexicon.of_title(role)]
    neighbours = {each for occupation in own for each in lexicon.neighbours(occupation)} - set(own)
    if not neighbours:
        return None
    with home.store.read() as db:
        records = postings.by_ids(db, _with_words(titles, (name for each in neighbours for name in each.synonyms())))
    cheap, now = ProfileFilter(home.profile).cheap, utc_now()
    by_name = defaultdict[str, list[Record]](list)
    for record in records:
        if not first_rejection(cheap, Job(record.posting, record.facts, now)):
            for occupation in neighbours.intersection(lexicon.of_title(record.posting.title)):
                by_name[occupation.name].append(record)
    if not by_name:
        return None
    name = max(sorted(by_name), key=lambda each: len(by_name[each]))
    return _first_gain(home, [{"roles": [*roles, name]}], by_name[name])
