"""Turns a search into the conditions of a profile, since both are read by the same code."""

from jobspiders.errors import InputError
from jobspiders.home import Home
from jobspiders.items import Pay
from jobspiders.parsing.places.near import Near
from jobspiders.parsing.wishes.reader import MAX_SENTENCE_CHARS, read_sentence
from jobspiders.parsing.wishes.result import LEVELS
from jobspiders.search import Query
from jobspiders.search.conditions import with_currency
from jobspiders.search.fields import read_places
from jobspiders.search.syntax import read_syntax

# These say what is sought, so the search replaces them all. What is true of the user, such as a degree, stays.
_REPLACED = """roles exclude_roles include_titles exclude_titles near radius countries remote seniority employment_types
    max_age_days seasons min_pay require_words exclude_words"""


def conditions_of(home: Home, query: Query) -> tuple[dict[str, object], list[str]]:
    """Return the profile's conditions for a search, and notes on the parts that a profile cannot hold."""
    syntax = read_syntax(query.text)
    skills = home.load_skills()
    wishes = read_sentence(syntax.sentence[:MAX_SENTENCE_CHARS], home.occupations, skills)
    if query.drop:
        raise InputError("Take the dropped conditions out of the search's words, and then save it.")
    areas, unknown = read_places(query.place)
    if areas:
        wishes.near = [area for area in areas if isinstance(area, Near)]
        wishes.countries = [area for area in areas if isinstance(area, str)]
    if query.remote is not None:
        wishes.workplaces = ["remote"] if query.remote else ["hybrid", "onsite"]
    if pay := Pay(query.min_pay, None, None, "year") if query.min_pay else wishes.pay:
        wishes.pay = with_currency(pay, query.currency, [*wishes.near, *wishes.countries])
    wishes.seniority = [level for level in LEVELS if level == (query.seniority or "").lower()] or wishes.seniority
    wishes.max_age_days = query.days or wishes.max_age_days
    wishes.companies += filter(None, [query.company])
    wishes.roles += syntax.alternatives
    required, *others = [*syntax.quoted, *([words] for words in (*wishes.skill_words, query.skill) if words)] or [[]]
    found = wishes.conditions() | {"require_words": required or None, "exclude_words": syntax.excluded or None}
    if not any(found.values()):
        raise InputError("This search has nothing that a profile can hold. Name a role or a place.")
    unused = [*unknown, *wishes.own_words, *wishes.avoided_words, *(words for each in others for words in each)]
    notes = [f'"{words}": a profile has no such condition' for words in [*unused, *filter(None, [query.source])]]
    notes = [*wishes.not_understood, *wishes.doubts, *wishes.left_out(), *notes]
    return dict.fromkeys(_REPLACED.split()) | found, notes
