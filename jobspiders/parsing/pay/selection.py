"""Choose a job's pay among all the money that its text names."""

from collections.abc import Sequence

from jobspiders.items import Pay
from jobspiders.parsing.pay.candidates import MAX_LABEL_LENGTH, Candidate, candidates
from jobspiders.parsing.pay.money import PERIODS_A_YEAR, in_wage_dollars, is_plausible, span
from jobspiders.parsing.pay.purpose import Purpose, mentions_other_money, purpose_after
from jobspiders.parsing.pay.vocabulary import local_currencies
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

# A year's pay in wage-scaled dollars. A smaller sum is more likely a perk.
_LIVING_WAGE = 14_000
# Less than this for nights or weekends is a premium, in whatever words it is offered.
_MIN_HOURLY_WAGE = 12
_SPECIAL_HOURS = lazy_compile(
    r"\b(?:shifts?|(?:over)?nights?|evenings?|weekends?|(?:satur|sun|holi)days?|call|charge|precept\w+|float\w*"
    r"|bilingual"
    r"|certifi\w+|lead|hazard\w*)\b"
)
# The tiers of one job lie within this factor of each other.
_MAX_TIER_RATIO = 3

_LABEL_END = (
    r"\b(?:[ .:]{1,3}(?:of|von|de|van|is|beträgt|annual|base|hourly|salary|pay|rate|range|compensation))*[\s.:(-]*$"
)
_FROM = lazy_compile(
    r"\b(?:from|start(?:s|ing)?(?: at)?|at least|min(?:imum|imaal)?|ab|\w*mindest\w*|[àa] partir d[ea]|dès|desde|vanaf"
    rf"|a partire da|od|från|fra|alkaen|m[ií]nimo){_LABEL_END}"
)
_UP_TO = lazy_compile(
    r"\b(?:up ?to|max(?:imum|imaal|imal)?|as much as|bis(?: zu)?|jusqu['’]à|hasta|tot|fino a|até|do|upp till|op til"
    rf"|opptil|inntil|máximo|massimo){_LABEL_END}"
)
# "A competitive salary and $200 a month towards your commute" names pay, but does not state it.
_ANOTHER_ITEM = lazy_compile(r"(?:[,;&]|\b(?:and|with|und|sowie|et|y|e|en))(?: an?| up to)? $")
_SPENT_ON = lazy_compile(r" (?:(?:for|in)(?! th[ei]| a? ?(?:full|part))|towards?|to|on|of|für|pour|para|voor|na) ")
_COUNTS_THINGS = lazy_compile(r"\+? ?(?!(?:plus|and|depending|based|doe|per|in|for|with|je|selon|según|en)\b)[^\W\d]")


def find_pay(prose: Prose, countries: Sequence[str] = ()) -> Pay | None:
    """Return the job's pay over all its tiers, or None. The ISO codes in `countries` tell what "$" or "kr" means."""
    local = local_currencies(countries)
    credible = [candidate for candidate in candidates(prose, local) if _is_credible(candidate, prose.lower)]
    if not credible:
        return None
    best = max(credible, key=lambda candidate: _rank(candidate, local))
    tiers = [candidate for candidate in credible if _is_tier(candidate, best)]
    ends = min(tiers, key=lambda tier: tier.figure.low), max(tiers, key=lambda tier: tier.figure.high)
    return span(_pay(tier, prose) for tier in tiers if tier in ends)


def _is_credible(candidate: Candidate, lower: str) -> bool:
    """Return whether the figure could be the job's pay, given its size and the words around it."""
    figure, period = candidate.figure, candidate.period
    if candidate.purpose is Purpose.OTHER:
        return False
    if period and not is_plausible(figure.low, figure.high, candidate.likely_currency, period):
        return False
    if not figure.currencies and not _is_money(candidate, lower):
        return False
    size = in_wage_dollars(figure.high, candidate.likely_currency)
    if period == "hour" and size < _MIN_HOURLY_WAGE and _SPECIAL_HOURS.search(" ".join(_line_around(candidate, lower))):
        return False
    if period is None or size * PERIODS_A_YEAR[period] < _LIVING_WAGE:
        return (period is not None or size >= 100) and _is_called_pay(candidate, lower)
    if candidate.purpose in (Purpose.SALARY, Purpose.PAY, Purpose.TOTAL):
        return bool(figure.period) or figure.is_range or candidate.is_labelled or _is_called_pay(candidate, lower)
    return _looks_like_pay(candidate, lower)


