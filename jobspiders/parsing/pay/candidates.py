"""Read each sum of money in its context: what it is for, in which currency, and for what period."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from jobspiders.items import Period
from jobspiders.parsing.pay.figures import Figure, figures, period_named
from jobspiders.parsing.pay.money import PERIODS_A_YEAR, in_wage_dollars, is_plausible, obvious_period
from jobspiders.parsing.pay.purpose import Purpose, purpose_before, purpose_in_sentence
from jobspiders.parsing.pay.vocabulary import PESOS
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile

MAX_LABEL_LENGTH = 70
_MAX_LEAD_LENGTH = 300
_VAGUE = (Purpose.UNLABELLED, Purpose.HINTED)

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
_DOLLAR_NAME = lazy_compile(rf"(?:{'|'.join(map(re.escape, _DOLLAR_OF_NAME))})\b")
_CODE_IN_LABEL = lazy_compile(r"(?:\(|\bin )(USD|EUR|GBP|CHF|CAD|AUD|NZD|SGD|SEK|NOK|DKK|PLN|INR)\b")
# Piece rates, and periods that a Pay cannot hold.
_OTHER_UNIT = lazy_compile(
    r" ?(?:(?:/|per |for each |for every )[a-z]{3}|(?:paid )?(?:bi|semi)-?(?:week|month)|fortnight)"
)
_FOR_A_TERM = lazy_compile(r" (?:for|over) (?:the |an? |this )?(?!12|twelve)\w+[ -](?:month|week)")


class Candidate(NamedTuple):
    """A figure that might be the job's pay, with what its context says about it."""

    figure: Figure
    purpose: Purpose
    is_labelled: bool  # by its own sentence, and not by a heading or an earlier figure
    currency: str | None
    period: Period | None

    @property
    def likely_currency(self) -> str | None:
        """Return a currency in which to assess the figure's size. One crown or peso is much like another."""
        return self.currency or next(iter(self.figure.currencies), None)


def candidates(prose: Prose, local: list[str]) -> Iterator[Candidate]:
    """Yield the figures that might be pay, in order. `local` are the currencies of the posting's countries."""
    previous = None
    for figure in figures(prose):
        if _may_be_pay(figure, prose.lower):
            previous = _read(figure, previous, prose, local)
            yield previous


def _may_be_pay(figure: Figure, lower: str) -> bool:
    """Return False for a figure whose size alone shows that it is a funding round or a count of things."""
    if figure.currencies:
        # Millions of pesos are written out, and millions of dollars seldom are.
        return in_wage_dollars(figure.low, figure.currencies[0]) < 1e6 or "000" in lower[figure.start : figure.end]
    return bool(figure.period) or figure.low >= 10_000 or (figure.is_range and figure.low > 2_100)


def _read(figure: Figure, previous: Candidate | None, prose: Prose, local: list[str]) -> Candidate:
    lead, purpose, is_labelled = _purpose(figure, previous, prose)
    if purpose is Purpose.OTHER or (purpose is Purpose.UNLABELLED and not figure.is_range and not figure.period):
        return Candidate(figure, Purpose.OTHER, is_labelled, None, None)
    currency = _currency(figure, prose.text[lead : figure.start], local)
    candidate = Candidate(figure, purpose, is_labelled, currency, figure.period)
    if figure.period:
        return candidate
    earlier = previous.period if previous and lead == previous.figure.end else None
    return candidate._replace(period=_period(figure, candidate.likely_currency, prose.lower, lead, earlier))


def _purpose(figure: Figure, previous: Candidate | None, prose: Prose) -> tuple[int, Purpose, bool]:
    """Return where a figure's label starts, the purpose that it gives, and whether it is in the same sentence."""
    reach = max(previous.figure.end if previous else 0, figure.start - _MAX_LEAD_LENGTH)
    line = max(reach, prose.lower.rfind("\n", reach, figure.start) + 1)
    lead = _sentence_start(prose.text, line, figure.start)
    own = purpose_in_sentence(prose.lower, lead, figure)
    is_labelled = own is not Purpose.UNLABELLED
    if own not in _VAGUE or (not figure.is_range and figure.start - lead > MAX_LABEL_LENGTH):
        return lead, own, is_labelled
    start, above = _heading(prose.lower, reach, lead, figure)
    if above is Purpose.UNLABELLED and previous and start == previous.figure.end and previous.purpose > Purpose.STIPEND:
        # Another tier: "$99k in Boston and $90k elsewhere".
        above, is_labelled = previous.purpose, is_labelled or (previous.is_labelled and lead == start)
    if above is Purpose.UNLABELLED or (above is Purpose.OTHER and own is Purpose.HINTED):
        return start, own, is_labelled
    return start, above, is_labelled


