"""Find the sums and ranges of money in a text, whatever they are for."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from jobspiders.items import Period
from jobspiders.parsing.pay.money import MAX_RANGE_RATIO, read_number
from jobspiders.parsing.pay.vocabulary import PERIOD_WORDS, SEPARATOR, SPELLINGS, UNITS
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile


class Figure(NamedTuple):
    """One sum or range, with the currency and period that are written on it."""

    start: int
    end: int
    low: float
    high: float
    currencies: tuple[str, ...]  # all that its sign may mean
    period: Period | None
    is_range: bool
    open_ended: bool


_SCALES = {
    **dict.fromkeys(("k", "thousand", "tsd", "teur", "tys", "tkr", "tys.", "mil", "mila"), 1e3),
    "万": 1e4,
    "만": 1e4,
    **dict.fromkeys(("l", "lpa", "lakh", "lakhs", "lac", "lacs"), 1e5),
    **dict.fromkeys(("m", "mm", "mn", "million", "millions", "millionen", "mio", "mln", "millones", "milioni"), 1e6),
    **dict.fromkeys(("juta", "jt", "triệu"), 1e6),
    **dict.fromkeys(("cr", "crore", "crores"), 1e7),
    **dict.fromkeys(("b", "bn", "billion", "t", "trillion", "mrd", "milliarden", "milliards"), 1e9),
}
_SIGN_IN_SCALE = {"teur": "eur", "tkr": "kr", **dict.fromkeys(("lpa", "lakh", "lakhs", "lac", "lacs"), "rs")}

_SPACE = "[ \xa0\u202f\u2009]"
_WORD_END = r"(?![^\W\d_])"
_NUMBER = (
    rf"[0-9]{{1,3}}(?:(?:,[0-9]{{2}}){{0,3}}(?:{SEPARATOR}[0-9]{{3}}|, 000){{1,3}}|[0-9]{{0,7}})"
    r"(?:[.,][0-9]{1,2})?(?![0-9])"
)
_GROSS_OR_NET = r"gross|bruttó|nettó|brüt|hrubého|net(?:t?o|s)?|brut(?:t?os?|s|as?)?|lord[io]|ht|ttc|\+ ?vat|b2b|uop"
_PER = r"/|(?:per|an?|each|every|pro|im|die|je|par|de l'|por|al|ao|all'|na|za|pe|в|на|το|i|om|pr\.?|la)(?:(?<=')|[ -])"
_TO = r"to|through|up to|bis(?: zu)?|à|a|até|hasta|al?|tot(?: maximaal)?|t/m|do|до|až|sampai|hingga|đến|till?|fino a"
_LABEL = r"(?:[\s,;:/|()–—-]{1,4}|(?:and|to|a|the|of|en|annual|base|hourly|salary|pay|rate|range|compensation)\b)"
_TO_MAXIMUM = rf"{_LABEL}{{0,8}}+(?:m[aá]x[a-z]{{0,14}}|mid(?:point)?|high)\.?{_LABEL}{{0,8}}+"
_BETWEEN = lazy_compile(r"\b(?:between|zwischen|entre|între|intre|tussen|tra|fra|mell[aoe][nm]|\w*między)\b")
_DASHES = tuple("-‐‑‒–—―−")
_COLUMNS = lazy_compile(
    r"\b(?:min|low|from)[a-z .]{0,20}\n(?P<middle>[a-z ]{0,12}mid[a-z -]{0,20}\n)?[a-z ]{0,12}(?:max|high|to\n)"
)
_NEXT_CELL = lazy_compile(r"\n[^\d\n]{0,4}(?=\d)")
_AND = "and|und|et|y|e|en|och|og|i|și|şi|si|ile"

# A number, unless it is part of a name ("S3") or plainly counts something else.
_LEAD = lazy_compile(
    rb"0(?<!00)(?<!0[.,]0)(?<![^a-z][a-z]0)"
    rb"(?!0?0?\+?(?: ?(?:-|\?|to) ?00?\+?)?[ -]?(?:%|years?|days?|weeks|months|hours|\(k|x\b|:0))"
)
# Working hours, paydays and fortnights.
_NOT_A_RATE = lazy_compile(
    r"\b(?:(?:hours?|hrs|h|days|stunden|uur|heures|horas) ?(?:/|per|pro|par|por) ?\w+|(?:paid|bi|semi)[ -]\w+ly"
    r"|wöchentlichen arbeitszeit)"
)
# Real postings hold a few hundred numbers at most. Of a flood of them, only the first and the last are read.
_NUMBERS_AT_EACH_END = 2000
# Every digit becomes a zero, since a pattern that starts with a literal is found many times faster.
_ZEROED = bytes.maketrans(b"123456789" + bytes(range(128, 256)), b"0" * 9 + b"?" * 128)


def figures(prose: Prose) -> Iterator[Figure]:
    """Yield every figure with a currency, and those without one that are written as pay might be."""
    starts = [lead.start() for lead in _LEAD.finditer(prose.latin.translate(_ZEROED))]
    del starts[_NUMBERS_AT_EACH_END:-_NUMBERS_AT_EACH_END]
    lower, end = prose.lower, 0
    for start in starts:
        if start >= end and not lower.startswith("401k", start) and (figure := _figure_at(lower, start, end)):
            end = figure.end
            yield figure


def period_named(words: str) -> Period | None:
    """Return the last pay period that `words` name, or None."""
    named = [match.lastgroup for match in _grammar().period.finditer(_NOT_A_RATE.sub("", words))]
    return next((period for period in UNITS if period in named[-1:]), None)


def _figure_at(lower: str, start: int, previous_end: int) -> Figure | None:
    grammar = _grammar()
    if not (first := grammar.amount.match(lower, start)):
        return None
    # A pattern cannot be matched leftwards from a position, so the text before the number is turned around.
    sign = grammar.sign_backwards.match(lower[max(previous_end, start - 12) : start][::-1])
    join = grammar.join.match(lower, first.end())
    if not sign and not join and first.lastgroup == "number" and len(first["number"]) < 5:
        return None
    signs = [backwards[::-1] for backwards in sign.groups() if backwards] if sign else []
    start -= sign.end() if sign else 0
    if row := _table_row(lower, start, first, signs):
        return row
    if join and (not join["and"] or _BETWEEN.search(lower, max(0, start - 30), start)):
        last, signs_of_both = grammar.amount.match(lower, join.end()), [*signs, join["sign"], join["code"]]
        if last and (figure := _figure(start, first, last, signs_of_both)):
            further = grammar.join.match(lower, last.end())
            third = further and _is_midpoint(join, further) and grammar.amount.match(lower, further.end())
            wider = _figure(start, first, third, signs_of_both) if third else None
            return wider if wider and figure.high < wider.high <= 2 * figure.high else figure
    return _figure(start, first, first, signs)


def _table_row(lower: str, start: int, first: re.Match[str], signs: list[str]) -> Figure | None:
    """Return the range in the cells under the headings "Min" and "Max". Each cell of a table is a line of text."""
    if not signs or not lower.startswith("\n", first.end()):
        return None
    if not (headings := _COLUMNS.search(lower, max(0, start - 200), start)):
        return None
    last: re.Match[str] | None = first
    for _ in range(2 if headings["middle"] else 1):
        cell = last and _NEXT_CELL.match(lower, last.end())
        last = cell and _grammar().amount.match(lower, cell.end())
    return _figure(start, first, last, signs) if last else None


def _is_midpoint(before: re.Match[str], after: re.Match[str]) -> bool:
    """Return whether the amount between two joins is the middle of three: "Min $70k, Mid $85k, Max $100k"."""
    return "mid" in before[0] or all(join[0].lstrip(" ").startswith(_DASHES) for join in (before, after))


def _figure(start: int, first: re.Match[str], last: re.Match[str], signs: list[str]) -> Figure | None:
    """Return the figure from the amount `first` to the amount `last`, or None if they make no range."""
    low, high = _values(first, last)
    first_period = _period(first)
    period = "year" if last["scale"] == "lpa" else _period(last) or first_period
    if not 0 < low <= high <= low * MAX_RANGE_RATIO or first_period not in (None, period):
        return None
    spellings = (*signs, *first.group("sign", "code", "late"), *last.group("sign", "code", "late"))
    meanings = [SPELLINGS[sign] for sign in (*spellings, _SIGN_IN_SCALE.get(last["scale"])) if sign]
    currencies = min(meanings, key=len, default=())
    return Figure(start, last.end(), low, high, currencies, period, last is not first, bool(last["plus"]))


def _values(first: re.Match[str], last: re.Match[str]) -> tuple[float, float]:
    low = _number(first)
    high = low if last is first else _number(last)
    low_scale, high_scale = _SCALES.get(first["scale"], 1), _SCALES.get(last["scale"], 1)
    if low_scale == 1 and low < 1000:
        if high_scale > 1:
            low_scale = high_scale if low <= high else high_scale / 1000  # "120-150k", "800-1.2M"
        elif high >= 10_000 and high / 3 <= low * 1000 <= high:
            low_scale = 1000  # "60-70,000"
    elif high_scale == 1 and low <= high < 1000:
        high_scale = low_scale  # "120k-150"
    return _scaled(low, low_scale), _scaled(high, high_scale)


def _number(amount: re.Match[str]) -> float:
    return read_number(amount["number"].replace(", ", ",")) or 0


def _scaled(number: float, scale: float) -> float:
    if number >= 10_000 and scale == 1000:  # "$150,000k" is a slip
        return number
    return scaled if (scaled := number * scale) % 1 == 0 else round(scaled, 2)


def _period(amount: re.Match[str]) -> Period | None:
    return next((period for period in UNITS if amount[period]), None) if amount["period"] else None


class _Grammar(NamedTuple):
    amount: re.Pattern[str]
    join: re.Pattern[str]
    sign_backwards: re.Pattern[str]
    period: re.Pattern[str]


@cache
def _grammar() -> _Grammar:
    """Compile the patterns for amounts and ranges. This happens on first use, which keeps the import fast."""
    sign, backwards = _any_word(SPELLINGS), _any_word(spelling[::-1] for spelling in SPELLINGS)
    gap = f"{_SPACE}{{0,2}}+"
    periods = "|".join(
        rf"(?P<{period}>(?:{_PER}){gap}(?:{UNITS[period]}){_WORD_END}"
        rf"|(?:/ ?|on an? )?(?:{PERIOD_WORDS[period]})\w{{0,12}})"
        for period in UNITS
    )
    amount = (
        rf"(?P<number>{_NUMBER})(?:/[-=]|[.,:][-–]{{1,2}}(?![$€£]?{gap}[0-9]|{gap}[$£]|{gap}€{gap}[0-9]))?(?!{gap}%)"
        rf"(?:\+?{gap}(?P<scale>{_any_word(_SCALES)}|k(?=eur|chf|sek|pln)|[万만]))?"
        rf"(?P<plus>\+(?!{gap}[a-z]{{0,9}} ?(?:bonus|equity|comm)))?"
        rf"(?:{gap}\(?(?P<sign>{sign})(?![0-9])\)?(?:{gap}\(?(?P<code>{sign})(?![0-9])\)?)?)?"
        rf"(?:{gap}\(?(?:{_GROSS_OR_NET}){_WORD_END}\)?){{0,3}}"
        rf"(?:,?{gap}\(?(?P<period>{periods})\)?(?:{gap}\(?(?P<late>{sign})(?!{gap}[0-9$])\)?)?)?"
    )
    join = (
        r"\.?(?: ?[(\[][^)\]\n0-9]{1,80}[)\]])?"
        rf"\s{{0,3}}(?:[-‐‑‒–—―−~〜～]{{1,2}}(?: ?to)?|/(?=[0-9]{{2,3}} ?k)|(?:{_TO}|(?P<and>{_AND})){_WORD_END}"
        rf"|{_TO_MAXIMUM})\s{{0,3}}"
        rf"(?:(?P<code>{sign}){gap})??(?:(?P<sign>{sign}){gap})?(?=[0-9])"
    )
    named = "|".join(
        rf"(?P<{period}>(?:/ ?|(?:per|pro|par|por) )(?:{UNITS[period]})\b|{PERIOD_WORDS[period]})" for period in UNITS
    )
    return _Grammar(
        lazy_compile(amount),
        lazy_compile(join),
        lazy_compile(rf"{gap}({backwards})(?:{gap}({backwards}))?"),
        lazy_compile(rf"(?:\b(?=\w)(?:brutto)?|(?=/))(?:{named})"),
    )


def _any_word(words: Iterable[str]) -> str:
    """Return a pattern for any of `words` as a whole word, grouped by first letter so that a miss is quick."""
    endings: dict[str, list[str]] = {}
    for word in sorted(words, key=len, reverse=True):
        endings.setdefault(word[0], []).append(re.escape(word[1:]) + (_WORD_END if word[-1].isalpha() else ""))
    return "(?:" + "|".join(f"{re.escape(first)}(?:{'|'.join(rest)})" for first, rest in endings.items()) + ")"
