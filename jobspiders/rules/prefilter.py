"""Compare a posting with the profile's conditions. It is filtered only if one of them is certainly not met."""

from datetime import datetime
from functools import partial

from jobspiders.config.loader import InvalidKey
from jobspiders.config.profile import Profile
from jobspiders.errors import FileMistake
from jobspiders.items import Facts, Posting, utc_now
from jobspiders.parsing.pay.money import is_convertible
from jobspiders.parsing.places import countries_in
from jobspiders.rules.checks import Check, Condition, EmployerPlaces, Job
from jobspiders.rules.conditions import background, eligibility, employer, level, terms, timing, wording
from jobspiders.rules.conditions.work import Work
from jobspiders.rules.places import place_conditions
from jobspiders.rules.roles import RoleMatcher


class ProfileFilter:
    """The conditions of one profile. Creating it raises InputError for a value that cannot be understood.

    `roles` is the matcher for the profile's roles. Without one, the bundled lexicon alone compares them.
    """

    def __init__(self, profile: Profile, roles: RoleMatcher | None = None) -> None:
        self.wanted = wanted = profile.prefilter
        if unknown := next((name for name in wanted.countries if not countries_in(name)), None):
            advice = f'"{unknown}" is not a country. Use a name or a code such as DE.'
            raise FileMistake.at(profile.path, advice, key="prefilter.countries")
        self.countries = frozenset[str]().union(*map(countries_in, wanted.countries))
        if wanted.min_pay and not is_convertible(wanted.currency.upper()):
            advice = (
                f'there is no rate for "{wanted.currency}". '
                "State the minimum pay in a major currency, such as USD or EUR."
            )
            raise FileMistake.at(profile.path, advice, key="prefilter.currency")
        try:
            places = place_conditions(wanted, self.countries)
            seasons, languages = timing.wanted_seasons(wanted.seasons), background.language_codes(wanted.languages)
        except InvalidKey as error:
            raise FileMistake.at(profile.path, error.advice, key=f"prefilter.{error.key}") from None
        self.work = Work(wanted, roles)
        # Each condition follows the value that turns it on. After the title, the first not met gives the reason.
        conditions: list[tuple[object, Condition]] = [
            (wanted.include_titles or wanted.exclude_titles, self.work.check_words),
            (True, partial(terms.check_opening, wanted)),
            (wanted.exclude_companies, partial(employer.check_company, wanted)),
            *((not wanted.near, condition) for condition in places),
            (wanted.seniority, partial(level.check_seniority, wanted)),
            (wanted.exclude_clearance, eligibility.check_clearance),
            (wanted.needs_sponsorship, eligibility.check_sponsorship),
            (wanted.exclude_citizenship or wanted.needs_sponsorship, partial(eligibility.check_citizenship, wanted)),
            (wanted.min_pay, partial(terms.check_pay, wanted)),
            (wanted.years_of_experience is not None, partial(level.check_years, wanted)),
            (wanted.employment_types, partial(terms.check_employment_type, wanted)),
            (wanted.max_age_days, partial(timing.check_age, wanted)),
            (seasons or wanted.roles or wanted.graduation_year, partial(timing.check_season, seasons)),
            (wanted.degree, partial(background.check_degree, wanted)),
            (wanted.graduation_year, partial(background.check_graduation, wanted)),
            (languages, partial(background.check_languages, languages)),
            (wanted.exclude_agencies, employer.check_agency),
            *((wanted.near, condition) for condition in places),  # distances take longest
        ]
        # These may need the description or the embedding model, so they see only what has passed the others.
        costly: list[tuple[object, Condition]] = [
            (wanted.roles or wanted.exclude_roles, self.work.check_roles),
            (wanted.exclude_words, partial(wording.check_excluded_words, wanted)),
            (wanted.require_words, partial(wording.check_required_words, wanted)),
        ]
        self.cheap = [condition for is_on, condition in conditions if is_on]
        self.costly = [condition for is_on, condition in costly if is_on]
        self.conditions = self.cheap + self.costly

    def checks(
        self,
        posting: Posting,
        facts: Facts,
        *,
        text: str | None = None,
        description_pending: bool = False,
        now: datetime | None = None,
        employer_places: EmployerPlaces = tuple,
    ) -> list[Check]:
        """Return the result of each condition that the profile sets, including those after one that is not met."""
        job = Job(posting, facts, now or utc_now(), text, description_pending, employer_places)
        return [check for condition in self.conditions if (check := condition(job))]

    def needs_text(self, title: str) -> bool:
        """Return whether the costly conditions read the description of a posting with this title."""
        return bool(self.wanted.exclude_words or self.wanted.require_words) or self.work.is_vague(title)

    def recheck_at(self, job: Job) -> datetime | None:
        """Return when time alone may make a posting fail, because it is too old or its season is over."""
        moments = timing.too_old_at(self.wanted, job.posting), timing.next_season_end(job.facts, job.now)
        return min((moment for moment in moments if moment and moment > job.now), default=None)


def first_rejection(conditions: list[Condition], job: Job) -> str | None:
    """Return the reason from the first of the conditions that is not met, or None."""
    for condition in conditions:
        if (check := condition(job)) and check.result == "not_met":
            return check.reason
    return None
