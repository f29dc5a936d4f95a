"""The conditions on words in the title and description: `exclude_words` and `require_words`."""

import re
from collections.abc import Iterator

from jobspiders.config.profile import Prefilter
from jobspiders.parsing.text import Prose
from jobspiders.parsing.words import whole_words
from jobspiders.patterns import lazy_compile
from jobspiders.rules.checks import Check, Job

_DENIED_BEFORE = lazy_compile(
    r"""(?:\b(?:no|not|never|without|zero|free\ (?:of|from)|kein\w*|ohne|nicht|weder|sans|pas\ de|sin)|n['’]t)
        (?:\ (?!only\b|just\b|nur\b|but\b|afraid\b|mind\b)[\w/-]+,?){0,4}\ $|\bnon-$""",
    re.X,
)
_DENIED_AFTER = lazy_compile(
    r"""-free\b|(?:\ [\w-]+){0,2}(?::\ ?(?:no|none|nein|keine?|0\ ?%)(?!\w)
        |\ (?:(?:is|are|ist|sind)\ )?(?:not|never|nicht)\ (?:required|needed|expected|necessary|erforderlich|nötig))""",
    re.X,
)


def check_excluded_words(wanted: Prefilter, job: Job) -> Check | None:
    """Look for a word that rules the job out. A mention that denies it, such as "no night shifts", does not count."""
    for prose, found in _mentions(wanted.exclude_words, job):
        start, end = found.span()
        if not (_DENIED_BEFORE.search(prose.lower, max(0, start - 60), start) or _DENIED_AFTER.match(prose.lower, end)):
            return Check("exclude_words", "not_met", f'mentions "{found[0]}"', 0, prose.sentence(start))
    return None


def check_required_words(wanted: Prefilter, job: Job) -> Check:
    """Check that the posting mentions one of `require_words`. Without its full description it does not fail."""
    for _, found in _mentions(wanted.require_words, job):
        return Check("require_words", "met", f'mentions "{found[0]}"')
    terms = " or ".join(f'"{term}"' for term in wanted.require_words)
    if job.description_pending or job.posting.is_excerpt or not (job.text or job.posting.description_html):
        return Check("require_words", "unknown", f"no full description to look for {terms} in", 0.5)
    return Check("require_words", "not_met", f"does not mention {terms}", 0)


def _mentions(terms: tuple[str, ...], job: Job) -> Iterator[tuple[Prose, re.Match[str]]]:
    prose = Prose(f"{job.posting.title}\n{job.description()}")
    # The pattern is slow on a long text, so it runs only if the text has the first letters of some term.
    present = [term for term in terms if re.split(r"[\W_]|and", term.lower())[0] in prose.lower]
    plurals = [f"{term}s" for term in present if len(term) > 3 and term[-1].isalpha()]
    if present:
        for found in whole_words(present + plurals).finditer(prose.text):
            yield prose, found
