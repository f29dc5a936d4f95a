"""Compare a posting with the profile's conditions. It is filtered only if one of them is certainly not met."""

from datetime import datetime
from functools import partial

from jobspiders.config.profile import Profile
from jobspiders.errors import InputError
from jobspiders.items import Facts, Posting, utc_now
from jobspiders.parsing.pay.money import is_convertible
from jobspiders.parsing.places import countries_in
from jobspiders.rules.checks import Check, Condition, Job
from jobspiders.rules.conditions import eligibility, employer, level, terms
from jobspiders.rules.place_filters import country_rejection, remote_rejection
from jobspiders.rules.title_filter import title_rejection


class ProfileFilter:
    """The conditions of one profile. Creating it raises InputError for a value that cannot be understood."""

    def __init__(self, profile: Profile) -> None:
        self.wanted = wanted = profile.prefilter
        if unknown := next((name for name in wanted.countries if not countries_in(name)), None):
            raise InputError(
                f'{profile.path}: prefilter.countries: "{unknown}" is not a country. Use a name or a code such as DE.'
            )
        self.countries = frozenset[str]().union(*map(countries_in, wanted.countries))
        if wanted.min_pay and not is_convertible(wanted.currency.upper()):
            raise InputError(
                f'{profile.path}: prefilter.currency: there is no rate for "{wanted.currency}". '
                "State the minimum pay in a major currency, such as USD or EUR."
            )
        # Each condition follows the value that turns it on. The first that is not met gives the stored reason.
        conditions: list[tuple[object, Condition]] = [
            (wanted.include_titles or wanted.exclude_titles, self._title),
            (True, partial(terms.check_opening, wanted)),
            (wanted.exclude_companies, partial(employer.check_company, wanted)),
            (self.countries, self._country),
            (wanted.remote != "any", self._remote),
            (wanted.seniority, partial(level.check_seniority, wanted)),
            (wanted.exclude_clearance, eligibility.check_clearance),
            (wanted.needs_sponsorship, eligibility.check_sponsorship),
            (wanted.exclude_citizenship or wanted.needs_sponsorship, partial(eligibility.check_citizenship, wanted)),
            (wanted.min_pay, partial(terms.check_pay, wanted)),
        ]
        self.conditions = [condition for is_on, condition in conditions if is_on]

    def checks(
        self,
        posting: Posting,
        facts: Facts,
        *,
        text: str | None = None,
        description_pending: bool = False,
        now: datetime | None = None,
    ) -> list[Check]:
        """Return the result of each condition that the profile sets, including those after one that is not met."""
        job = Job(posting, facts, now or utc_now(), text, description_pending)
        return [check for condition in self.conditions if (check := condition(job))]

    def rejection_reason(
        self,
        posting: Posting,
        facts: Facts,
        *,
        text: str | None = None,
        description_pending: bool = False,
        now: datetime | None = None,
    ) -> str | None:
        """Return why the posting is filtered out, quoting the evidence, or None if it passes.

        With `description_pending`, the conditions that the description could still change let the posting pass.
        """
        job = Job(posting, facts, now or utc_now(), text, description_pending)
        for condition in self.conditions:
            if (check := condition(job)) and check.result == "not_met":
                return check.reason
        return None

    def _title(self, job: Job) -> Check | None:
        return _from_reason(title_rejection(job.posting.title, self.wanted.include_titles, self.wanted.exclude_titles))

    def _country(self, job: Job) -> Check | None:
        return _from_reason(country_rejection(job.facts, self.countries, description_pending=job.description_pending))

    def _remote(self, job: Job) -> Check | None:
        return _from_reason(remote_rejection(job.facts, self.wanted.remote))


def _from_reason(reason: str | None) -> Check | None:
    if reason is None:
        return None
    key, _, words = reason.partition(": ")
    return Check(key, "not_met", words, 0)
