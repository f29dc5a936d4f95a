"""Groups a store's postings by the roles that their titles name. "Manager, Data Engineering" is in two groups."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain
from sys import intern

from jobspiders.errors import JobspidersError
from jobspiders.exports.clone.protocol import (
    MAX_DESCRIPTION_LENGTH,
    MAX_GROUP_SIZE,
    MAX_GROUP_WORDS,
    MAX_GROUPS,
    MAX_LINE_LENGTH,
    MAX_LINK_LENGTH,
    PAGE_SIZE,
    Catalogue,
    Group,
    Job,
)
from jobspiders.formatting import Progress, no_progress, progress_counter
from jobspiders.home import Home
from jobspiders.items import Kind, Record
from jobspiders.parsing.embeddings import Embedder
from jobspiders.parsing.text import html_to_text
from jobspiders.patterns import lazy_compile
from jobspiders.rules.entries import Entry
from jobspiders.rules.public_links import with_public_links
from jobspiders.rules.visibility import still_shown
from jobspiders.search.embeddings import load_model
from jobspiders.search.tags import comparable_pay
from jobspiders.search.words import Words, split
from jobspiders.store import postings, titles
from jobspiders.store.statements import chunks

MAX_ROLES, MAX_NOUNS, MIN_ROLE_SIZE, MAX_TITLE_PARTS, TITLES_PER_CENTRE = 3000, 2000, 3, 3, 3
SAMPLE_SIZE = 500  # a group's newest titles give its word frequencies and its centre vector
_SEPARATOR = lazy_compile(r"[,;:|()\[\]–—]| [-/] ")
_GRADE = lazy_compile(
    r"\d\w*|[a-z]|i+|iv|and|or|of|for|the|in|with|sr|jr|senior|junior|staff|principal|mid|level|remote|hybrid|all|genders?"
)


class LocalSource:
    """The groups of a store at the time that this object was made. Their postings are read on each request."""

    def __init__(self, home: Home, *, public: bool, progress: Progress = no_progress) -> None:
        advance = progress_counter(progress, "Reading the groups")
        self._store, self._public = home.store, public
        with home.store.read() as db:
            listing = {posting_id: intern(title) for posting_id, title in titles.newest_first(db, public=public)}
        names = _group_names(Counter(listing.values()))
        self._members = defaultdict[str, list[str]](list)
        for posting_id, title in listing.items():
            for name in names[title]:
                self._members[name].append(posting_id)
        for members in self._members.values():
            del members[MAX_GROUP_SIZE:]
        samples = {name: Counter(map(listing.__getitem__, ids[:SAMPLE_SIZE])) for name, ids in self._members.items()}
        groups = [Group(name, len(self._members[name]), _word_frequencies(samples[name])) for name in sorted(samples)]
        self._catalogue = Catalogue(None, sorted(groups, key=lambda group: -group.size)[:MAX_GROUPS])
        if embedder := usable_embedder(home):
            self._catalogue.model = embedder.name
            for some in chunks(self._catalogue.groups, 200):
                _add_centres(some, samples, embedder)
                advance(len(some))

    def catalogue(self) -> Catalogue:
        return self._catalogue

    def jobs(self, group: str, offset: int) -> list[Job]:
        """Return one page of a group's postings, leaving out those that are no longer listed."""
        ids = self._members.get(group, [])[offset : offset + PAGE_SIZE]
        with self._store.read() as db:
            records = still_shown(postings.in_order(db, ids), public=self._public)
            records = postings.with_text(db, records)
        return [_job(with_public_links(record) if self._public else record) for record in records]


def usable_embedder(home: Home) -> Embedder | None:
    """Return the home's embedding model, or None if it is missing or cannot be loaded."""
    with suppress(JobspidersError):  # `jobspiders index` says what is wrong with the model
        return load_model(home)
    return None


