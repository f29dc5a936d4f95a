"""Weighs what a sentence says of the writer's country: its currency, its language, local terms and other places."""

from collections.abc import Iterable

from jobspiders.parsing.pay.vocabulary import local_currencies
from jobspiders.parsing.places import countries_in, gazetteer
from jobspiders.parsing.places.coordinates import distance_km
from jobspiders.parsing.places.near import Near
from jobspiders.parsing.titles.vocabulary import word_set
from jobspiders.parsing.wishes.pay import currencies_in
from jobspiders.parsing.wishes.readings import Reading
from jobspiders.parsing.wishes.text import Sentence, phrase

_SPOKEN_IN = {
    "de": word_set("DE AT CH LI LU"),
    "fr": word_set("FR BE CH LU MC CA-QC MA TN DZ SN CI CM RE GP MQ"),
    "es": word_set("ES MX AR CO CL PE VE EC BO PY UY CR PA GT HN SV NI CU DO PR"),
}
# Licences, employers and kinds of contract that only one country has under this name.
_LOCAL_TERMS = {
    "GB": phrase(r"nhs|band [2-9]|hgv|dbs|cscs|nvq|qts|nmc|term time|sen|senco"),
    "US": phrase(r"cdl|cna|lvn|401 ?k|w ?2|h-? ?1b|green card|ged|prn"),
    "CA": phrase(r"psw|rpn|red seal"),
    "AU": phrase(r"fifo|ahpra|ndis|tafe|aged care"),
    "DE": phrase(r"minijob|werkstudent(?:in)?|tvod"),
    "FR": phrase(r"cdi|cdd|smic|alternance|caces"),
    "ES": phrase(r"ett|media jornada"),
}
# How many times likelier each kind of evidence makes a place. People everywhere state pay in dollars.
_CURRENCY, _DOLLARS, _TERM, _LANGUAGE, _NEARBY, _SAME_COUNTRY = 200, 20, 20, 10, 20, 4
_SMALL_MARKET = 1 / 6
_NEARBY_KM = 300


class Evidence:
    """The evidence of one sentence."""

    def __init__(self, sentence: Sentence, languages: Iterable[str]) -> None:
        self._currencies = currencies_in(sentence)
        self._spoken_in = {code for language in languages for code in _SPOKEN_IN.get(language, ())}
        self._by_terms = {country for country, terms in _LOCAL_TERMS.items() if terms.search(sentence.folded)}

    def likelihood(self, reading: Reading, others: Iterable[Near | str]) -> float:
        """Return a weight for the reading, to compare with those of the same name. `others` are the other places."""
        state = reading.place.state if isinstance(reading.place, Near) else ""
        language = 1 if self._spoken_in.isdisjoint([reading.country, state]) else _LANGUAGE
        market = 1 if gazetteer.is_large_market(reading.country) else _SMALL_MARKET
        return reading.population * language * market * self.support(reading, others)

    def support(self, reading: Reading, others: Iterable[Near | str]) -> float:
        """Return how many times likelier the pay, the local terms and the other places make the reading."""
        factor = max((_by_place(reading, other) for other in others), default=1)
        if self._currencies.intersection(local_currencies([reading.country])):
            factor *= _DOLLARS if "USD" in self._currencies else _CURRENCY
        return factor * (_TERM if reading.country in self._by_terms else 1)


def _by_place(reading: Reading, other: Near | str) -> int:
    if not isinstance(other, Near):
        return _NEARBY if reading.country in countries_in(other) else 1
    if isinstance(place := reading.place, Near):
        is_same_state = "state" in (place.kind, other.kind) and place.state == other.state
        if is_same_state or distance_km(place.point, other.point) <= _NEARBY_KM:
            return _NEARBY
    return _SAME_COUNTRY if reading.country == other.country else 1
