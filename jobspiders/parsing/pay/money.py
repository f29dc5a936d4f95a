"""Build pay from a source's own fields, merge ranges, convert currencies and format the result."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache

from jobspiders.items import Pay, Period
from jobspiders.parsing.pay.vocabulary import CURRENCIES, SEPARATOR, SPELLINGS
from jobspiders.parsing.text import strip_control_chars
from jobspiders.patterns import lazy_compile

HOURS_A_YEAR = 2080
PERIODS_A_YEAR: dict[Period, int] = {"hour": HOURS_A_YEAR, "day": 260, "week": 52, "month": 12, "year": 1}

# Forms that demand a range get placeholders such as 1 to 1,000,000.
MAX_RANGE_RATIO = 50
_MAX_AMOUNT = 1e12
# A year's pay in wage-scaled dollars, from an apprentice's to a trader's.
_MIN_YEARLY_PAY, _MAX_YEARLY_PAY = 2_000, 2_500_000
# Where these are paid, a few thousand may as well be a fortnight's pay or a whole internship's.
_SELDOM_MONTHLY = frozenset({"USD", "CAD", "AUD", "NZD", "GBP", None})

_GROUPED = lazy_compile(rf"[1-9]\d{{0,2}}(?:{SEPARATOR}\d{{2,3}})*{SEPARATOR}\d{{3}}")
_NUMBER = lazy_compile(rf"(\d(?:\d|{SEPARATOR})*?)(?:[.,](\d{{1,2}}|\d{{4,}}))?")
_SOURCE_UNITS: tuple[tuple[str, Period | None, float], ...] = (
    (r"(?:bi|two|2)[ _-]?week|fortnight", "week", 0.5),
    (r"(?:semi|twice)[ _a-]*month", "month", 2),
    (r"(?:one|1)[ _-]?(?:time|off)|once|quarter|(?:semi|bi|half)[ _-]?(?:ann|year|month)|^[2-9] ", None, 1),
    (r"hour|^hr?$", "hour", 1),
    (r"(?<![a-z])da(?:y|ily)|diem", "day", 1),
    (r"week|^wk?$|^wee$", "week", 1),
    (r"month|^mon?$", "month", 1),
    (r"year|annu|^ann?$|^yr$", "year", 1),
)
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


def stated_pay(low: object, high: object, currency: str | None, period: str | None) -> Pay | None:
    """Return pay from a source's fields, or None if they state no real amount. `period` is the source's wording."""
    minimum, maximum = _amount(low), _amount(high)
    amounts = sorted(amount for amount in (minimum, maximum) if amount)
    if not amounts or amounts[-1] <= 1 or amounts[-1] > amounts[0] * MAX_RANGE_RATIO:
        return None
    if minimum and maximum:
        minimum, maximum = amounts
    code = _currency_code(currency)
    words = strip_control_chars(period).strip()[:60] if isinstance(period, str) else ""
    evidence = " ".join(filter(None, ("–".join(f"{amount:.12g}" for amount in amounts), code, words)))
    for pattern, unit, factor in _SOURCE_UNITS:
        if re.search(pattern, words.lower()):
            # Forms default to "per year", and 25 a year would fail every pay filter.
            if unit and code and not is_plausible(amounts[0] * factor, amounts[-1] * factor, code, unit):
                return Pay(minimum, maximum, code, None, evidence)
            return Pay(minimum and minimum * factor, maximum and maximum * factor, code, unit, evidence)
    return Pay(minimum, maximum, code, obvious_period(amounts[0], amounts[-1], code), evidence)


def span(tiers: Iterable[Pay | None]) -> Pay | None:
    """Return one range that covers all the tiers with the first tier's currency and period."""
    stated = [tier for tier in tiers if tier]
    if len(stated) < 2:
        return stated[0] if stated else None
    first = stated[0]
    alike = [tier for tier in stated if (tier.currency, tier.period) == (first.currency, first.period)]
    lowest = min(alike, key=lambda tier: tier.min or tier.max or math.inf)
    highest = max(alike, key=lambda tier: tier.max or tier.min or 0)
    evidence = dict.fromkeys(tier.evidence for tier in alike if tier.evidence and (tier is lowest or tier is highest))
    return Pay(lowest.min, highest.max, first.currency, first.period, " … ".join(evidence))