def _group_names(counts: Counter[str]) -> dict[str, tuple[str, ...]]:
    """Return the groups of each title.

    A common role ("data engineer") is a group. A rare one is grouped by its noun ("engineer"), or else by the first two
    letters of that noun.
    """
    endings = {title: _endings(title) for title in counts}
    roles = _most_common(((ending, counts[title]) for title in counts for ending in endings[title]), MAX_ROLES)
    roles = {role: count for role, count in roles.items() if count >= MIN_ROLE_SIZE}
    rare = ((ending[-1:], counts[title]) for title in counts for ending in endings[title] if ending not in roles)
    nouns = _most_common(rare, MAX_NOUNS)

    @cache
    def name(ending: Words) -> str:
        return " ".join(ending) if ending in roles else ending[-1] if ending[-1:] in nouns else f"{ending[-1][:2]}…"

    return {title: tuple(set(map(name, endings[title]))) for title in counts}


def _endings(title: str) -> list[Words]:
    return list(filter(None, map(_ending, _SEPARATOR.split(title))))[:MAX_TITLE_PARTS] or [("other",)]


@lru_cache(maxsize=2**16)
def _ending(part: str) -> Words:
    """Return the last two words of one part of a title, ignoring levels such as "senior"."""
    return tuple(word for word in _words(part) if not _GRADE.fullmatch(word))[-2:]


def _words(text: str) -> list[str]:
    """Return what `split` does. The pieces between spaces repeat far more often than titles, so they are remembered."""
    return [word for words in map(_split_piece, text.split()) for word in words]


_split_piece = lru_cache(maxsize=2**17)(split)


def _most_common(counted: Iterable[tuple[Words, int]], limit: int) -> dict[Words, int]:
    totals = Counter[Words]()
    for words, count in counted:
        totals[words] += count
    return dict(totals.most_common(limit))


def _word_frequencies(sample: Counter[str]) -> dict[str, float]:
    counts = Counter(chain.from_iterable(sorted(set(_words(title))) * count for title, count in sample.items()))
    total = sample.total()
    return {word: round(count / total, 4) for word, count in counts.most_common(MAX_GROUP_WORDS)}


def _add_centres(groups: list[Group], samples: dict[str, Counter[str]], embedder: Embedder) -> None:
    """Set each group's centre: the mean vector of its most common titles, scaled to signed bytes."""
    typical = [[title for title, _ in samples[group.name].most_common(TITLES_PER_CENTRE)] for group in groups]
    distinct = list(dict.fromkeys(title for some in typical for title in some))
    rows, vectors = {title: row for row, title in enumerate(distinct)}, embedder.embed(distinct)
    for group, some in zip(groups, typical, strict=True):
        centre = vectors[[rows[title] for title in some]].mean(axis=0)
        group.centre = (centre * 127 / abs(centre).max()).round().astype("int8").tobytes()


def _job(record: Record) -> Job:
    posting, entry = record.posting, Entry([record], applied_earlier=False)
    via = record.source if record.kind is Kind.WINDOW else ""  # a remote board asks to be named and linked
    pay = comparable_pay(record.facts.pay)
    return Job(
        id=record.id,
        title=posting.title[:MAX_LINE_LENGTH],
        url=(posting.url if via else record.link)[:MAX_LINK_LENGTH],
        via=via,
        company=(posting.company or "")[:MAX_LINE_LENGTH],
        place=entry.places[:MAX_LINE_LENGTH],
        pay=(entry.pay or "")[:MAX_LINE_LENGTH],
        skills=", ".join(record.facts.skills_extended)[:MAX_LINE_LENGTH],
        date=entry.date,
        remote=bool(record.facts.remote),
        sibling_key=record.sibling_key or "",
        text=html_to_text(posting.description_html or "")[:MAX_DESCRIPTION_LENGTH],
        currency=(record.facts.pay and record.facts.pay.currency) or "",
        yearly_euros=pay.amount if pay and pay.tag == "pay:EUR" else 0,
    )
