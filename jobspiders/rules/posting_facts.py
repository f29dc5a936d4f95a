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

_MAX_BATCH_SIZE, _MAX_BATCH_CHARACTERS = 100, 2_000_000  # the readers hold several copies of each text


class Extracted(NamedTuple):
    """Everything that is derived from a posting's description."""

    facts: Facts
    sibling_key: str | None

    def give_to(self, record: Record) -> None:
        self.facts.link = record.facts.link
        record.facts, record.sibling_key, record.facts_pending = self.facts, self.sibling_key, False


def extract(postings: Sequence[Posting], lexicon: "Lexicon") -> list[Extracted]:
    """Return the facts of postings whose descriptions are loaded."""
    return extract_from(postings, [html_to_text(posting.description_html or "") for posting in postings], lexicon)


def extract_from(postings: Sequence[Posting], texts: Sequence[str], lexicon: "Lexicon") -> list[Extracted]:
    """Return the facts of postings whose descriptions have these plain texts."""
    longest = max(map(len, texts), default=0)
    size = min(_MAX_BATCH_SIZE, _MAX_BATCH_CHARACTERS // (longest + 1) + 1)
    batches = (slice(start, start + size) for start in range(0, len(postings), size))
    facts = [found for batch in batches for found in _read(postings[batch], texts[batch], lexicon)]
    return list(map(Extracted, facts, map(sibling_key, postings, texts)))


def _read(postings: Sequence[Posting], texts: Sequence[str], lexicon: "Lexicon") -> list[Facts]:
    """Return each posting's facts. One that cannot be read does not affect the others."""
    from jobspiders.parsing.facts.reader import read_facts_of_all  # slow to import

    try:
        return read_facts_of_all(postings, texts, lexicon)
    except Exception:
        if len(postings) > 1:
            return [_read([posting], [text], lexicon)[0] for posting, text in zip(postings, texts, strict=True)]
        logger.exception("Could not read the facts of %s; it is kept, with all of them unknown", postings[0].url)
        return [Facts()]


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