def _sentence_start(text: str, line: int, position: int) -> int:
    stop = position
    while (stop := text.rfind(". ", line, stop)) >= 0:
        if text[stop + 2].isupper() and "." not in text[max(0, stop - 2) : stop]:
            return stop + 2
    return line


def _heading(lower: str, reach: int, end: int, figure: Figure) -> tuple[int, Purpose]:
    """Return the start and the purpose of the nearest line above that says what the figures under it are."""
    while end > reach:
        start = max(reach, lower.rfind("\n", reach, end - 1) + 1)
        if start > max(0, figure.start - _MAX_LEAD_LENGTH) and lower[start - 1] != "\n":
            return reach, Purpose.UNLABELLED  # the rest of the previous figure's line
        line = lower[start:end].strip()
        purpose = purpose_before(line, is_range=figure.is_range)
        if purpose is Purpose.OTHER:
            if _is_label_of_other_money(line, figure, is_next=end == figure.start):
                return start, purpose
        elif purpose not in _VAGUE and (figure.is_range or len(line) <= MAX_LABEL_LENGTH or line.endswith(":")):
            return start, purpose
        end = start
    return end, Purpose.UNLABELLED


def _is_label_of_other_money(line: str, figure: Figure, *, is_next: bool) -> bool:
    """Tell "Bonus target" above its figure from "Stock options" in a list that goes on to the salary."""
    if len(line) > MAX_LABEL_LENGTH:
        return False
    return line.endswith((":", "range", "target")) or (is_next and not figure.period and 1_000 <= figure.low < 50_000)


def _currency(figure: Figure, lead: str, local: list[str]) -> str | None:
    meanings = figure.currencies
    if len(meanings) == 1:
        return meanings[0]
    if not meanings:
        code = _CODE_IN_LABEL.search(lead)
        return code[1] if code else local[0] if len(local) == 1 else None
    here = [code for code in local if code in meanings]
    if "USD" not in meanings:
        return here[0] if here else next((code for code in ("JPY", "INR") if code in meanings), None)
    if named := _dollar_named(lead):
        return named
    if not here or "USD" in here or (here[0] in PESOS and _is_dollar_sized(figure)):
        return "USD"
    return here[0]


def _dollar_named(lead: str) -> str | None:
    """Return the dollar of the country that the nearest line names, as in "For candidates in Canada"."""
    for line in reversed(lead.split("\n")):
        if codes := {_DOLLAR_OF_NAME[name] for name in _DOLLAR_NAME.findall(line)}:
            return codes.pop() if len(codes) == 1 else None
    return None


def _is_dollar_sized(figure: Figure) -> bool:
    """Return whether a "$" sum is too small to be pesos. Foreign employers in Latin America pay in dollars."""
    return figure.low * PERIODS_A_YEAR[figure.period or "year"] < 150_000


def _period(figure: Figure, currency: str | None, lower: str, lead: int, earlier: Period | None) -> Period | None:
    """Infer the period of a figure that has none written on it, from its size and the words around it."""
    if _FOR_A_TERM.match(lower, figure.end):
        return None
    plain = obvious_period(figure.low, figure.high, currency)
    if plain == "year" and currency and in_wage_dollars(figure.low, currency) > 35_000:
        return plain
    if _OTHER_UNIT.match(lower, figure.end):
        return None
    after = lower[figure.end : figure.end + 40].partition("\n")[0].partition(". ")[0]
    for period in chain(map(period_named, (lower[lead : figure.start], after)), [earlier]):
        if period and is_plausible(figure.low, figure.high, currency, period):
            return period
    return plain
