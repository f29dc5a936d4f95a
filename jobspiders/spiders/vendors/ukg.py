"""Parses UKG Pro's places and pay."""

from typing import Any

from jobspiders.items import Pay
from jobspiders.parsing.pay.money import stated_pay
from jobspiders.parsing.rows import dig, join, pick


def place_of(location: Any) -> str | None:
    """Return a place's name. A remote place may have a label and no address."""
    at = dig(location, "Address")
    label = dig(location, "LocalizedName") or dig(location, "LocalizedDescription")
    return join(dig(at, "City"), dig(at, "State", "Name"), dig(at, "Country", "Name")) or label


def pay_of(job: Any) -> Pay | None:
    """Return the pay range. An employer fills in one of three ranges, and can hide the first."""
    low, high = pick(job.get("PayRangeVisible") and job.get("PayRange"), "PayRangeMinimum", "PayRangeMaximum")
    pay = stated_pay(low, high, job.get("PayRangeCurrencyCode"), None)
    for period in ("Annual", "Hourly"):
        low, high = pick(job, f"Compensation{period}Minimum", f"Compensation{period}Maximum")
        pay = pay or stated_pay(low, high, job.get("CompensationCurrencyCode"), period)
    return pay
