"""Extracts a posting's facts from its description, which is the costliest step of storing it."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jobspiders.config.text_files import read_text
from jobspiders.items import Facts, Posting, Record
from jobspiders.parsing.text import html_to_text
from jobspiders.rules.identity import sibling_key

if TYPE_CHECKING:
    from jobspiders.parsing.facts.skills import Lexicon

logger = logging.getLogger(__name__)


class Extracted(NamedTuple):
    """Everything that is derived from a posting's description."""

    facts: Facts
    sibling_key: str | None

    def give_to(self, record: Record) -> None:
        self.facts.link = record.facts.link
        record.facts, record.sibling_key, record.facts_pending = self.facts, self.sibling_key, False


def extract(postings: Sequence[Posting], lexicon: "Lexicon") -> list[Extracted]:
    """Return the facts of postings whose descriptions are loaded."""
    return [
        extract_from(posting, html_to_text(posting.description_html) if posting.description_html else "", lexicon)
        for posting in postings
    ]


def extract_from(posting: Posting, text: str, lexicon: "Lexicon") -> Extracted:
    """Return the facts of a posting whose description has this plain text."""
    from jobspiders.parsing.facts.reader import read_facts  # slow: it compiles every parser's patterns

    try:
        facts = read_facts(posting, text, lexicon)
    except Exception:
        logger.exception("Could not read the facts of %s; it is kept, with all of them unknown", posting.url)
        facts = Facts()
    return Extracted(facts, sibling_key(posting, text))


def extract_into(records: Sequence[Record], lexicon: "Lexicon") -> None:
    """Give these records their facts. Their descriptions must be loaded."""
    for record, found in zip(records, extract([record.posting for record in records], lexicon), strict=True):
        found.give_to(record)


def lexicon_at(skills_path: Path | None) -> "Lexicon":
    """Return the bundled skills with those that the user's file has now. Raise InputError for a mistake in it."""
    return _lexicon(skills_path, read_text(skills_path)) if skills_path and skills_path.exists() else _lexicon(None, "")


@lru_cache(maxsize=2)
def _lexicon(path: Path | None, _content: str) -> "Lexicon":
    from jobspiders.parsing.facts.skills import Lexicon

    return Lexicon.load(path)
