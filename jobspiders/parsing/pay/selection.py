"""Chooses a job's pay among all the money that its text names."""

import re
from collections.abc import Sequence

from jobspiders.items import Pay
from jobspiders.parsing.pay.candidates import LONGEST_LABEL, Reading, readings
from jobspiders.parsing.pay.money import PERIODS_A_YEAR, in_wage_dollars, is_plausible, span
from jobspiders.parsing.pay.purpose import Purpose, mentions_other_money, purpose_after
from jobspiders.parsing.pay.vocabulary import local_currencies
from jobspiders.parsing.text import Prose

# A year's pay in wage-scaled dollars. A smaller sum is more likely a perk.
_LIVING_WAGE = 14_000
# Less than this for nights or weekends is a premium, in whatever words it is offered.
_LOWEST_HOURLY_WAGE = 12
_SPECIAL_HOURS = re.compile(
    r"\b(?:shifts?|(?:over)?nights?|evenings?|weekends?|(?:satur|sun|holi)days?|call|charge|precept\w+|float\w*"
    r"|bilingual"
    r"|certifi\w+|lead|hazard\w*)\b"
)
# The tiers of one job lie within this factor of each other.
_TIER_RATIO = 3

_LABEL_END = (
    r"\b(?:[ .:]{1,3}(?:of|von|de|van|is|beträgt|annual|base|hourly|salary|pay|rate|range|compensation))*[\s.:(-]*$"
)
_FROM = re.compile(
    r"\b(?:from|start(?:s|ing)?(?: at)?|at least|min(?:imum|imaal)?|ab|\w*mindest\w*|[àa] partir d[ea]|dès|desde|vanaf"
    rf"|a partire da|od|från|fra|alkaen|m[ií]nimo){_LABEL_END}"
)
_UP_TO = re.compile(
    r"\b(?:up ?to|max(?:imum|imaal|imal)?|as much as|bis(?: zu)?|jusqu['’]à|hasta|tot|fino a|até|do|upp till|op til"
    rf"|opptil|inntil|máximo|massimo){_LABEL_END}"
)
# "A competitive salary and $200 a month towards your commute" names pay, but does not state it.
_ANOTHER_ITEM = re.compile(r"(?:[,;&]|\b(?:and|with|und|sowie|et|y|e|en))(?: an?| up to)? $")
_SPENT_ON = re.compile(r" (?:(?:for|in)(?! th[ei]| a? ?(?:full|part))|towards?|to|on|of|für|pour|para|voor|na) ")
_COUNTS_THINGS = re.compile(r"\+? ?(?!(?:plus|and|depending|based|doe|per|in|for|with|je|selon|según|en)\b)[^\W\d]")


def find_pay(prose: Prose, countries: Sequence[str] = ()) -> Pay | None:
    """This job's pay, over all its tiers. `countries` are the posting's ISO codes: they tell what "$" or "kr" means."""
    local = local_currencies(countries)
    credible = [reading for reading in readings(prose, local) if _is_credible(reading, prose.lower)]
    if not credible:
        return None
    best = max(credible, key=lambda reading: _rank(reading, local))
    tiers = [reading for reading in credible if _is_tier(reading, best)]
    ends = min(tiers, key=lambda tier: tier.figure.low), max(tiers, key=lambda tier: tier.figure.high)
    return span(_pay(tier, prose) for tier in tiers if tier in ends)


def _is_credible(reading: Reading, lower: str) -> bool:
    figure, period = reading.figure, reading.period
    if reading.purpose is Purpose.OTHER:
        return False
    if period and not is_plausible(figure.low, figure.high, reading.sized_in, period):
        return False
    if not figure.currencies and not _is_money(reading, lower):
        return False
    size = in_wage_dollars(figure.high, reading.sized_in)
    if (
        period == "hour"
        and size < _LOWEST_HOURLY_WAGE
        and _SPECIAL_HOURS.search(" ".join(_line_around(reading, lower)))
    ):
        return False
    if period is None or size * PERIODS_A_YEAR[period] < _LIVING_WAGE:
        return (period is not None or size >= 100) and _is_called_pay(reading, lower)
    if reading.purpose in (Purpose.SALARY, Purpose.PAY, Purpose.TOTAL):
        return bool(figure.period) or figure.is_range or reading.is_labelled or _is_called_pay(reading, lower)
    return _looks_like_pay(reading, lower)


