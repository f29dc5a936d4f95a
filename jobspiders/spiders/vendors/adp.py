"""Parses ADP's rows, which keep many values in lists of custom fields."""

from typing import Any

from jobspiders.items import Pay
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.rows import dig, join


def pay_of(row: Any) -> Pay | None:
    low, high = (dig(row, "payGradeRange", end) for end in ("minimumRate", "maximumRate"))
    currency = dig(low, "currencyCode") or dig(high, "currencyCode")
    return stated_pay(dig(low, "amountValue"), dig(high, "amountValue"), currency, custom(row, "code", "SalaryType"))


def custom(row: Any, kind: str, name: str) -> Any:
    fields = dig(row, "customFieldGroup", f"{kind}Fields") or ()
    return next((field.get(f"{kind}Value") for field in fields if dig(field, "nameCode", "codeValue") == name), None)


def place_of(place: Any) -> str | None:
    city, state = dig(place, "address", "cityName"), dig(place, "address", "countrySubdivisionLevel1", "codeValue")
    return join(dig(place, "nameCode", "shortName")) or join(city, state)
