"""Parses the dates in a user's file, where only the rest of the column can tell what 03/04/2027 means."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Literal

from jobspiders.errors import InputError, Message
from jobspiders.parsing.dates import full_year, parse_deadline, split_clock
from jobspiders.patterns import lazy_compile

Order = Literal["dmy", "mdy"]

_NUMERIC = lazy_compile(r"(?P<first>\d\d?) ?(?P<mark>[./ -]) ?(?P<second>\d\d?) ?[./ -] ?(?P<year>\d{4}|\d\d)\.?")
_STARTS_NUMERIC = lazy_compile(r"\D{0,12}\d\d? ?[./ -]")
_SERIAL = lazy_compile(r"\d{5}(?:[.,]\d+)?")
_EXCEL_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)
ORDER_OPTIONS = "--date-order dmy (day first) or --date-order mdy (month first)"


class DateColumn:
    """Parses the dates of one column.

    It infers the order of day and month from (`Row.where`, value) pairs, and raises InputError if that is ambiguous. If
    `order` is given, the pairs are ignored.
    """

    def __init__(self, cells: Iterable[tuple[str, object]], order: Order | None = None, source: object = "") -> None:
        self._source = f"{source}, " if source else ""
        # Dotted dates are day-first unless one of them shows otherwise, and say nothing about the others.
        self._orders: dict[bool, Order] = {True: order, False: order} if order else self._infer_orders(cells)

    def read(self, value: object, where: str) -> datetime | None:
        """Return the moment, or None for an empty cell. Raises InputError for anything else that is no date.

        It keeps the offset that it states, since in UTC it can fall on another day. Without one, it is in UTC.
        """
        text = "" if value is None else str(value).strip().removeprefix("'")
        if not text:
            return None
        if numeric := _numeric(text):
            parts, clock = numeric
            order = self._orders.get(parts["mark"] == ".", "dmy")
            day, month = parts.group("first", "second") if order == "dmy" else parts.group("second", "first")
            moment = parse_deadline(f"{full_year(parts['year'])}-{month:0>2}-{day:0>2}{clock}")
        elif _SERIAL.fullmatch(text):
            seconds = round(float(text.replace(",", ".")) * 86400)
            moment = parse_deadline(_EXCEL_DAY_ZERO + timedelta(seconds=seconds))
        else:
            moment = parse_deadline(text)
        if moment is None:
            kind = f"a date in the order {order}" if numeric else "a date"
            raise InputError(f"{self._source}{where}: {text[:60]!r} is not {kind}. Write it like 2027-02-13.")
        return moment

    def _infer_orders(self, cells: Iterable[tuple[str, object]]) -> dict[bool, Order]:
        """Return the order that the cells prove, keyed by whether a date is written with dots."""
        proofs: dict[tuple[bool, Order], str] = {}
        doubt = None
        for line, value in cells:
            if not isinstance(value, str) or not (numeric := _numeric(value.strip().removeprefix("'"))):
                continue
            parts, where = numeric[0], f"{line}: {value!r}"
            low, high = sorted(map(int, parts.group("first", "second")))
            if not 1 <= low <= 12 or high > 31:
                continue
            if high > 12:
                proofs.setdefault((parts["mark"] == ".", "dmy" if int(parts["first"]) > 12 else "mdy"), where)
            elif low != high and parts["mark"] != ".":
                doubt = doubt or where
        orders: dict[bool, Order] = dict(proofs.keys())
        for dotted in orders:
            if (dotted, "dmy") in proofs and (dotted, "mdy") in proofs:
                both = f"{proofs[dotted, 'dmy']} has the day first, but {proofs[dotted, 'mdy']} has the month first"
                raise InputError(
                    f"{self._source}{both}. Correct one of them, or "
                    + Message(f"add {ORDER_OPTIONS}.", "choose the order below.")
                )
        if doubt and False not in orders:
            raise InputError(
                f"{self._source}{doubt} could have the day or the month first. "
                + Message(f"Add {ORDER_OPTIONS}.", "Choose which below, and import it again.")
            )
        return orders


def _numeric(text: str) -> tuple[re.Match[str], str] | None:
    """Return the parts and the time of day of a date that is written in numbers, with the year last."""
    if len(text) > 80 or not _STARTS_NUMERIC.match(text):
        return None
    written, clock = split_clock(text)
    parts = _NUMERIC.fullmatch(written)
    return (parts, clock) if parts else None
