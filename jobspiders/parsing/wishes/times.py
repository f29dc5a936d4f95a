"""Reads the phrases of a sentence that are about time: experience, graduation, seasons and the age of postings."""

import math

from jobspiders.parsing.titles.seasons import SEASON_NAMES
from jobspiders.parsing.wishes.result import Wishes
from jobspiders.parsing.wishes.text import Sentence, fold, phrase

_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve",
    "einem zwei drei vier funf sechs sieben acht neun zehn elf zwolf",
    "un deux trois quatre cinq six sept huit neuf dix onze douze",
    "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
)
_COUNTS = {word: number for words in _NUMBER_WORDS for number, word in enumerate(words.split(), 1)}
_COUNTS |= {"a": 1, "ein": 1, "few": 4, "a few": 4, "a couple of": 2, "fifteen": 15, "twenty": 20}
_COUNT = rf"\d{{1,5}}|{'|'.join(_COUNTS)}"
_EXPERIENCE = r"(?:experience|exp\.?|(?:berufs)?erfahrung|experiencia)"
_YEARS = phrase(
    rf"""(?:(?:with|have|mit|avec|con) )?(?:(?:about|around|over|almost|nearly|at least|more than|uber
    |plus de|mas de) )?(?:\d\d? ?(?:-|to|bis) ?)?(?P<count>{_COUNT})(?:[.,]5)?\+? ?
    (?:yoe|(?:years?|yrs?|jahren?|jahr|ans?|anos?)'?(?! hour| ago| old| alt| contract| fixed| program| degree| college)
        (?:(?: of| de| d')? ?(?:\w+ )??{_EXPERIENCE})?)"""
)
_NO_EXPERIENCE = phrase(
    rf"""(?:with )?(?:no|without|zero|ohne|keine|sans|sin)(?: prior| previous| work| any)? {_EXPERIENCE}
    (?: (?:needed|required|necessary|yet|previa))?"""
)
_SEASONS = {fold(word): season for word, season in SEASON_NAMES.items()}
_SEASON = "|".join(_SEASONS)
_MONTH = rf"(?:{_SEASON}|jan|feb|mar|apr|ma[yi]|ju[nli]|aug|sep|o[ck]t|nov|de[cz])\w*"
_GRADUATION = phrase(
    rf"""(?:graduat(?:ing|es?|ed|ion)(?: date| year)?|class of|abschluss|diplomee?|promo|me graduo)
    (?: in| im| en|:)?(?: {_MONTH})?(?: of)? (?:(?P<year>20\d\d)|'(?P<short>\d\d))
    |(?:{_MONTH} )?(?P<first>20\d\d)(?= (?:new )?grad)"""
)
_TERM = phrase(
    rf"""(?:(?P<cue>for the|in the|over the|this|next|im|ab|fur den|cet|pour l'|este|en|de) ?)?
    (?P<seasons>(?:{_SEASON})(?:(?: or | and |/|, )(?:{_SEASON}))*)(?:semester)?(?! boot| framework| camp| school)
    (?:(?: of| de)? ?(?:(?P<year>20\d\d)|'(?P<short>\d\d)))?"""
)
_YEAR = phrase(r"(?:(?:for|in|starting(?: in)?|ab|fur|pour|para) )?(?P<year>20[2-4]\d)")
_STARTS = r"(?:start(?:s|ing)?|beginning|available)"
# Each language keeps its own prepositions, because "in Mayo" and "in Mars" are places.
_START_MONTH = phrase(
    rf"""(?:(?:{_STARTS}(?: in| from)?|in|from) (?:early |late |next )?(?:jan(?:uary)?|feb(?:ruary)?|march|april|may
        |june|july|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)
      |(?:ab|im) (?:januar|februar|marz|april|mai|ju[nl]i|august|september|oktober|november|dezember)
      |(?:en|des|desde|a partir d[e']) ?(?:janvier|fevrier|mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre
        |decembre|enero|febrero|marzo|abril|mayo|ju[nl]io|agosto|septiembre|octubre|noviembre|diciembre))
    (?:(?: de)? 20\d\d)?"""
)
_WORKING_TIME = phrase(
    r"""(?:(?:up to|at least|about|around|under|over|m(?:ax|in)\.?|bis(?: zu)?|ab|ca\.?|mindestens|maximal|hochstens
        |jusqu'a|environ|hasta|de) )?
    (?P<amount>(?:\d ?x ?)?\d\d?(?:[.,]\d\d?)?(?: ?(?:-|to|or|bis|oder|a) ?\d\d?)?\+?[ -]?
      (?:days|day(?=[ /]week)|hours?|hrs?|h|fte|tage
        |(?:wochen)?(?:stunden|std)|jours|heures|dias|horas)(?: (?:shifts?|schicht\w*))?)
    (?:\.?(?: ?/ ?| (?:a|per|pro|die|in der|im|am|par|a la|al|por) | )
      (?:week(?:ly)?|wk|month|day|woche|wochentlich|monat|tag|semaine|hebdo\w*|mois|jour|semana(?:les)?|mes|dia))?"""
)
_STUDENT_JOB = phrase(r"intern\w*|co ?ops?|placements?|\w*praktik\w+|stage|practicas|summer (?:job|analyst|associate)")
_NEW_GRADUATE = phrase(r"new ?grad(?:uate)?s?")
_DAYS = {"hour|h|stunde|heure|hora": 1 / 24, "day|d|tag|jour|dia": 1, "week|woche|semaine|semana": 7}
_DAYS |= {"month|monat|mois|mes": 31, "year": 366}
_UNIT = rf"(?:{'|'.join(_DAYS)})(?:s|e|en|n|es)?"
_AGE = phrase(
    rf"""(?:(?:posted|added|published|listed|from|since|aus|von|seit|publiee?s?|publicad[oa]s?) )?
    (?:(?P<today>today|heute|aujourd'hui|hoy)|(?P<yesterday>yesterday|gestern|hier(?= ?$)|ayer)
      |(?:(?:with)?in |en )?(?:the |de[nr] |l[oae]s )?
        (?:this|last|past|within|diese[rn]?|letzten?|cette|esta|ultim[oa]s?) (?P<count>{_COUNT})? ?(?P<unit>{_UNIT})
      |(?:(?:no|not) older than|nicht alter als) (?P<limit>{_COUNT}) (?P<limit_unit>{_UNIT})
      |(?:less than |under |at most |up to )?(?P<ago>{_COUNT}) (?P<ago_unit>{_UNIT}) (?:ago|old))"""
)
_NOT_ABOUT_POSTINGS = r"(?:start|availab|graduat|mov|relocat|finish|qualif|laid off|beginn|ab)\w*(?: \w+){0,2}"