def _is_money(reading: Reading, lower: str) -> bool:
    """Whether a number without a currency is called pay, and counts nothing else."""
    figure = reading.figure
    if reading.purpose not in (Purpose.SALARY, Purpose.PAY, Purpose.TOTAL) or reading.period is None:
        return False
    if purpose_after(lower, figure.end) in (Purpose.SALARY, Purpose.TOTAL):
        return True
    if figure.is_range and reading.is_labelled and figure.low >= 10_000 and reading.purpose is Purpose.SALARY:
        return True
    is_round = bool(figure.period) or figure.low % 100 == 0
    return (figure.is_range or (reading.is_labelled and is_round)) and not _COUNTS_THINGS.match(lower, figure.end)


def _is_called_pay(reading: Reading, lower: str) -> bool:
    """Whether the words leave no doubt about a sum that its size alone would make a perk."""
    figure = reading.figure
    if reading.purpose < Purpose.PAY:
        return False
    before, after = _line_around(reading, lower)
    if figure.is_range or (reading.purpose is Purpose.SALARY and before.endswith((": ", " is ", " of "))):
        return reading.is_labelled or len(after) < 20
    if _ANOTHER_ITEM.search(before[-20:]) or _SPENT_ON.match(after):
        return False
    if reading.is_labelled:
        return reading.period is not None or reading.purpose is Purpose.SALARY or before.endswith(": ")
    if reading.period == "year" and figure.low >= _LIVING_WAGE:
        return len(after) < 3 or not before
    return len(after) < 3 and len(before) < 10


def _looks_like_pay(reading: Reading, lower: str) -> bool:
    """Whether a living wage that nothing calls pay is written as only pay is."""
    figure = reading.figure
    before, after = _line_around(reading, lower)
    is_short = len(before) + len(after) < LONGEST_LABEL
    if reading.purpose is Purpose.STIPEND:
        return reading.period != "year" and not mentions_other_money(before + after)
    if figure.period:
        return figure.is_range or figure.period == "hour" or (is_short and not mentions_other_money(before))
    if reading.purpose is Purpose.HINTED:
        return figure.is_range or (is_short and (not before or before.endswith(": ")))
    return figure.is_range and (is_short if reading.period == "year" else not before and not after)


def _line_around(reading: Reading, lower: str) -> tuple[str, str]:
    start, end = reading.figure.start, reading.figure.end
    reach = 2 * LONGEST_LABEL
    return lower[max(0, start - reach) : start].rpartition("\n")[2], lower[end : end + reach].partition("\n")[0]


def _rank(reading: Reading, local: list[str]) -> tuple[int, ...]:
    figure = reading.figure
    return (
        bool(figure.currencies) or (figure.is_range and reading.purpose is Purpose.SALARY),
        reading.period is not None or (figure.is_range and reading.purpose is Purpose.SALARY),
        reading.purpose > Purpose.TOTAL and figure.is_range,
        reading.purpose,
        reading.currency in local,
        figure.is_range,
    )


def _is_tier(reading: Reading, best: Reading) -> bool:
    return (
        (reading.purpose, reading.currency, reading.period) == (best.purpose, best.currency, best.period)
        and best.figure.low / _TIER_RATIO <= reading.figure.high
        and reading.figure.low <= best.figure.high * _TIER_RATIO
    )


def _pay(reading: Reading, prose: Prose) -> Pay:
    figure = reading.figure
    low: float | None = figure.low
    high: float | None = figure.high
    if not figure.is_range:
        words = prose.lower[max(0, figure.start - 40) : figure.start]
        if figure.open_ended or _FROM.search(words):
            high = None
        elif _UP_TO.search(words):
            low = None
    start, end = prose.sentence_span(figure.start)
    if end < figure.end:
        end = prose.sentence_span(figure.end - 1)[1]
    return Pay(low, high, reading.currency, reading.period, " ".join(prose.text[start:end].split()))