def _is_money(candidate: Candidate, lower: str) -> bool:
    """Return whether a number without a currency is called pay, and counts nothing else."""
    figure = candidate.figure
    if candidate.purpose not in (Purpose.SALARY, Purpose.PAY, Purpose.TOTAL) or candidate.period is None:
        return False
    if purpose_after(lower, figure.end) in (Purpose.SALARY, Purpose.TOTAL):
        return True
    if figure.is_range and candidate.is_labelled and figure.low >= 10_000 and candidate.purpose is Purpose.SALARY:
        return True
    is_round = bool(figure.period) or figure.low % 100 == 0
    return (figure.is_range or (candidate.is_labelled and is_round)) and not _COUNTS_THINGS.match(lower, figure.end)


def _is_called_pay(candidate: Candidate, lower: str) -> bool:
    """Return whether the words clearly call a sum pay, although its size alone would suggest a perk."""
    figure = candidate.figure
    if candidate.purpose < Purpose.PAY:
        return False
    before, after = _line_around(candidate, lower)
    if figure.is_range or (candidate.purpose is Purpose.SALARY and before.endswith((": ", " is ", " of "))):
        return candidate.is_labelled or len(after) < 20
    if _ANOTHER_ITEM.search(before[-20:]) or _SPENT_ON.match(after):
        return False
    if candidate.is_labelled:
        return candidate.period is not None or candidate.purpose is Purpose.SALARY or before.endswith(": ")
    if candidate.period == "year" and figure.low >= _LIVING_WAGE:
        return len(after) < 3 or not before
    return len(after) < 3 and len(before) < 10


def _looks_like_pay(candidate: Candidate, lower: str) -> bool:
    """Return whether an unlabelled sum of a wage's size is written in a way that only pay is."""
    figure = candidate.figure
    before, after = _line_around(candidate, lower)
    is_short = len(before) + len(after) < MAX_LABEL_LENGTH
    if candidate.purpose is Purpose.STIPEND:
        return candidate.period != "year" and not mentions_other_money(before + after)
    if figure.period:
        return figure.is_range or figure.period == "hour" or (is_short and not mentions_other_money(before))
    if candidate.purpose is Purpose.HINTED:
        return figure.is_range or (is_short and (not before or before.endswith(": ")))
    return figure.is_range and (is_short if candidate.period == "year" else not before and not after)


def _line_around(candidate: Candidate, lower: str) -> tuple[str, str]:
    start, end = candidate.figure.start, candidate.figure.end
    reach = 2 * MAX_LABEL_LENGTH
    return lower[max(0, start - reach) : start].rpartition("\n")[2], lower[end : end + reach].partition("\n")[0]


def _rank(candidate: Candidate, local: list[str]) -> tuple[int, ...]:
    """Return a sort key that is highest for the figure most likely to be the base pay."""
    figure = candidate.figure
    return (
        bool(figure.currencies) or (figure.is_range and candidate.purpose is Purpose.SALARY),
        candidate.period is not None or (figure.is_range and candidate.purpose is Purpose.SALARY),
        candidate.purpose > Purpose.TOTAL and figure.is_range,
        candidate.purpose,
        candidate.currency in local,
        figure.is_range,
    )


def _is_tier(candidate: Candidate, best: Candidate) -> bool:
    """Return whether a figure is another range of the same pay as `best`, such as that for another city."""
    return (
        (candidate.purpose, candidate.currency, candidate.period) == (best.purpose, best.currency, best.period)
        and best.figure.low / _MAX_TIER_RATIO <= candidate.figure.high
        and candidate.figure.low <= best.figure.high * _MAX_TIER_RATIO
    )


def _pay(candidate: Candidate, prose: Prose) -> Pay:
    figure = candidate.figure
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
    return Pay(low, high, candidate.currency, candidate.period, " ".join(prose.text[start:end].split()))