def yearly(pay: Pay, currency: str) -> tuple[float | None, float | None] | None:
    """Return the minimum and maximum pay for a year in `currency`, or None if the period or a rate is unknown."""
    if pay.period is None or pay.currency is None:
        return None
    factor: float = PERIODS_A_YEAR[pay.period]
    if pay.currency != currency.upper():
        if not (is_convertible(pay.currency) and is_convertible(currency)):
            return None
        factor *= _euro_rates()[currency.upper()] / _euro_rates()[pay.currency.upper()]
    return pay.min and round(pay.min * factor, 2), pay.max and round(pay.max * factor, 2)


def yearly_midpoint(pay: Pay, currency: str) -> float | None:
    """Return the middle of the yearly range in `currency`, or its one stated end."""
    bounds = [bound for bound in yearly(pay, currency) or () if bound]
    return sum(bounds) / len(bounds) if bounds else None


def is_convertible(currency: str) -> bool:
    """Return whether an exchange rate is known for the currency."""
    return currency.upper() in _euro_rates()


def format_pay(pay: Pay) -> str:
    """Return pay as a short text, such as "$132k–168k a year"."""
    amounts = [amount for amount in dict.fromkeys((pay.min, pay.max)) if amount]
    if not amounts:
        return ""
    bound = "up to " if not pay.min else "from " if not pay.max else ""
    sign = _SIGNS.get(pay.currency, f"{pay.currency} ") if pay.currency else "$" * ("$" in pay.evidence)
    period = "" if pay.period is None else " an hour" if pay.period == "hour" else f" a {pay.period}"
    figures = dict.fromkeys(_short(amount, in_thousands=amounts[0] >= 10_000) for amount in amounts)
    return f"{bound}{sign}{'–'.join(figures)}{period}"


@lru_cache(maxsize=4096)
def read_number(text: str) -> float | None:
    """Parse a number with any country's separators. One that three digits follow is a thousands separator."""
    match = _NUMBER.fullmatch(text)
    if not match or not (match[1].isdecimal() or _GROUPED.fullmatch(match[1])):
        return None
    return float(f"{''.join(filter(str.isdecimal, match[1]))}.{match[2] or 0}")


def in_wage_dollars(amount: float, currency: str | None) -> float:
    """Return roughly what `amount` would be in a US posting. An unknown currency counts as the dollar."""
    return amount / CURRENCIES[currency].wage_scale if currency in CURRENCIES else amount


def is_plausible(low: float, high: float, currency: str | None, period: Period) -> bool:
    """Return whether anyone is paid this much in one such period."""
    if currency and currency not in CURRENCIES:
        return True
    year = in_wage_dollars(PERIODS_A_YEAR[period], currency)
    return high * year >= _MIN_YEARLY_PAY and low * year <= _MAX_YEARLY_PAY


def obvious_period(low: float, high: float, currency: str | None) -> Period | None:
    """Return the pay period that is obvious from the size of the amounts, or None."""
    if currency and currency not in CURRENCIES:
        return None
    low, high = in_wage_dollars(low, currency), in_wage_dollars(high, currency)
    if low >= 12_000 and high >= 18_000:
        return "year"
    if 7 <= low < 100 and high <= 250:
        return "hour"
    if low >= 1_000 and high <= 11_000 and currency not in _SELDOM_MONTHLY:
        return "month"
    return None


def _amount(value: object) -> float | None:
    if isinstance(value, str) and len(value) < 40:
        # Three decimals are a thousands group in "52.000", but not in "52000.000".
        value = read_number(re.sub(r"(?<=\d{4})(\.\d{3})$", r"\g<1>0", value.strip()))
    if isinstance(value, Decimal) and value.is_finite():
        value = float(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 < value < _MAX_AMOUNT:
        return float(value)
    return None


def _currency_code(currency: object) -> str | None:
    spelling = currency.strip().lower() if isinstance(currency, str) else ""
    if len(codes := SPELLINGS.get(spelling, ())) == 1:
        return codes[0]
    return spelling.upper() if re.fullmatch("[a-z]{3}", spelling) else None


def _short(amount: float, *, in_thousands: bool) -> str:
    if amount >= 999_950:
        return f"{round(amount / 1e6, 2):g}M"
    if in_thousands:
        return f"{round(amount / 1e3, 1):g}k"
    return f"{amount:,.2f}".removesuffix(".00")


@cache
def _euro_rates() -> dict[str, float]:
    """Return the European Central Bank's rates on the last day that the library bundles."""
    from currency_converter import SINGLE_DAY_CURRENCY_FILE, CurrencyConverter

    converter = CurrencyConverter(SINGLE_DAY_CURRENCY_FILE)
    return {code: converter.convert(1, "EUR", code) for code in converter.currencies}
