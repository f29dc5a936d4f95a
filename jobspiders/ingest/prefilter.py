"""Extracts a posting's facts, and applies the profile's filters to them."""

import logging
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from jobspiders.home import Home
from jobspiders.items import Facts, Record, utc_now
from jobspiders.parsing.facts.reader import read_facts
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import html_to_text
from jobspiders.rules import lifecycle
from jobspiders.rules.checks import Condition, Job
from jobspiders.rules.conditions.timing import past_season
from jobspiders.rules.identity import content_key, sibling_key
from jobspiders.rules.prefilter import ProfileFilter, first_rejection
from jobspiders.rules.visibility import WITHHELD

logger = logging.getLogger(__name__)


class Prefilter:
    """Applies one home's profile and skills lexicon to postings."""

    def __init__(self, home: Home) -> None:
        self.profile_hash = home.profile_hash
        self._reason_prefix = WITHHELD if home.has_scope else ""
        self.fetches_text = home.config.enrichment.is_on
        self.filters = ProfileFilter(home.profile, home.roles)
        self.lexicon = Lexicon.load(home.skills_path if home.skills_path.exists() else None)

    def apply(self, record: Record, before: Facts | None = None) -> None:
        """Extract the posting's facts, and filter it by them.

        A snapshot brings facts without their description. Pass those as `before`, so that a bare row keeps them.
        """
        self.read(record)
        if before:
            _fill_in(record.facts, before)
        self.filter_all([record])

    def apply_to_all(self, records: Sequence[Record]) -> None:
        """Do as `apply` does for a batch, whose titles are then compared with the roles together."""
        for record in records:
            self.read(record)
        self.filter_all(records)

    def apply_filters(self, record: Record) -> None:
        """Filter the posting by the facts that it already has."""
        self.filter_all([record])

    def read(self, record: Record) -> None:
        """Extract the posting's facts, and the keys that find its duplicates."""
        posting, link = record.posting, record.facts.link
        text = html_to_text(posting.description_html) if posting.description_html else ""
        try:
            record.facts = read_facts(posting, text, self.lexicon)
        except Exception:
            logger.exception("Could not read the facts of %s; it is kept, with all of them unknown", posting.url)
            record.facts = Facts()
        record.facts.link = link
        record.content_key, record.sibling_key = content_key(posting), sibling_key(posting, text)

    def filter_all(
        self, records: Sequence[Record], load_descriptions: Callable[[list[Record]], object] | None = None
    ) -> None:
        """Filter postings by the facts that they have. Only those that pass the cheap conditions meet the costly ones.

        `load_descriptions` is called with the records whose descriptions are needed.
        """
        filters, now, passing = self.filters, utc_now(), []
        for record in records:
            job = self._job(record, now)
            if rejection := self._rejection(filters.cheap, job):
                lifecycle.set_filter_result(record, rejection, self.profile_hash)
            else:
                passing.append((record, job))
        self.prepare(record.posting.title for record, _ in passing)
        if load_descriptions:
            load_descriptions([record for record, _ in passing if filters.needs_text(record.posting.title)])
        for record, job in passing:
            rejection = self._rejection(filters.costly, job)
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

    def prepare(self, titles: Iterable[str]) -> None:
        """Compare a batch of titles with the roles, which is faster than one at a time."""
        self.filters.work.prepare(titles)

    def rejects_title(self, title: str) -> bool:
        """Return whether the title alone rules a posting out, whatever its description says."""
        return self.filters.work.rejects(title)

    def _rejection(self, conditions: list[Condition], job: Job) -> str | None:
        reason = first_rejection(conditions, job)
        return reason and self._reason_prefix + reason

    def _job(self, record: Record, now: datetime) -> Job:
        return Job(record.posting, record.facts, now, None, self.fetches_text and record.description_pending)


def _fill_in(facts: Facts, before: Facts) -> None:
    facts.pay, facts.years = facts.pay or before.pay, facts.years or before.years
    facts.skills_base = tuple(dict.fromkeys(facts.skills_base + before.skills_base))
    facts.skills_extended = tuple(dict.fromkeys(facts.skills_extended + before.skills_extended))
