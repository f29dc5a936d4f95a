"""Read the countries in which a job is open, or not open, from its title and description."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from jobspiders.parsing.places.clauses import JOB, MAX_TITLE_LENGTH, NEGATION, THIS_JOB, clauses
from jobspiders.parsing.places.countries import countries_in, whole_countries
from jobspiders.parsing.places.qualifiers import EXCEPTION, HOURS, excluded_countries, without_hours
from jobspiders.parsing.places.resolve import resolve_entry
from jobspiders.parsing.places.scope_effects import (
    ACCEPTED,
    REFUSED,
    WELCOME,
    YOU,
    Effect,
    effect_of_lead,
    effect_of_place_first,
)
from jobspiders.parsing.sentences import Keywords
from jobspiders.parsing.text import Prose
from jobspiders.patterns import lazy_compile


class Statement(NamedTuple):
    """What one sentence or part of a title says about the countries in which the job is open."""

    effect: Effect
    countries: frozenset[str] = frozenset()
    evidence: str = ""
    is_about_job: bool = True  # and not about the company's hiring in general
    are_cities: bool = False
    names: str = ""  # the list of places, as it is written

    @property
    def is_about_countries(self) -> bool:
        """Whether it says anything of countries. "Not open to Colorado residents" does not."""
        return bool(self.countries) or self.effect is Effect.OPENS or not self.names


# Only the sentences that hold one of these are read.
_KEYWORDS = Keywords(
    *("remote", "based ", "located ", "reside", "residing", "live in", "living in", "you live", "anywhere"),
    *("everywhere", "location", "open to", "hire ", "hiring in", "hiring across", "hiring for", "candidates "),
    *("applicants ", "applications from", "to work in", " only", "countries", "country:", "office:", "wohn"),
    *("standort", "arbeitsort", "available in", "worldwide", "globally", "limited to", "restricted to", "role in "),
    *(
        "position in ",
        " is in ",
        " is at our",
        "sit in",
        "sits in",
        "work at our",
        "work from ",
        "done from",
        "done in",
        "performed in",
    ),
    *("site in ", "join our team in", "join us in"),
)
_PREPOSITION = (
    r"(?:in|(?:(?<=limited )|(?<=restricted ))to|within|across|all over|from|throughout|out of|of|inside|innerhalb)"
)
_OUTSIDE = r"(?:outside(?: of)?|except(?: for| in)?|excluding|other than|but(?: not)?(?: in)?|apart from)"
# The words that lead up to a list of places. Whom they are about is decided by what stands before them.
_LEAD = lazy_compile(
    r"\b(?=\w)(?:(?P<permit>(?:authori[sz]ed|authori[sz]ation|eligible|eligibility|right|entitled|permitted) to work)"
    r"|(?P<hire>hir(?:e|ing)|employ|recruit(?:ing)?)(?: (?:for|this|the|role|position|people|candidates|talent"
    r"|remotely))*"
    r"|(?P<people>candidates|applicants|applications|residents|people|those|anyone|individuals|folks)"
    rf"|(?:based|located|liv(?:e|es|ing)|resid(?:e|es|ing|ent|ency|ence)|remote(?:ly)?(?: {JOB})?|done|performed|filled"
    r"|work(?:ing|s)?(?= (?:from|anywhere|(?:at|in|out of) our))|available|open|on[- ]?site|sits?|wohnsitz|wohnhaft"
    rf"|(?<=site ){JOB}|(?<=hybrid ){JOB}|(?<=office ){JOB}|(?<=time ){JOB}"
    r"|(?:(?<=job )|(?<=role )|(?<=position ))is(?= (?:in|at our) )|(?:limited|restricted)(?= to )|^join (?:us"
    r"|our [a-z ]{0,20}(?:team|office)))"
    r"(?: (?:at|in|from|out of) (?:one of )?(?:our|the|an?|your) (?:[a-z-]+ ){0,2}[a-z-]+(?= in ))?)"
    r",?(?: (?:remotely|only|full-time|from home|from|anywhere|everywhere|somewhere|any country|any location"
    r"|in the world))*"
    rf" \(?(?:(?P<outside>(?:in (?:any|a) country )?{_OUTSIDE})|{_PREPOSITION}|at(?= our))(?: our| either)?:? "
)
_LABEL = lazy_compile(
    r"\W*(?:(?:(?:eligible|hiring|work|job|office|primary|remote|approved|accepted|role|position) )?"
    r"(?:locations?(?:\(s\))?|countr(?:y|ies)|regions?|office|site|city)(?: requirements?)?|standort|arbeitsort"
    r"|based in|where(?: you.{0,5} (?:work|be))?) ?:\s*"
)
_NAME = r"[A-Z][\w.]*(?: [A-Z][\w.]*){0,2}"
# The place comes first: "US-based candidates only", "You must be a Canada resident", "Remote (UK only)".
_PLACE_FIRST = lazy_compile(
    rf"(?<![\w.])(?P<names>{_NAME}(?:-?(?:/|, | or | and ){_NAME}){{0,5}})"
    r"(?:[- ][Bb]ased(?: (?P<people>candidates|applicants|[a-z]+ (?:role|position)|role|position))?"
    r"| (?P<residents>residents?|residency|candidates|applicants)|(?P<only>[- ]only\b))"
)
_END_OF_LIST = lazy_compile(
    r"[:;!?]|\b(?!(?:the|of|and|or|in|anywhere|within|either|one|any|following|these|countries|states|continental"
    r"|contiguous|mainland|greater|oder|und|remote|remotely|fully|hybrid|from)\b)(?<!['’-])[a-zäöü]"
)
_JOINING_WORDS = lazy_compile(r"\b(?:one|any|either|following|these|contiguous|continental|mainland)\b")
_CUT_SHORT = lazy_compile(r"\b(?:or|and other|etc|among|elsewhere)\b")
_OR_ELSEWHERE = lazy_compile(
    r"\b(?:or|and) (?:\w+ ){0,2}(?:neighbou?ring|nearby|(?:an)?other|similar|equivalent|compatible|elsewhere"
    r"|time ?zone)"
)
_REGIONAL_OFFICE = lazy_compile(r"\w+ (?:hq|headquarters|offices?|hub)\b", re.I)
_AND_MORE = lazy_compile(r"^.*?\bmust\b.*?(?= and (?:be|have|able|willing|will|not|hold|possess)\b)")
_MANY_COUNTRIES = lazy_compile(
    r"\bwe (?:can )?(?:hire|employ people) (?:in|from|across) [a-z ]{0,12}\d+\+? countries"
    r"|(?:mind|matter|care|regardless of) where\b.{0,20}\byou(?: live|(?: are|['’]re) (?:based|located))"
)
_REMOTE_IN_BRACKETS = lazy_compile(rf"[Rr]emote(?: {JOB})? \(([^()]+)\)")
# What follows makes the place a market, a team or a clock, and not where the candidate lives.
_OTHER_NOUN = lazy_compile(r"(?:time|hours|business|working|market|customer|client|team|compan|universit|law|region's)")
_EVERYWHERE = lazy_compile(
    r"\b(?:anywhere(?! (?:in|within|across|on|from|between|near)\b(?! the world))|worldwide|globally|internationally"
    r"|(?:any|other|all) countr(?:y|ies)|(?:around|across) the (?:world|globe)|other locations|elsewhere"
    r"|international (?:candidates|applicants))\b(?!,? \(?(?:in|within)\b(?! the world))"
)
_HIRING = lazy_compile(
    r"^\W*(?:work|live) (?:remotely )?(?:from )?anywhere in the world|"
    r"\b(?:we (?:\w+ ){0,2}(?:hire|hiring|consider|welcome|accept)|open (?:to|globally|worldwide|internationally)"
    r"|(?:you|role|position|job"
    r"|candidates) (?:\w+ ){0,4}(?:can|may|free to) (?:\w+ )?(?:be|live|work)"
    r"|(?:candidates|applicants|applications) .{0,40}(?:welcome|considered|may apply|encouraged)"
    r"|is (?:fully )?remote)\b"
)
# A sentence with one of these is about some of the people or jobs, or about a perk or a legal notice.
_OTHER_TOPIC = lazy_compile(
    r"^\W*for (?!th[ei]|now|legal|tax)|\b(?:if|unless|in case|(?:some|certain|most|many|other) (?:\w+ ){0,3}(?:roles"
    r"|positions|jobs)|salary|salaries|compensation"
    r"|pay|paid|benefits?|insurance|401|privacy|notice|e-verify|accommodations?|ordinance|travel\w*|sponsor\w*|scams?"
    r"|(?:days?|weeks?|months?) (?:a|per|each|every|of the) year|up to \w+ (?:\w+ )?(?:days|weeks|months))\b"
)
_OTHER_PEOPLE = lazy_compile(r"\b(?:customers?|clients?|users?|teams?|colleagues|products?|patients|data|with)\b")
_OTHERS = lazy_compile(r"\b(?:others?|exceptions?|elsewhere)\b")
_END_OF_VALUE = lazy_compile(r"[,(]? (?:with|for|\w+ing(?<!excluding)(?<!including)) (?=[a-z])")
_MAX_LIST_LINES, _MAX_LIST_LINE = 60, 50

_TITLE_PART = lazy_compile(r"[(\[]([^()\[\]]*)[)\]](?! \w)|(?:[,|–—:]| -) ([^|–—()\[\]]+?)(?= - | *[|–—(\[]|$)")
_SAYS_WHERE = lazy_compile(r"\b(?:remote|based|only)\b", re.I)
# In the title of such a job, a country may be the market that it serves.
_SERVES_A_MARKET = lazy_compile(
    r"\b(?:sales|account|market\w*|business dev\w+|[sb]dr|partner\w*|growth|country|regional|expansion|customer|client"
    r"|support|success|solutions?|territory|channel|community|tax|payroll|counsel|legal|policy|compliance|regulatory"
    r"|research|translat\w+|locali[sz]\w+|content|editor|writer|recruit\w+|talent|head|director|vp|general manager)\b",
    re.I,
)


@lru_cache(maxsize=2**14)
def statements_in_title(title: str) -> tuple[Statement, ...]:
    """Read "Engineer (Remote, UK)" and "Engineer - India". In "Sales Lead, France" the country may be the market."""
    title = title[:MAX_TITLE_LENGTH]
    statements = []
    for part in _TITLE_PART.finditer(title):
        stated, named = _in_title_part(part[1] or part[2] or "")
        statements += stated
        if named and not _SERVES_A_MARKET.search(title):
            statements.append(Statement(Effect.IMPLIES, named, title))
    return tuple(statements)


@lru_cache(maxsize=4096)
def _in_title_part(words: str) -> tuple[list[Statement], frozenset[str]]:
    """Return what a part of a title states, and the countries that it only names."""
    places = without_hours(words)
    stated = [Statement(Effect.EXCLUDES, excluded, words)] if (excluded := excluded_countries(places)) else []
    if not _SAYS_WHERE.search(places):
        return stated, whole_countries(places)
    countries, is_complete, _ = _countries(places)
    return [*stated, Statement(Effect.LOCATES, countries, words)] if countries and is_complete else stated, frozenset()


def statements_in_body(prose: Prose) -> list[Statement]:
    """Return what the description says about where the person who takes this job may live."""
    statements: list[Statement] = []
    for start, end in _KEYWORDS.first_spans(prose):
        sentence = prose.text[start:end].strip()
        if sentence.endswith(":") or sentence.lower() == "location":
            sentence = f"{sentence.removesuffix(':')}: {_list_below(prose.text, end)}"
        statements += _statements(sentence)
    return statements


def _list_below(text: str, start: int) -> str:
    """Return the short lines that follow a heading, for as long as they name places."""
    places = []
    for line in text[start : start + _MAX_LIST_LINES * _MAX_LIST_LINE].strip().split("\n")[:_MAX_LIST_LINES]:
        if len(line) > _MAX_LIST_LINE or ":" in line or not (_countries(line)[0] or "remote" in line.lower()):
            break
        places.append(line)
    return " / ".join(places)


@lru_cache(maxsize=4096)
def _statements(sentence: str) -> tuple[Statement, ...]:
    parts = clauses(sentence)
    found = [statement for clause in parts for statement in _in_clause(clause)]
    last = parts[-1].lower()
    if (
        any(each.is_about_countries for each in found)
        and len(parts) > 1
        and _OTHERS.search(last)
        and ACCEPTED.search(last)
        and not NEGATION.search(last)
    ):
        found.append(Statement(Effect.OPENS))  # "in Spain, but we consider others"
    return tuple(statement._replace(evidence=sentence) for statement in found)


def _in_clause(clause: str) -> Iterator[Statement]:
    lower = clause.replace("İ", "I").lower()
    if label := _LABEL.match(lower):
        yield from _after_label(clause[label.end() :])
        return
    leads, everywhere = list(_LEAD.finditer(lower)), _EVERYWHERE.search(lower)
    may_follow_a_place = any(word in lower for word in ("based", "only", "residen", "candidates", "applicants"))
    firsts = list(_PLACE_FIRST.finditer(clause)) if may_follow_a_place else []
    if not (leads or firsts or everywhere or "where" in lower or "remote" in lower):
        return
    # What follows a requirement does not undo it: "You must live in Spain and be able to travel".
    requirement = _AND_MORE.match(lower) if "must" in lower else None
    if _OTHER_TOPIC.search(requirement[0] if requirement else lower):
        return
    is_about_job = bool(THIS_JOB.search(lower) or YOU.search(lower))
    if _MANY_COUNTRIES.search(lower):
        yield Statement(Effect.OPENS, is_about_job=is_about_job)
    if everywhere and _HIRING.search(lower):
        before = lower[: everywhere.start()]
        if not (NEGATION.search(before) or _OTHER_PEOPLE.search(before) or REFUSED.search(lower)):
            yield Statement(Effect.OPENS, is_about_job=is_about_job)
    for lead in leads:
        if effect := effect_of_lead(lead, lower):
            for statement in _with_places(effect, clause[lead.end() :]):
                yield statement._replace(is_about_job=is_about_job or not lead["hire"])
    bracket = _REMOTE_IN_BRACKETS.search(clause)
    if bracket and THIS_JOB.search(lower) and not NEGATION.search(lower) and (countries := whole_countries(bracket[1])):
        yield Statement(Effect.LOCATES, countries)
    for first in firsts:
        names = re.sub(r"^(?:Only|Remote|All|For) ", "", first["names"])
        if (effect := effect_of_place_first(first, lower)) and effect is not Effect.OPENS:
            yield Statement(effect, whole_countries(names), names=names)
        elif effect and (countries := whole_countries(names)):
            yield Statement(effect, countries)


def _after_label(words: str) -> Iterator[Statement]:
    """Read the value of a line such as "Location: Denver or remote within the US"."""
    places = without_hours(_END_OF_VALUE.split(words, maxsplit=1)[0])
    lower = places.lower()
    if excluded := excluded_countries(places):
        yield Statement(Effect.EXCLUDES, excluded)
    countries, is_complete, are_cities = _countries(places)
    is_open = _EVERYWHERE.search(lower) or re.search(r"\bglobal\W*$", lower) or _OR_ELSEWHERE.search(lower)
    if is_open:
        yield Statement(Effect.OPENS, countries)
    elif countries:
        effect = Effect.LOCATES if is_complete and not WELCOME.search(lower) else Effect.ADDS
        yield Statement(effect, countries - excluded, are_cities=are_cities, names=places)


def _with_places(effect: Effect, rest: str) -> Iterator[Statement]:
    """Apply an effect to the list of places at the start of `rest`."""
    rest = rest.replace(":", ",", 1)
    names = _END_OF_LIST.split(rest, maxsplit=1)[0]
    after = rest[len(names) :]
    is_modifier = not re.search(r"[,(]\s*$|\b(?:and|or|the) $", names) and _OTHER_NOUN.match(after)
    if is_modifier or HOURS.search(names.partition("(")[0]):
        return
    countries, is_complete, are_cities = _countries(without_hours(names))
    if effect is Effect.EXCLUDES:
        yield Statement(effect, whole_countries(_JOINING_WORDS.sub("", names)), names=names)
    elif effect is Effect.OPENS:
        if whole_countries(_JOINING_WORDS.sub("", names)):  # "outside Colorado" names no other country
            yield Statement(effect)
    elif countries and not (len(countries) > 1 and _REGIONAL_OFFICE.match(rest)):
        # "In Spain or a neighbouring country" is not a list of one, and half a list would shut people out.
        is_cut_short = bool(after and _CUT_SHORT.search(rest, max(0, len(names) - 8), len(names) + 10))
        excluded = excluded_countries(rest) if EXCEPTION.match(after) else frozenset()
        if is_complete and not is_cut_short:
            yield Statement(effect, countries - excluded, are_cities=are_cities, names=names)
        elif effect is not Effect.IMPLIES:
            is_open = is_cut_short and _OR_ELSEWHERE.search(rest.lower())
            yield Statement(Effect.OPENS if is_open else Effect.ADDS, countries - excluded, names=names)


def _countries(words: str) -> tuple[frozenset[str], bool, bool]:
    """Return the countries of a list of places, whether every place is known, and whether every one is a city."""
    if not words.strip() or (len(words) > 3 and words.islower() and not countries_in(words)):
        return frozenset(), False, False
    found = resolve_entry(_JOINING_WORDS.sub("", words).strip())
    countries = frozenset().union(*(place.countries for place in found))
    is_complete = all(place.countries and not place.in_doubt for place in found)
    return countries, is_complete, all(place.place.city for place in found)
