"""Extracts a posting's facts, and applies the profile's filters to them."""

import logging

from jobspiders.home import Home
from jobspiders.items import Facts, Record
from jobspiders.parsing.facts.reader import read_facts
from jobspiders.parsing.facts.skills import Lexicon
from jobspiders.parsing.text import html_to_text
from jobspiders.rules import lifecycle
from jobspiders.rules.identity import content_key, sibling_key
from jobspiders.rules.prefilter import ProfileFilter

logger = logging.getLogger(__name__)


class Prefilter:
    """Applies one home's profile and skills lexicon to postings."""

    def __init__(self, home: Home) -> None:
        self.profile_hash = home.profile_hash
        self.fetches_text = home.config.enrichment.is_on
        self.filters = ProfileFilter(home.profile)
        self.lexicon = Lexicon.load(home.skills_path if home.skills_path.exists() else None)

    def apply(self, record: Record, before: Facts | None = None) -> None:
        """Extract the posting's facts, and filter it by them.

        A snapshot brings facts without their description. Pass those as `before`, so that a bare row keeps them.
        """
        posting, link = record.posting, record.facts.link
        text = html_to_text(posting.description_html) if posting.description_html else ""
        try:
            record.facts = read_facts(posting, text, self.lexicon)
        except Exception:
            logger.exception("Could not read the facts of %s; it is kept, with all of them unknown", posting.url)
            record.facts = Facts()
        record.facts.link = link
        if before:
            _fill_in(record.facts, before)
        record.content_key, record.sibling_key = content_key(posting), sibling_key(posting, text)
        self.apply_filters(record)

    def apply_filters(self, record: Record) -> None:
        """Filter the posting by the facts that it already has."""
        description_pending = self.fetches_text and record.description_pending
        rejection = self.filters.rejection_reason(record.posting, record.facts, description_pending=description_pending)
        lifecycle.set_filter_result(record, rejection, self.profile_hash)


def _fill_in(facts: Facts, before: Facts) -> None:
    facts.pay, facts.years = facts.pay or before.pay, facts.years or before.years
    facts.skills_base = tuple(dict.fromkeys(facts.skills_base + before.skills_base))
    facts.skills_extended = tuple(dict.fromkeys(facts.skills_extended + before.skills_extended))
