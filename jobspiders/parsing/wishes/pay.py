"""Reads the pay that a sentence asks for: "over 80k", "$35 an hour", "mindestens 4.000 € im Monat"."""

import math
import re
from collections.abc import Sequence

from jobspiders.items import Pay, Period
from jobspiders.parsing.pay.money import obvious_period, read_number, yearly_midpoint
from jobspiders.parsing.pay.vocabulary import PERIOD_WORDS, SPELLINGS, UNITS, local_currencies
from jobspiders.parsing.wishes.result import Wishes
from jobspiders.parsing.wishes.text import Sentence, fold, phrase
from jobspiders.patterns import lazy_compile

_SPELLINGS = {fold(word): codes for word, codes in SPELLINGS.items() if word not in ("php", "try", "pen", "ft", "cop")}
_SPELLINGS |= {"pounds": ("GBP",), "quid": ("GBP",), "bucks": SPELLINGS["$"], "dolares": SPELLINGS["$"]}
_CURRENCY = "|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))
_NUMBER = r"\d(?:[\d.,']{0,12}\d)?(?: \d{3}){0,2}"
_FACTORS = {"k": 1e3, "mil": 1e3, "thousand": 1e3, "grand": 1e3, "lpa": 1e5, "lakh": 1e5, "lakhs": 1e5, "million": 1e6}
_FACTOR = "|".join(_FACTORS)
_GROSS = r"(?: (?:gross|base|brutto|bruts?|brutos?))?"
_PAY = phrase(
    rf"""(?P<named>(?:(?:that|which|must|should) )?(?:paying|pays?|paid|salary|earning|earn|making|comp(?:ensation)?
        |gehalt|salaire|salario|sueldo)(?: of| is| von| de|:)? )?
    (?:(?P<floor>over|above|at least|(?<!no )(?<!not )more than|(?:no|not|nothing) (?:less than|under|below)
        |min(?:imum|imo)?\.?(?: of| de)?|from|starting at|between|ab|mindestens|mind\.|(?:nicht unter|uber)|mehr als
        |zwischen|au moins|plus de|a partir de|entre|al menos|mas de|desde|>=?) ?
      |(?P<ceiling>under|below|(?:no|not) more than|less than|up to|max(?:imum)?|at most|unter|bis zu|moins de|menos de
        |hasta|<=?) ?
      |(?P<about>around|about|roughly|ca\.|etwa|environ|~) ?)?
    (?:(?P<before>{_CURRENCY}) ?)?
    (?:(?P<number>{_NUMBER})(?: ?(?P<factor>{_FACTOR}))?|(?P<six>six figures?))
    (?: ?(?:-|to|and|bis|und|et|a|y) ?[$€£]?(?P<top>{_NUMBER})(?: ?(?P<top_factor>{_FACTOR}))?)?
    (?P<plus>\+)?(?: ?(?P<after>{_CURRENCY}))?(?P<more>\+| or more| and up| plus)?{_GROSS}
    (?:(?: ?/ ?| de l' ?| (?:per|an?|pro|im|am|in der|die|par|al|por|la) )(?P<unit>{"|".join(UNITS.values())})
      | ?(?P<period>(?:{"|".join(PERIOD_WORDS.values())})\w*))?
    {_GROSS}(?P<least>\+| or more| minimum| min| at least| salary| gehalt)?"""
)
_NOT_MONEY_AFTER = lazy_compile(
    r" ?(?:\+ )?(?:employees|people|staff|users|customers|mitarbeiter|hours|hrs|stunden|miles)"
)
_ABOUT = 0.9  # "around 100k" still takes 90k


def take_pay(sentence: Sentence, wishes: Wishes) -> None:
    """Read the first amount of pay. Its currency is None if nothing tells it.

    If it is not sure which country is meant, the amount is read in the currency that rules out the fewest jobs.
    """
    countries = wishes.country_codes()
    for match in _PAY.finditer(sentence.rest):
        if not _NOT_MONEY_AFTER.match(sentence.rest, match.end()) and (pay := _pay(match, countries)):
            sentence.blank(*match.span())
            readings = [pay, *filter(None, (_pay(match, [code, *countries]) for code in wishes.unsure_countries))]
            wishes.pay = min(readings, key=lambda each: yearly_midpoint(each, "USD") or math.inf)
            if len({each.currency for each in readings}) > 1:
                typed, advice = sentence.text[slice(*match.span())].strip(), "To change that, name the currency"
                wishes.doubts.append(f'"{typed}": it is read in {wishes.pay.currency}, which rules out least. {advice}')
            return


def currencies_in(sentence: Sentence) -> set[str]:
    """Return the currencies that the sentence's amounts may be in."""
    spellings = (match["after"] or match["before"] for match in _PAY.finditer(sentence.rest))
    return {code for spelling in spellings for code in _SPELLINGS.get(spelling, ())}


def _pay(match: re.Match[str], countries: Sequence[str]) -> Pay | None:
    spelling, factor = match["after"] or match["before"], match["factor"]
    amount = 100_000 if match["six"] else read_number(match["number"]) or 0
    factor = factor or (match["top_factor"] if amount < 1000 else None)  # "80-100k"
    amount *= _FACTORS.get(factor or "", 1)
    has_cue = any(match[group] for group in ("named", "floor", "ceiling", "plus", "more", "least"))
    period = _stated_period(match)
    # "401k" is a pension plan, "4k" is video, and "over 5 years" and "from 2027" are no money.
    is_salary = amount >= 20_000 and amount != 401_000 and (factor or has_cue or amount % 1000 == 0)
    is_rate = period and (has_cue or "/" in match[0] or period == "hour") and not re.search(r"\d ?p\w+$", match[0])
    if not amount or not (spelling or is_salary or is_rate or (has_cue and (factor or amount >= 10_000))):
        return None
    candidates = ("INR",) if factor in ("lpa", "lakh", "lakhs") else _SPELLINGS.get(spelling or "", ())
    local = [code for code in local_currencies(countries) if code in candidates or not candidates]
    currency = next(iter([*local, *candidates]), None)
    period = period or obvious_period(amount, amount, currency) or ("month" if 1000 <= amount < 12_000 else "year")
    if match["ceiling"]:
        return Pay(None, amount, currency, period)
    return Pay(amount * _ABOUT if match["about"] else amount, None, currency, period)


def _stated_period(match: re.Match[str]) -> Period | None:
    patterns, word = (UNITS, match["unit"]) if match["unit"] else (PERIOD_WORDS, match["period"] or "")
    ending = "" if match["unit"] else r"\w*"
    return next((period for period, words in patterns.items() if phrase(f"(?:{words}){ending}").fullmatch(word)), None)