def take_age(sentence: Sentence) -> int | None:
    """Take "posted this week" or the like out of the sentence, and return the number of days."""
    for match in _AGE.finditer(sentence.rest):
        if sentence.follows(_NOT_ABOUT_POSTINGS, match.start()):
            continue
        sentence.blank(*match.span())
        if match["today"] or match["yesterday"]:
            return 1 if match["today"] else 2
        unit = match["unit"] or match["limit_unit"] or match["ago_unit"]
        days = next(days for words, days in _DAYS.items() if phrase(f"(?:{words})(?:s|e|en|n|es)?").fullmatch(unit))
        return max(1, math.ceil(_number(match["count"] or match["limit"] or match["ago"] or "1") * days))
    return None


def take_experience(sentence: Sentence, wishes: Wishes) -> None:
    """Read how many years the writer has worked, and when they graduate."""
    for match in _NO_EXPERIENCE.finditer(sentence.rest):
        # "No experience with Java" says nothing of the rest.
        if not sentence.folded.startswith((" with ", " mit "), match.end()):
            sentence.blank(*match.span())
            wishes.years_of_experience = 0
    for match in _YEARS.finditer(sentence.rest):
        years = _number(match["count"])
        is_rate = match["count"] in ("a", "un") and not phrase(_EXPERIENCE).search(match[0])  # "80k a year"
        if years <= 50 and not is_rate and not sentence.follows(r"last|past|next|within|in|for|i'm|am", match.start()):
            sentence.blank(*match.span())
            wishes.years_of_experience = max(years, wishes.years_of_experience or 0)
    for match, _ in sentence.take(_GRADUATION):
        wishes.graduation_year = int(match["year"] or match["first"] or f"20{match['short']}")


def take_seasons(sentence: Sentence, wishes: Wishes) -> None:
    """Read the terms of an internship or a seasonal job. "Spring" alone is more often a framework than a season."""
    is_for_students = bool(_STUDENT_JOB.search(sentence.folded))
    for match in _TERM.finditer(sentence.rest):
        year = match["year"] or (match["short"] and f"20{match['short']}")
        is_framework = match["seasons"] == "spring" and "java" in sentence.folded
        if not (year or (is_for_students and not is_framework)) or sentence.stance(*match.span()) != "wanted":
            continue
        sentence.blank(*match.span())
        for word in phrase(_SEASON).findall(match["seasons"]):
            wishes.seasons.append(f"{_SEASONS[word]} {year}" if year else _SEASONS[word])
    if _NEW_GRADUATE.search(sentence.folded) and not is_for_students and (cohort := _YEAR.search(sentence.rest)):
        sentence.blank(*cohort.span())
        wishes.graduation_year = wishes.graduation_year or int(cohort["year"])
    if is_for_students and (only_year := _YEAR.search(sentence.rest)):
        sentence.blank(*only_year.span())
        year = only_year["year"]
        wishes.seasons = [term if term[-1].isdigit() else f"{term} {year}" for term in wishes.seasons] or [year]


def take_start_month(sentence: Sentence, wishes: Wishes) -> None:
    """Report "starting in March", which sets no condition, before the month can be read as the town of that name."""
    for match, _ in sentence.take(_START_MONTH):
        wishes.not_understood.append(f'"{sentence.text[slice(*match.span())]}": a month cannot be asked for')


def take_working_time(sentence: Sentence, wishes: Wishes) -> None:
    """Keep "20 hours" or "3 days a week" as words that rank, so that it does not become part of the role before it."""
    for match, stance in sentence.take(_WORKING_TIME):
        words = wishes.avoided_words if stance == "unwanted" else wishes.own_words
        words.append(sentence.text[slice(*match.span("amount"))])


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else _COUNTS[word]
