"""Works out which matches a changed profile gains and loses, before or after it is saved."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass

from jobspiders.config.profile import Profile
from jobspiders.formatting import Progress, no_progress, progress_counter
from jobspiders.home import Home
from jobspiders.ingest.refresh import refresh
from jobspiders.items import Record
from jobspiders.rules.profile_changes import ProfileChange
from jobspiders.store import postings, refiltering, tuning

MAX_EXAMPLES = 3
_MAX_COMPARED = 500  # the examples are the best of this many


@dataclass(frozen=True)
class Change:
    """The difference that a profile makes to the undecided matches. Those that wait for Claude count as matches."""

    matches: int  # under the new profile
    gained: int
    lost: int
    best_gained: list[Record]
    best_lost: list[Record]


def apply_profile(home: Home, progress: Progress = no_progress) -> Change | None:
    """Bring the stored postings up to date with the profile. If it has changed, return the difference."""
    with home.store.read() as db:
        has_changed = bool(refiltering.with_other_profile_hash(db, home.profile_hash, limit=1))
        before = tuning.match_ids(db) if has_changed else set()
    refresh(home, progress)
    if not has_changed or home.config.public_index:
        return None
    with home.store.read() as db:
        after = tuning.match_ids(db)
    return _change(home, before, after, lambda ids: _stored(home, ids))


def preview(home: Home, profile: Profile, progress: Progress = no_progress) -> Change:
    """Return the difference that this profile would make. Nothing is saved."""
    find_matches, advance = match_finder(home, profile), progress_counter(progress, "Trying the changed profile")
    standing, after = ProfileChange(home.profile, profile).standing, dict[str, Record]()
    with home.store.read() as db:
        before = tuning.match_ids(db)
        for records in refiltering.not_rejected_for(db, standing, home.profile_hash):
            after |= {record.id: record for record in find_matches([each for each in records if not each.decision])}
            advance(len(records))
    return _change(home, before, set(after), lambda ids: [after[posting_id] for posting_id in ids])


def match_finder(home: Home, profile: Profile) -> Callable[[Iterable[Record]], list[Record]]:
    """Return a function that gives scored copies of those records which would be matches under this profile."""
    # These are slow to import: they compile every parser's patterns.
    from jobspiders.ingest.prefilter import Prefilter
    from jobspiders.scoring.fit import FitScorer

    other = home.with_profile(profile)
    prefilter, scorer = Prefilter(other), FitScorer(other)

    def load_descriptions(records: list[Record]) -> list[Record]:
        with home.store.read() as db:
            return postings.with_text(db, records)

    def find_matches(records: Iterable[Record]) -> list[Record]:
        copies = [copy(record) for record in records]
        prefilter.filter_all(copies, load_descriptions)
        passing = [record for record in copies if not record.filtered]
        scorer.score_all(
            load_descriptions(passing) if scorer.needs_text else passing, claude_decides=home.config.claude.is_set_up
        )
        for record in passing:
            record.posting.description_html = None
        return [record for record in passing if record.verdict in tuning.MATCH_VERDICTS]

    return find_matches


def best(records: Iterable[Record]) -> list[Record]:
    """Return the few records with the highest fit, each under another title."""
    by_title: dict[str, Record] = {}
    for record in sorted(records, key=lambda record: (-(record.fit or 0), record.id)):
        by_title.setdefault(record.posting.title, record)
    return list(by_title.values())[:MAX_EXAMPLES]


def _change(home: Home, before: set[str], after: set[str], load: Callable[[list[str]], list[Record]]) -> Change:
    gained, lost = sorted(after - before), sorted(before - after)
    examples = best(load(gained[:_MAX_COMPARED])), best(_stored(home, lost[:_MAX_COMPARED]))
    return Change(len(after), len(gained), len(lost), *examples)


def _stored(home: Home, ids: list[str]) -> list[Record]:
    with home.store.read() as db:
        return postings.by_ids(db, ids)
