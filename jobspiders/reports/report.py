"""Computes the report's tables, each for all postings and by country, region and source."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from jobspiders.home import Home
from jobspiders.ingest.duplicates import summaries
from jobspiders.reports import sample
from jobspiders.reports.sample import Group, Mask, Numbers

Cell = str | int | float | None
Row = tuple[Cell, ...]

OLD_DAYS = 90
MAX_RANKED = 20  # roles or skills, for all postings
MAX_RANKED_PER_GROUP = 5
SCOPE = (
    "These figures describe the boards that this index reads, not the labour market. A posting counts once for each "
    "country or region that it names, and a region is not counted for its countries. Duplicates count apart. "
    "Listed means that no board has been seen to drop it."
)


@dataclass(frozen=True)
class Table:
    """One table of the report.

    Its first columns are `by` (all, country, region or source) and `group`. Shares are 0 to 1, and None is unknown.
    """

    name: str
    title: str
    definition: str
    date: str
    columns: tuple[str, ...]
    rows: list[Row]


class _Measure(NamedTuple):
    """The definition of one table, with the function that yields its rows for a group of postings."""

    name: str
    title: str
    columns: str
    rows: Callable[[Group], Iterator[Row]]
    definition: str


def tables(home: Home, now: datetime, *, public: bool) -> list[Table]:
    """Bring the postings' summaries up to date, and return the tables.

    With `public`, private postings are not counted. Nothing in the report comes from the ledger or the profile.
    """
    summaries.catch_up(home)
    with home.store.read() as db:
        return compute_tables(db, now, public=public)


def compute_tables(db: Connection, now: datetime, *, public: bool) -> list[Table]:
    """Return the tables from the summaries as they are, without updating them."""
    made = [
        Table(each.name, each.title, each.definition, f"{now:%Y-%m-%d}", ("by", "group", *each.columns.split()), [])
        for each in _MEASURES
    ]
    for group in sample.groups(db, now, public=public):
        for table, measure in zip(made, _MEASURES, strict=True):
            table.rows.extend((group.by, group.name, *row) for row in measure.rows(group))
    return made


def _age(ages: Numbers) -> Iterator[Row]:
    if len(known := _known(ages)):
        yield len(known), _median(known), _share(known > OLD_DAYS)


def _seen_again(group: Group) -> Iterator[Row]:
    if len(old := group.seen_again[group.posted_age > OLD_DAYS]):
        yield len(old), len(_known(old)), _share(_known(old) == 1)


def _pay_stated(group: Group) -> Iterator[Row]:
    states, has_text = group.states_pay[group.listed] == 1, group.has_text[group.listed] == 1
    if len(states):
        yield len(states), _share(states), int(has_text.sum()), _share(states[has_text])


def _age_by_pay(group: Group) -> Iterator[Row]:
    ages = group.posted_age
    paid, unpaid = _known(ages[group.states_pay == 1]), _known(ages[group.states_pay == 0])
    if len(paid) or len(unpaid):
        yield len(paid), _median(paid), len(unpaid), _median(unpaid)


def _time_to_close(start: Numbers, group: Group) -> Iterator[Row]:
    if len(spans := _known(sample.days(start, group.closed_at))):
        yield len(spans), *_quartiles(spans, 1)


def _pay_by_role(group: Group) -> Iterator[Row]:
    paid = group.listed & ~np.isnan(group.yearly_pay)
    roles, pay = group.role[paid], group.yearly_pay[paid]
    numbers, sizes = np.unique(roles, return_counts=True)
    counts = zip((group.role_names[int(number)] for number in numbers), sizes.tolist(), numbers, strict=True)
    for role, size, number in sorted(counts, key=lambda each: (-each[1], each[0]))[: _max_ranked(group)]:
        yield role, size, *_quartiles(pay[roles == number], None)


def _skills(group: Group) -> Iterator[Row]:
    read = int(group.has_text[group.listed].sum())
    for skill, size in sorted(group.skills.items(), key=lambda each: (-each[1], each[0]))[: _max_ranked(group)]:
        yield skill, size, read, round(size / read, 4)


def _max_ranked(group: Group) -> int:
    return MAX_RANKED if group.by == "all" else MAX_RANKED_PER_GROUP


def _known(values: Numbers) -> Numbers:
    return values[~np.isnan(values)]


def _median(values: Numbers) -> float | None:
    return round(float(np.median(values)), 1) if len(values) else None


def _quartiles(values: Numbers, digits: int | None) -> list[float]:
    return [round(each, digits) for each in np.quantile(values, [0.25, 0.5, 0.75]).tolist()]


def _share(mask: Mask) -> float | None:
    return round(float(mask.mean()), 4) if len(mask) else None


_AGE = "postings median_days share_over_90_days"
_SPAN = "postings lower_quartile_days median_days upper_quartile_days"
_CLOSING = (
    "We see a posting close some reads after it goes, or 30 days after it leaves an aggregator or mail. Postings that "
    "are still listed do not count, so a young index understates the time."
)
_MEASURES = (
    _Measure(
        "age",
        "Listing age, by the source's date",
        _AGE,
        lambda group: _age(group.posted_age),
        "Days since the date that the source gives, for listed postings. Those with no date, a future one, or only "
        '"30+ days ago" are left out.',
    ),
    _Measure(
        "age_first_seen",
        "Listing age, by our first-seen date",
        _AGE,
        lambda group: _age(group.seen_age),
        "Days since this index first saw each listed posting. It is a lower bound: a posting may be older than the "
        "first read of its board.",
    ),
    _Measure(
        "seen_again",
        "Old postings seen again within a week",
        "postings checkable share_seen_again",
        _seen_again,
        "Of the listed postings over 90 days old by the source's date, the share that a later read of their board "
        "still had in the last 7 days. Imports, and boards that were read only once, only in part or not in "
        "those days, are not yet checkable. Being listed does not show whether anyone is being hired.",
    ),
    _Measure(
        "pay_stated",
        "Postings that state pay",
        "postings share_stating_pay with_text share_of_those_with_text",
        _pay_stated,
        "The share of listed postings with pay in a field or in their text. Where we hold no text, pay that is stated "
        "only there is missed, so the share is also given for those with text.",
    ),
    _Measure(
        "age_by_pay",
        "Listing age with and without stated pay",
        "with_pay median_days_with_pay without_pay median_days_without_pay",
        _age_by_pay,
        "Median days since the source's date, for listed postings. A difference is a correlation and shows no cause: "
        "employers, roles and laws differ between the two sets.",
    ),
    _Measure(
        "time_to_close",
        "Time to close, from the source's date",
        _SPAN,
        lambda group: _time_to_close(group.posted_at, group),
        f"Days from the date that the source gives until we saw the posting close. {_CLOSING}",
    ),
    _Measure(
        "time_to_close_first_seen",
        "Time to close, from our first-seen date",
        _SPAN,
        lambda group: _time_to_close(group.first_seen_at, group),
        f"Days from when this index first saw a posting until it saw it close. {_CLOSING}",
    ),
    _Measure(
        "pay_by_role",
        "Pay by role",
        "role postings lower_quartile_usd median_usd upper_quartile_usd",
        _pay_by_role,
        "The middle of each listed posting's stated range, in US dollars a year, for the roles that state pay most "
        "often. A role is a title without its level, team and place. A year has 2,080 hours, and other currencies are "
        "converted at one day's European Central Bank rates. Pay with no known period or rate is left out, and so "
        'is a bare "$" where no country is known.',
    ),
    _Measure(
        "skills",
        "Skills",
        "skill postings with_text share",
        _skills,
        "The skills of the lexicon that are named most often, as a share of the listed postings whose text we hold. "
        "A skill that is named may not be required.",
    ),
)
