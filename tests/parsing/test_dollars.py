import pytest

from jobspiders.parsing.pay.dollars import without_guessed_currency
from jobspiders.parsing.pay.money import format_pay
from jobspiders.parsing.pay.selection import find_pay
from jobspiders.parsing.text import Prose


@pytest.mark.parametrize(
    ("more", "countries", "currency"),
    [
        ("Join us.", [], None),
        ("We match your 401(k).", [], "USD"),
        ("All sums are in USD.", [], "USD"),
        ("", ["US"], "USD"),
    ],
)
def test_a_bare_dollar_sign_needs_evidence(more, countries, currency):
    text = f"The pay is $20.00 an hour.\n{more}"
    pay = without_guessed_currency(find_pay(Prose(text), countries), text, countries)
    assert (pay.currency, format_pay(pay)) == (currency, "$20 an hour")
