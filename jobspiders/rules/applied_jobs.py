"""Recognises the job of an application in a posting, by company and title."""

from collections.abc import Iterable
from functools import lru_cache

from jobspiders.items import Record
from jobspiders.parsing.titles.words import fold, spelled_out, without_gender_marks
from jobspiders.rules.companies import name_keys
from jobspiders.rules.identity import normalise

_SAME_WORDS = {"sr": "senior", "snr": "senior", "jr": "junior", "1": "i", "2": "ii", "3": "iii", "4": "iv"}
_IGNORED_WORDS = frozenset(("and", "of", "the", "remote", "hybrid"))


class AppliedJobs:
    """The jobs that the user has applied to, each given as company, title and the id of its own posting."""

    def __init__(self, jobs: Iterable[tuple[str, str, str | None]]) -> None:
        self._by_company: dict[str, list[tuple[str, str | None]]] = {}
        for company, title, posting_id in jobs:
            for key in name_keys(company):
                self._by_company.setdefault(key, []).append((title, posting_id))

    def has_another_like(self, record: Record) -> bool:
        """Return whether an application other than the posting's own has its company and title."""
        if not self._by_company:
            return False
        there = [job for key in name_keys(record.posting.company or "") for job in self._by_company.get(key, ())]
        words = _title_words(record.posting.title) if there else None
        return bool(words) and any(own != record.id and _title_words(title) == words for title, own in there)


@lru_cache(maxsize=4096)
def _title_words(title: str) -> frozenset[str]:
    """Return a title's words in any order and spelling. Level and team stay, since they make it another job."""
    words = normalise(fold(without_gender_marks(title.lower()))).split()
    spelled = " ".join(_SAME_WORDS.get(word) or spelled_out(word) for word in words)
    return frozenset(spelled.split()) - _IGNORED_WORDS
