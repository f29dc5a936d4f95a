"""Reads a job's pay from its text, among all the other money that a posting names."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jobspiders.items import Pay, Period
from jobspiders.parsing.money import PERIODS_A_YEAR, in_wage_dollars, is_plausible, plain_period, span
from jobspiders.parsing.money_words import DOLLARS, PESOS, local_currencies
from jobspiders.parsing.pay_cues import Purpose, mentions_other_money, purpose_after, purpose_before
from jobspiders.parsing.pay_figures import Figure, figures, period_named
from jobspiders.parsing.text import Prose

_LONGEST_LEAD = 250
_LONGEST_LABEL = 70
# A year's pay in wage-scaled dollars. Below it a figure is more likely a perk, unless it is called pay.
_LIVING_WAGE = 14_000
# Tiers of one job lie within this factor of each other.
_TIER_RATIO = 4

_FROM = re.compile(
    r"\b(?:from|start(?:s|ing)?(?: at| from)?|at least|min(?:imum|imaal)?|ab|mindest\w*|[àa] partir d[ea]|dès|desde"
    r"|vanaf|a partire da|od|från|fra|mínimo|minimo)\b(?:[ .:]{1,3}(?:of|von|de|(?:annual|base|hourly|salary|pay|rate"
    r"|range|compensation|is)\b))*[\s.:(-]{0,4}$"
)
_UP_TO = re.compile(
    r"\b(?:up ?to|max(?:imum|imaal|imal)?|as much as|bis(?: zu)?|jusqu['’]à|hasta|tot|fino a|até|do|upp till|op til"
    r"|opptil|máximo|massimo)\b(?:[ .:]{1,3}(?:of|von|de|(?:annual|base|hourly|salary|pay|rate"
    r"|range|compensation|is)\b))*[\s.:(-]{0,4}$"
)
_DOLLAR_NAMES = {
    "USD": ("USD", "US", "U.S", "USA", "United States"),
    "CAD": ("CAD", "Canada", "Canadian", "Toronto", "Vancouver", "British Columbia"),
    "AUD": ("AUD", "Australia", "Australian"),
    "NZD": ("NZD", "New Zealand"),
    "SGD": ("SGD", "Singapore"),
    "HKD": ("HKD", "Hong Kong"),
    "MXN": ("MXN",),
}
_DOLLAR_OF_NAME = {name: code for code, names in _DOLLAR_NAMES.items() for name in names}
_DOLLAR_NAME = re.compile(rf"(?:{'|'.join(map(re.escape, _DOLLAR_OF_NAME))})\b")


class _Reading(NamedTuple):
    figure: Figure
    purpose: Purpose
    currency: str | None
    period: Period | None
    lead: int  # where the words that lead up to the figure start


def find_pay(prose: Prose, countries: Sequence[str] = ()) -> Pay | None:
    """This job's pay, over all its tiers. `countries` are the posting's ISO codes: they tell what "$" or "kr" means."""
    local = local_currencies(countries)
    readings = [reading for reading in _readings(prose, local) if _is_credible(reading, prose.lower)]
    if not readings:
        return None
    best = max(readings, key=lambda reading: _rank(reading, local))
    tiers = [reading for reading in readings if _is_tier(reading, best)]
    ends = min(tiers, key=lambda tier: tier.figure.low), max(tiers, key=lambda tier: tier.figure.high)
    return span(_pay(tier, prose) for tier in tiers if tier in ends)


def _readings(prose: Prose, local: list[str]) -> Iterator[_Reading]:
    previous = None
    for figure in figures(prose.lower):
        if _may_be_pay(figure):
            previous = _read(figure, previous, prose, local)
            yield previous


def _may_be_pay(figure: Figure) -> bool:
    """Rules out, before any words are read, funding rounds and numbers that count things."""
    if figure.currencies:
        return figure.currencies[0] not in ("USD", "EUR", "GBP") or figure.low < 1e6
    return bool(figure.period) or figure.low >= 10_000


def _read(figure: Figure, previous: _Reading | None, prose: Prose, local: list[str]) -> _Reading:
    lower = prose.lower
    reach = max(previous.figure.end if previous else 0, figure.start - _LONGEST_LEAD)
    line = max(reach, lower.rfind("\n", reach, figure.start) + 1)
    lead = _sentence_start(prose.text, line, figure.start)
    is_range = figure.is_range
    purpose = purpose_after(lower, figure.end)
    before = purpose_before(lower[lead : figure.start], is_range=is_range)
    if purpose is None or (purpose <= Purpose.PAY and purpose > Purpose.OTHER and before is Purpose.OTHER):
        purpose = before
    period = figure.period
    if purpose is None and (figure.start - line <= _LONGEST_LABEL or is_range):
        lead, purpose = _heading(lower, reach, lead, is_range=is_range)
    follows = previous is not None and lead == previous.figure.end
    if purpose is None and previous and follows and previous.purpose > Purpose.STIPEND:
        purpose = previous.purpose
    currency = _currency(figure, prose.text[lead : figure.start], local)
    if purpose is Purpose.OTHER:
        return _Reading(figure, purpose, currency, period, lead)
    if period is None:
        period = _period(figure, currency, lower, lead, previous.period if previous and follows else None)
    return _Reading(figure, Purpose.UNLABELLED if purpose is None else purpose, currency, period, lead)


def _sentence_start(text: str, start: int, end: int) -> int:
    stop = end
    while (stop := text.rfind(". ", start, stop)) >= 0:
        if text[stop + 2].isupper() and text[max(0, stop - 3) : stop].isalnum():
            return stop + 2
    return start


def _heading(lower: str, reach: int, end: int, *, is_range: bool) -> tuple[int, Purpose | None]:
    """The nearest line above that says what the figures under it are, and where it starts."""
    while end > reach:
        start = max(reach, lower.rfind("\n", reach, end - 1) + 1)
        line = lower[start:end].strip()
        purpose = purpose_before(line, is_range=is_range)
        is_label = len(line) <= _LONGEST_LABEL or line.endswith(":")
        if (purpose is not None and start != reach) or (purpose is not None and lower[start - 1 : start] in "\n"):
            if purpose is not Purpose.OTHER and (is_label or is_range):
                return start, purpose
            if purpose is Purpose.OTHER and (line.endswith(":") or len(line) < 25):
                return start, purpose
        end = start
    return end, None


def _currency(figure: Figure, lead: str, local: list[str]) -> str | None:
    meanings = figure.currencies
    if len(meanings) == 1:
        return meanings[0]
    if not meanings:
        return local[0] if len(local) == 1 else None
    here = [code for code in local if code in meanings]
    if "USD" not in meanings:
        return here[0] if here else "JPY" if "JPY" in meanings else None
    if named := _DOLLAR_NAME.findall(lead):
        codes = {_DOLLAR_OF_NAME[name] for name in named}
        if len(codes) == 1 and (named[-1] in codes or not here or codes <= {"USD", *here} or len(lead) < 100):
            return codes.pop()
    if not here or "USD" in here or (here[0] in PESOS and _is_dollar_sized(figure)):
        return "USD"
    return here[0] if here[0] in DOLLARS or len(here) == 1 else None


def _is_dollar_sized(figure: Figure) -> bool:
    """In Latin America "$" is the peso, but employers from abroad pay there in US dollars."""
    return figure.low * PERIODS_A_YEAR[figure.period or "year"] < 150_000


def _period(figure: Figure, currency: str | None, lower: str, lead: int, earlier: Period | None) -> Period | None:
    plain = plain_period(figure.low, figure.high, currency)
    if plain == "year" and in_wage_dollars(figure.low, currency) > 35_000:
        return plain
    line_end = lower.find("\n", figure.end, figure.end + 40)
    for period in (
        period_named(lower, lead, figure.start),
        period_named(lower, figure.end, figure.end + 40 if line_end < 0 else line_end),
        earlier,
    ):
        if period and is_plausible(figure.low, figure.high, currency, period):
            return period
    return plain


def _is_credible(reading: _Reading, lower: str) -> bool:
    figure, purpose, currency, period, lead = reading
    is_range = figure.is_range
    if purpose is Purpose.OTHER or (period and not is_plausible(figure.low, figure.high, currency, period)):
        return False
    if not figure.currencies and not _stands_alone(reading, lower):
        return False
    size = in_wage_dollars(figure.high, currency)
    if period is None:
        return (
            purpose >= Purpose.PAY
            and size >= 100
            and (is_range or (figure.start - lead < 30 and purpose is Purpose.SALARY))
        )
    if purpose is Purpose.SALARY:
        return True
    is_a_living = size * PERIODS_A_YEAR[period] >= _LIVING_WAGE
    if purpose in (Purpose.PAY, Purpose.TOTAL):
        return is_a_living or figure.start - lead < 30
    start = max(lead, lower.rfind("\n", lead, figure.start) + 1)
    line = lower[start : figure.end] + lower[figure.end : figure.end + _LONGEST_LEAD].partition("\n")[0]
    if purpose is Purpose.STIPEND:
        return period != "year" and is_a_living and not mentions_other_money(line)
    if figure.period:
        return is_a_living and (is_range or period == "hour" or len(line) < 2 * _LONGEST_LABEL)
    return is_range and period == "year" and len(line) < 2 * _LONGEST_LABEL


def _stands_alone(reading: _Reading, lower: str) -> bool:
    """Whether a number without a currency is called pay, and counts nothing else."""
    figure = reading.figure
    if reading.purpose not in (Purpose.SALARY, Purpose.PAY, Purpose.TOTAL) or lower[figure.start :].startswith("401"):
        return False
    return (
        figure.is_range
        or purpose_after(lower, figure.end) is not None
        or not lower[figure.end : figure.end + 2].strip().isalpha()
    )


def _rank(reading: _Reading, local: list[str]) -> tuple[bool, ...]:
    figure = reading.figure
    return (
        reading.period is not None,
        reading.purpose > Purpose.TOTAL,
        reading.purpose > Purpose.UNLABELLED,
        reading.purpose > Purpose.PAY,
        bool(figure.currencies),
        reading.currency in local,
        figure.is_range,
    )


def _is_tier(reading: _Reading, best: _Reading) -> bool:
    return (
        (reading.purpose, reading.currency, reading.period) == (best.purpose, best.currency, best.period)
        and best.figure.low / _TIER_RATIO <= reading.figure.high
        and reading.figure.low <= best.figure.high * _TIER_RATIO
    )


def _pay(reading: _Reading, prose: Prose) -> Pay:
    figure = reading.figure
    low: float | None = figure.low
    high: float | None = figure.high
    if not figure.is_range:
        words = prose.lower[max(reading.lead, figure.start - 50) : figure.start]
        if figure.open_ended or _FROM.search(words):
            high = None
        elif _UP_TO.search(words):
            low = None
    return Pay(low, high, reading.currency, reading.period, prose.sentence(figure.start))
