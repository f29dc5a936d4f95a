"""Apply the profile's filters to a posting. A posting passes a filter whenever the fact it needs is unknown."""

from jobspiders.config.profile import Profile
from jobspiders.errors import InputError
from jobspiders.items import Facts, Posting
from jobspiders.parsing.facts.talent_pools import names_talent_pool
from jobspiders.parsing.pay.money import format_pay, is_convertible, yearly
from jobspiders.parsing.places import countries_in
from jobspiders.parsing.titles.job_type import open_levels
from jobspiders.rules.companies import is_excluded
from jobspiders.rules.place_filters import country_rejection, remote_rejection
from jobspiders.rules.title_filter import title_rejection


class ProfileFilter:
    """The filters of one profile. Creating it raises InputError for an unknown country or currency."""

    def __init__(self, profile: Profile) -> None:
        self.wanted = wanted = profile.prefilter
        if unknown := next((name for name in wanted.countries if not countries_in(name)), None):
            raise InputError(
                f'{profile.path}: prefilter.countries: "{unknown}" is not a country. Use a name or a code such as DE.'
            )
        self.countries = frozenset[str]().union(*map(countries_in, wanted.countries))
        self.currency = wanted.currency.upper()
        if wanted.min_pay and not is_convertible(self.currency):
            raise InputError(
                f'{profile.path}: prefilter.currency: there is no rate for "{wanted.currency}". '
                "State the minimum pay in a major currency, such as USD or EUR."
            )

    def rejection_reason(self, posting: Posting, facts: Facts, *, description_pending: bool = False) -> str | None:
        """Return why the posting is filtered out, quoting the evidence, or None if it passes.

        With `description_pending`, the filters that the description could still change let the posting pass.
        """
        return (
            title_rejection(posting.title, self.wanted.include_titles, self.wanted.exclude_titles)
            or self._talent_pool(facts)
            or self._company(posting.company or "")
            or country_rejection(facts, self.countries, description_pending=description_pending)
            or remote_rejection(facts, self.wanted.remote)
            or self._seniority(posting, facts)
            or self._eligibility(facts)
            # An excerpt may show only the lowest of several ranges.
            or (None if description_pending and not posting.pay else self._pay(facts))
        )

    def _talent_pool(self, facts: Facts) -> str | None:
        if facts.talent_pool and not any(map(names_talent_pool, self.wanted.include_titles)):
            return _quote("talent pool", facts, "talent_pool")
        return None

    def _company(self, company: str) -> str | None:
        return f'exclude_companies: "{company}"' if is_excluded(company, self.wanted.exclude_companies) else None

    def _seniority(self, posting: Posting, facts: Facts) -> str | None:
        if not self.wanted.seniority or not facts.seniority or facts.seniority in self.wanted.seniority:
            return None
        levels = open_levels(posting.title, posting.seniority)
        if levels and any(level in self.wanted.seniority for level in levels.value):
            return None
        return _quote("seniority", facts, "seniority")

    def _eligibility(self, facts: Facts) -> str | None:
        if self.wanted.exclude_clearance and facts.clearance:
            return _quote("exclude_clearance", facts, "clearance")
        if self.wanted.needs_sponsorship and facts.sponsorship == "refused":
            return _quote("needs_sponsorship", facts, "sponsorship")
        if facts.citizenship and (self.wanted.exclude_citizenship or self.wanted.needs_sponsorship):
            key = "exclude_citizenship" if self.wanted.exclude_citizenship else "needs_sponsorship"
            return _quote(key, facts, "citizenship")
        return None

    def _pay(self, facts: Facts) -> str | None:
        if not self.wanted.min_pay or not facts.pay:
            return None
        _, most = yearly(facts.pay, self.currency) or (None, None)
        return f'min_pay: "{format_pay(facts.pay)}"' if most and most < self.wanted.min_pay else None


def _quote(key: str, facts: Facts, fact: str) -> str:
    return f'{key}: "{facts.evidence.get(fact, "")}"'
