"""Works out which stored results a change to the profile cannot affect, so that they need no second look."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING

from jobspiders.config.profile import Prefilter, Profile

if TYPE_CHECKING:
    from jobspiders.parsing.titles.occupations import Occupations

_PLACE = ("near", "radius", "countries", "remote")
# For each key that a rejection can name: the other keys that its condition reads, or that turn it on.
ALSO_READS: dict[str, tuple[str, ...]] = {
    "roles": ("include_titles",),
    "exclude_roles": ("roles",),
    "include_titles": ("roles",),
    "exclude_titles": (),
    "talent pool": ("include_titles",),
    **dict.fromkeys(_PLACE, _PLACE),
    "seniority": (),
    "years_of_experience": ("seniority",),
    "employment_types": ("seniority",),
    "max_age_days": (),
    "seasons": ("roles", "graduation_year"),
    "degree": (),
    "graduation_year": (),
    "languages": (),
    "exclude_clearance": (),
    "exclude_citizenship": (),
    "needs_sponsorship": (),
    "min_pay": ("currency",),
    "exclude_companies": (),
    "exclude_agencies": (),
    "exclude_words": (),
    "require_words": (),
}
# Each entry of these lists rules out some titles or companies, and has no effect on the scores of the rest.
_MUTES = frozenset({"exclude_companies", "exclude_titles", "exclude_roles"})


class ProfileChange:
    """The difference between the profile that postings were filtered under, and the new one."""

    def __init__(self, old: Profile, new: Profile) -> None:
        self._wanted = new.prefilter
        values = {
            key.name: (getattr(old.prefilter, key.name), getattr(new.prefilter, key.name)) for key in fields(Prefilter)
        }
        changed = {key for key, (before, after) in values.items() if before != after}
        self._grown = {key for key in changed & _MUTES if not set(values[key][1]).issubset(values[key][0])}
        may_let_in = changed - {key for key in changed & _MUTES if set(values[key][1]).issuperset(values[key][0])}
        # The beginnings of the reasons that still hold.
        self.standing = tuple(f"{key}:" for key, others in ALSO_READS.items() if may_let_in.isdisjoint((key, *others)))
        self.keeps_scores = changed <= _MUTES and old.scoring == new.scoring

    def mute_finder(self, lexicon: Callable[[], "Occupations"]) -> Callable[[str, str], bool]:
        """Return a function that says whether a list of mutes that has grown rules out a title or company."""
        # These are slow to import, and most commands find the profile unchanged.
        from jobspiders.rules.companies import is_excluded
        from jobspiders.rules.roles import RoleMatcher
        from jobspiders.rules.title_filter import title_rejection

        wanted = Prefilter(**{key: getattr(self._wanted, key) for key in self._grown})
        matcher = RoleMatcher(self._wanted.roles, wanted.exclude_roles, lexicon)

        @cache
        def is_muted_title(title: str) -> bool:
            return bool(title_rejection(title, (), wanted.exclude_titles) or matcher.excluded_role(title))

        is_muted_company = cache(lambda company: is_excluded(company, wanted.exclude_companies))
        return lambda title, company: is_muted_company(company) or is_muted_title(title)
