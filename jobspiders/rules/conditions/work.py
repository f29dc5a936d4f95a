"""The conditions on what the work is: `roles` and `exclude_roles` by meaning, and the title lists by their words."""

from collections.abc import Iterable
from functools import lru_cache

from jobspiders.config.profile import Prefilter
from jobspiders.parsing.titles.occupations import load_occupations
from jobspiders.rules.checks import Check, Job
from jobspiders.rules.roles import RoleMatcher
from jobspiders.rules.title_filter import title_rejection

MAX_CACHED_TITLES = 2**17
_INCLUDED = Check("roles", "met", "has your title words", 0.9)


class Work:
    """Compares titles with the profile. A title passes if either `roles` or `include_titles` lets it in."""

    def __init__(self, wanted: Prefilter, roles: RoleMatcher | None) -> None:
        self.wanted = wanted
        self.roles = roles or RoleMatcher(wanted.roles, wanted.exclude_roles, load_occupations)
        self._check_words = lru_cache(MAX_CACHED_TITLES)(self._check_new_words)

    def prepare(self, titles: Iterable[str]) -> None:
        if self.wanted.roles:
            self.roles.prepare(list(titles))

    def check_words(self, job: Job) -> Check | None:
        return self._check_words(job.posting.title)

    def check_roles(self, job: Job) -> Check | None:
        return self._or_included(job.posting.title, self.roles.check(job.posting.title, job.description))

    def check_title(self, job: Job) -> Check | None:
        """Return what the title lists and the roles say of the title alone."""
        return self._check_title(job.posting.title)

    def is_vague(self, title: str) -> bool:
        """Return whether only the description can tell if this is one of the roles."""
        return bool(self.wanted.roles) and self.roles.match(title).relation == "vague"

    def rejects(self, title: str) -> bool:
        """Return whether the title alone rules a posting out."""
        check = self._check_title(title)
        return check is not None and check.result == "not_met"

    def _check_title(self, title: str) -> Check | None:
        return self._check_words(title) or self._or_included(title, self.roles.check(title))

    def _check_new_words(self, title: str) -> Check | None:
        include = () if self.wanted.roles else self.wanted.include_titles
        if reason := title_rejection(title, include, self.wanted.exclude_titles):
            key, _, words = reason.partition(": ")
            return Check(key, "not_met", words, 0)
        return None

    def _or_included(self, title: str, check: Check | None) -> Check | None:
        if check is None or check.key != "roles" or check.result == "met" or not self.wanted.include_titles:
            return check
        return check if title_rejection(title, self.wanted.include_titles, ()) else _INCLUDED
