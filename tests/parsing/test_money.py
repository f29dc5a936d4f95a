from decimal import Decimal

import pytest

from jobspiders.items import Pay
from jobspiders.parsing.pay.money import format_pay, is_convertible, span, stated_pay, yearly


def parts(pay):
    return pay and (pay.min, pay.max, pay.currency, pay.period)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ((150000, 175000, "USD", "1 YEAR"), (150000, 175000, "USD", "year")),
        (("20.5", "24.00", "usd", "per-hour-wage"), (20.5, 24, "USD", "hour")),
        ((130, 190, "USD", "Hourly Pay Range"), (130, 190, "USD", "hour")),
        (("3500", "", "€", "MONTHLY"), (3500, None, "EUR", "month")),
        ((0, Decimal("520"), "GBP", "PER_DAY"), (None, 520, "GBP", "day")),
        (("52.000", "64,000.00", "EUR", "yearly"), (52000, 64000, "EUR", "year")),
        (("52000.000", None, "EUR", "ANN"), (52000, None, "EUR", "year")),
        ((90000, 70000, "CAD", "annual"), (70000, 90000, "CAD", "year")),
        ((3000, 4000, "USD", "two_weeks"), (1500, 2000, "USD", "week")),
        ((3000, 4000, "USD", "semi-month-salary"), (6000, 8000, "USD", "month")),
        ((30000, 40000, "USD", "1 TIME"), (30000, 40000, "USD", None)),
        ((30000, 40000, "USD", "6 MONTH"), (30000, 40000, "USD", None)),
        ((90000, 110000, "USD", "NONE"), (90000, 110000, "USD", "year")),
        ((90000, 110000, "USD", "Workday Pay Range"), (90000, 110000, "USD", "year")),
        ((22, 28, "USD", None), (22, 28, "USD", "hour")),
        ((5000, 6000, "USD", None), (5000, 6000, "USD", None)),
        ((40000, 50000, "SEK", None), (40000, 50000, "SEK", "month")),
        ((40000, 50000, "KZT", None), (40000, 50000, "KZT", None)),
        ((25, 30, "USD", "YEAR"), (25, 30, "USD", None)),
        ((70000, 80000, "$", "YEAR"), (70000, 80000, None, "year")),
        ((70000, 80000, "70000 - 80000 USD", "YEAR"), (70000, 80000, None, "year")),
        ((1, 1_000_000, "USD", "YEAR"), None),
        ((1, 1, "USD", "YEAR"), None),
    ],
)
def test_stated_pay(fields, expected):
    assert parts(stated_pay(*fields)) == expected


@pytest.mark.parametrize(
    "junk",
    [
        None,
        "",
        0,
        "0",
        "0.00",
        -5,
        "DOE",
        "nan",
        float("nan"),
        float("inf"),
        Decimal("sNaN"),
        10**400,
        True,
        [],
        "1.2.3",
    ],
    ids=lambda junk: repr(junk)[:20],
)
def test_junk_is_no_pay(junk):
    assert stated_pay(junk, junk, "USD", "year") is None


def test_evidence_shows_the_fields():
    assert stated_pay(150000, "175000.00", "USD", "1 YEAR").evidence == "150000–175000 USD 1 YEAR"


@pytest.mark.parametrize(
    ("tiers", "expected"),
    [
        ([], None),
        ([None], None),
        ([None, Pay(90, 120, "USD", "hour"), Pay(70, 100, "USD", "hour")], (70, 120, "USD", "hour")),
        (
            [Pay(90, 120, "USD", "hour"), Pay(9, 900, "EUR", "hour"), Pay(9, 900, "USD", "day")],
            (90, 120, "USD", "hour"),
        ),
        ([Pay(90, None, "USD", "hour"), Pay(None, 120, "USD", "hour")], (90, 120, "USD", "hour")),
        ([Pay(70, 100, "USD", "hour"), Pay(140, None, "USD", "hour")], (70, None, "USD", "hour")),
    ],
)
def test_span(tiers, expected):
    assert parts(span(iter(tiers))) == expected


@pytest.mark.parametrize(
    ("pay", "currency", "expected"),
    [
        (Pay(25, 30, "USD", "hour"), "USD", (52000, 62400)),
        (Pay(None, 500, "GBP", "day"), "gbp", (None, 130000)),
        (Pay(20000, None, "AED", "month"), "AED", (240000, None)),
        (Pay(20000, None, "AED", "month"), "USD", None),
        (Pay(5000, 6000, "USD", None), "USD", None),
        (Pay(70000, 80000, None, "year"), "USD", None),
    ],
)
def test_yearly(pay, currency, expected):
    assert yearly(pay, currency) == expected


def test_yearly_converts():
    # The krone is pegged to the euro, so this holds whichever day's rates are bundled.
    assert yearly(Pay(37_300, 74_600, "DKK", "month"), "EUR") == pytest.approx((60_000, 120_000), rel=0.02)


def test_is_convertible():
    assert [is_convertible(code) for code in ("EUR", "usd", "XYZ", "")] == [True, True, False, False]


@pytest.mark.parametrize(
    ("pay", "shown"),
    [
        (Pay(132000, 168000, "USD", "year"), "$132k–168k a year"),
        (Pay(52000, None, "EUR", "year"), "from €52k a year"),
        (Pay(None, 520, "GBP", "day"), "up to £520 a day"),
        (Pay(31.5, 38, "CAD", "hour"), "CAD 31.50–38 an hour"),
        (Pay(2900, 2900, "EUR", "month"), "€2,900 a month"),
        (Pay(912500, 1400000, "INR", "year"), "₹912.5k–1.4M a year"),
        (Pay(5000, 12000, None, None), "5,000–12,000"),
        (Pay(None, None, "USD", "year"), ""),
    ],
)
def test_format_pay(pay, shown):
    assert format_pay(pay) == shown
