"""Read all the facts of one posting, preferring the source's own fields to the title and description."""

from collections.abc import Sequence
from typing import Any

from jobspiders.items import Fact, Facts, Pay, Posting
from jobspiders.parsing.facts.agencies import agency
from jobspiders.parsing.facts.education import read_education
from jobspiders.parsing.facts.eligibility import Eligibility, read_eligibility
from jobspiders.parsing.facts.languages import required_languages, written_in
from jobspiders.parsing.facts.skills import Lexicon, Skills
from jobspiders.parsing.facts.talent_pools import talent_pool
from jobspiders.parsing.pay.dollars import without_guessed_currency
from jobspiders.parsing.pay.selection import find_pay
from jobspiders.parsing.places import JobLocation, locate
from jobspiders.parsing.text import Prose
from jobspiders.parsing.titles import job_type, seasons


def read_facts(posting: Posting, text: str, lexicon: Lexicon) -> Facts:
    """Return the places, pay, seniority, eligibility and skills of a posting whose description is `text`."""
    return read_facts_of_all([posting], [text], lexicon)[0]


def read_facts_of_all(postings: Sequence[Posting], texts: Sequence[str], lexicon: Lexicon) -> list[Facts]:
    """Return the facts of each posting.

    One reader goes through all the postings before the next begins. That is faster than taking a posting at a time,
    since one reader's patterns and tables fit in the processor's cache, and all of them together do not.
    """
    titles, proses = [posting.title for posting in postings], list(map(Prose, texts))
    skills = list(map(lexicon.find, titles, proses))
    eligibility = list(map(_eligibility, postings, proses))
    places = list(map(_where, postings, proses))
    pay = list(map(_pay, postings, proses, places))
    return list(map(_facts, postings, proses, skills, eligibility, places, pay))


def _eligibility(posting: Posting, prose: Prose) -> Eligibility:
    found = read_eligibility(posting.title, prose)
    if posting.sponsorship != "unknown":
        found = found._replace(sponsorship=Fact(posting.sponsorship, "stated by the source"))
    return found._replace(citizenship=Fact(True, "stated by the source")) if posting.citizenship else found


def _where(posting: Posting, prose: Prose) -> JobLocation:
    return locate(
        posting.location, prose, title=posting.title, countries=posting.countries, workplace=posting.workplace
    )


def _pay(posting: Posting, prose: Prose, where: JobLocation) -> Pay | None:
    countries = where.listed_countries or where.countries
    return posting.pay or without_guessed_currency(find_pay(prose, countries), prose.text, countries)


def _facts(
    posting: Posting, prose: Prose, skills: Skills, eligibility: Eligibility, where: JobLocation, pay: Pay | None
) -> Facts:
    """Add the facts that are quick to read to those that are given."""
    title = posting.title
    title_and_term = f"{title} {posting.term}" if posting.term else title
    season, levels = seasons.season(title_and_term, prose), job_type.open_levels(title, posting.seniority)
    student = job_type.internship(title, posting.employment_type)
    found: dict[str, Fact[Any] | None] = {
        "talent_pool": talent_pool(title, prose),
        "internship": student,
        "seniority": job_type.seniority(title, posting.seniority),
        "season": None if "," in (posting.term or "") else season,
        "employment_type": job_type.employment_type(posting.employment_type, title, prose),
        "languages": required_languages(title, prose),
        "agency": agency(posting.company, prose),
        **read_education(title, prose, posting.degrees)._asdict(),
        **eligibility._asdict(),
    }
    stated = {name: fact for name, fact in found.items() if fact}
    # A skill that is written as it is named is its own evidence.
    spellings = {f"skill:{name}": words for name, words in skills.evidence.items() if words.lower() != name.lower()}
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
        levels=levels.value if levels else (),
        seasons=seasons.all_seasons(title_and_term, prose, season, is_internship=bool(student)),
        employment_types=job_type.employment_types(posting.employment_type, title, prose),
        written_in=written_in(prose),
        skills_base=skills.base,
        skills_extended=skills.extended,
        evidence=where.evidence | {name: fact.evidence for name, fact in stated.items()} | spellings,
        **{name: fact.value for name, fact in stated.items()},
    )
