"""Read all the facts of one posting, preferring the source's own fields to the title and description."""

from collections.abc import Sequence
from typing import Any

from jobspiders.items import Fact, Facts, Pay, Posting
from jobspiders.parsing.facts.agencies import agency
from jobspiders.parsing.facts.education import read_education
from jobspiders.parsing.facts.eligibility import read_eligibility
from jobspiders.parsing.facts.languages import required_languages, written_in
from jobspiders.parsing.facts.skills import Lexicon, Skills
from jobspiders.parsing.facts.talent_pools import talent_pool
from jobspiders.parsing.pay.dollars import without_guessed_currency
from jobspiders.parsing.pay.selection import find_pay
from jobspiders.parsing.places.location import JobLocation, locate_by, read_labels
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles import job_type, seasons

# Values for fields of `Facts`, by name. A `Fact` gives its evidence too, and None leaves the field's default.
_Fields = dict[str, Any]


def read_facts(posting: Posting, text: str, lexicon: Lexicon) -> Facts:
    """Return the places, pay, seniority, eligibility and skills of a posting whose description is `text`."""
    return read_facts_of_all([posting], [text], lexicon)[0]


def read_facts_of_all(postings: Sequence[Posting], texts: Sequence[str], lexicon: Lexicon) -> list[Facts]:
    """Return the facts of each posting.

    One reader goes through all the postings before the next begins. That is faster than taking a posting at a time,
    since one reader's patterns and tables fit in the processor's cache, and all of them together do not.
    """
    proses = list(map(Prose, texts))
    labels = [read_labels(each.location, each.title, each.countries, each.workplace) for each in postings]
    places = list(map(locate_by, labels, proses))
    pay = list(map(_pay, postings, proses, places))
    skills = list(map(lexicon.find, (posting.title for posting in postings), proses))
    others = [list(map(read, postings, proses)) for read in (_rank, _terms, _wording, _education, _eligibility)]
    return list(map(_combined, places, pay, skills, zip(*others, strict=True)))


def _pay(posting: Posting, prose: Prose, where: JobLocation) -> Pay | None:
    countries = where.listed_countries or where.countries
    return posting.pay or without_guessed_currency(find_pay(prose, countries), prose.text, countries)


def _rank(posting: Posting, prose: Prose) -> _Fields:
    levels = job_type.open_levels(posting.title, posting.seniority)
    return {
        "talent_pool": talent_pool(posting.title, prose),
        "internship": job_type.internship(posting.title, posting.employment_type),
        "seniority": job_type.seniority(posting.title, posting.seniority),
        "levels": levels and levels.value,
    }


def _terms(posting: Posting, prose: Prose) -> _Fields:
    title, stated = posting.title, posting.employment_type
    title_and_term = f"{title} {posting.term}" if posting.term else title
    season, is_internship = seasons.season(title_and_term, prose), bool(job_type.internship(title, stated))
    return {
        "season": None if "," in (posting.term or "") else season,
        "seasons": seasons.all_seasons(title_and_term, prose, season, is_internship=is_internship),
        "employment_type": job_type.employment_type(stated, title, prose),
        "employment_types": job_type.employment_types(stated, title, prose),
    }


def _wording(posting: Posting, prose: Prose) -> _Fields:
    return {
        "languages": required_languages(posting.title, prose),
        "written_in": written_in(prose),
        "agency": agency(posting.company, prose),
    }


def _education(posting: Posting, prose: Prose) -> _Fields:
    return read_education(posting.title, prose, posting.degrees)._asdict()


def _eligibility(posting: Posting, prose: Prose) -> _Fields:
    found = read_eligibility(posting.title, prose)._asdict()
    if posting.sponsorship != "unknown":
        found["sponsorship"] = Fact(posting.sponsorship, "stated by the source")
    if posting.citizenship:
        found["citizenship"] = Fact(True, "stated by the source")
    return found


def _combined(where: JobLocation, pay: Pay | None, skills: Skills, others: Sequence[_Fields]) -> Facts:
    values = {name: value for fields in others for name, value in fields.items() if value}
    evidence = dict(where.evidence)
    for name, value in values.items():
        if isinstance(value, Fact):
            values[name], evidence[name] = value
    # A skill that is written as it is named is its own evidence.
    evidence |= {f"skill:{name}": words for name, words in skills.evidence.items() if words.lower() != name.lower()}
    return Facts(
        places=where.places,
        countries=where.countries,
        unplaced=where.unplaced,
        possible_countries=where.possible_countries,
        excluded_countries=where.excluded_countries,
        text_places=where.residence.text_places,
        required_states=where.residence.required_states,
        excluded_states=where.residence.excluded_states,
        utc_offsets=where.utc_offsets,
        likely_countries=where.likely_countries,
        workplace=where.workplace,
        remote=where.remote,
        pay=pay,
        skills_base=skills.base,
        skills_extended=skills.extended,
        evidence=evidence,
        **values,
    )
