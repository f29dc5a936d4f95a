"""Extracts a posting's facts, and applies the profile's filters to them."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from jobspiders.home import Home
from jobspiders.items import Facts, Record, utc_now
from jobspiders.rules import lifecycle, posting_facts, scope
from jobspiders.rules.checks import Condition, Job
from jobspiders.rules.conditions.timing import past_season
from jobspiders.rules.identity import content_key
from jobspiders.rules.prefilter import ProfileFilter, first_rejection
from jobspiders.rules.visibility import WITHHELD
from jobspiders.store.statements import chunks

if TYPE_CHECKING:
    from jobspiders.parsing.facts.skills import Lexicon

MAX_DESCRIPTIONS = 500  # in memory at once


class Prefilter:
    """Applies one home's profile and skills lexicon to postings."""

    def __init__(self, home: Home) -> None:
        self.profile_hash = home.profile_hash
        self._has_scope = home.has_scope
        self.fetches_text = home.config.enrichment.is_on
        self.filters = ProfileFilter(home.profile, home.roles)
        self._skills_path = home.skills_path
        if home.skills_path.exists():
            _ = self.lexicon  # reports a mistake in the file at once

    @cached_property
    def lexicon(self) -> "Lexicon":
        return posting_facts.lexicon_at(self._skills_path)

    def apply(self, record: Record, before: Facts | None = None) -> None:
        """Extract the posting's facts, and filter it by them.

        A snapshot brings facts without their description. Pass those as `before`, so that a bare row keeps them.
        """
        self.read(record)
        if before:
            _fill_in(record.facts, before)
        self.filter_all([record])

    def apply_filters(self, record: Record) -> None:
        """Filter the posting by the facts that it already has."""
        self.filter_all([record])

    def read(self, record: Record) -> None:
        """Extract the posting's facts, and the keys that find its duplicates."""
        posting_facts.extract_into([record], self.lexicon)
        record.content_key = content_key(record.posting)

    def filter_titles(self, records: Sequence[Record]) -> list[Record]:
        """Reject the postings whose titles alone rule them out, and return the others. This needs no facts."""
        work, now, others = self.filters.work, utc_now(), []
        work.prepare(record.posting.title for record in records if not work.check_words(self._job(record, now)))
        for record in records:
            if rejection := self._rejection([work.check_title], self._job(record, now)):
                lifecycle.set_filter_result(record, rejection, self.profile_hash)
            else:
                others.append(record)
        return others

    def filter_by_stored_facts(self, records: Sequence[Record]) -> list[Record]:
        """Reject the postings that their stored facts rule out, and return the others.

        A crawl begins with the title, since it has no facts yet. Stored facts cost less to check than embedding it.
        """
        now, others = utc_now(), []
        for record in records:
            if not record.facts_pending and (rejection := self._rejection(self.filters.cheap, self._job(record, now))):
                lifecycle.set_filter_result(record, rejection, self.profile_hash)
            else:
                others.append(record)
        return others

    def filter_all(
        self, records: Sequence[Record], load_descriptions: Callable[[list[Record]], object] | None = None
    ) -> None:
        """Filter postings by their titles, then by their facts, and last by the conditions that read the description.

        Pending facts are extracted only for the postings whose titles pass. `load_descriptions` is called with the
        records whose descriptions are needed.
        """
        records = self.filter_titles(records)
        for pending in chunks((record for record in records if record.facts_pending), MAX_DESCRIPTIONS):
            if load_descriptions:
                load_descriptions(pending)
            posting_facts.extract_into(pending, self.lexicon)
            for record in pending if load_descriptions else ():
                record.posting.description_html = None
        filters, now, passing = self.filters, utc_now(), []
        for record in records:
            job = self._job(record, now)
            if rejection := self._rejection(filters.cheap, job):
                lifecycle.set_filter_result(record, rejection, self.profile_hash)
            else:
                passing.append((record, job))
        if load_descriptions:
            load_descriptions([record for record, _ in passing if filters.needs_text(record.posting.title)])
        for record, job in passing:
            rejection = scope.rejection(filters, job) if self._has_scope else self._rejection(filters.costly, job)
            recheck_at = None if rejection else filters.recheck_at(job)
            lifecycle.set_filter_result(record, rejection, self.profile_hash, recheck_at)

    def recheck(self, record: Record, now: datetime) -> None:
        """Filter a posting if time has made it fail. One that passes is scored again if time changes its score."""
        job = self._job(record, now)
        if not record.decision and (rejection := self._rejection(self.filters.cheap, job)):
            lifecycle.set_filter_result(record, rejection, record.profile_hash)
        else:
            record.recheck_at = None if record.decision else self.filters.recheck_at(job)
            if lifecycle.is_match_by_fit(record) or (not record.decision and past_season(record.facts, now)):
                record.verdict = None

    def _rejection(self, conditions: list[Condition], job: Job) -> str | None:
        reason = first_rejection(conditions, job)
        return WITHHELD + reason if reason and self._has_scope else reason

    def _job(self, record: Record, now: datetime) -> Job:
        return Job(record.posting, record.facts, now, None, self.fetches_text and record.description_pending)


def _fill_in(facts: Facts, before: Facts) -> None:
    facts.pay, facts.years = facts.pay or before.pay, facts.years or before.years
    facts.skills_base = tuple(dict.fromkeys(facts.skills_base + before.skills_base))
    facts.skills_extended = tuple(dict.fromkeys(facts.skills_extended + before.skills_extended))
